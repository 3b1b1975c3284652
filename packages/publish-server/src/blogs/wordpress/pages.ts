// What is particular to pages: they stand under one another, and the site's menus and settings point to them.
import { decodedIfValid } from "@draftwire/shared/text/urls";
import { counted } from "@draftwire/shared/text/words";
import * as z from "zod";
import { RefusedError } from "../../blog/failures.ts";
import { stepsOf } from "../../blog/paths.ts";
import { type Client, ifRefused } from "../site/client.ts";
import { byLists } from "../site/paging.ts";
import { readAll, readPage, withId } from "./api.ts";
import { ancestorsOf } from "./categories.ts";
import type { Rights } from "./rights.ts";

const slugged = withId.extend({ slug: z.string().transform(decodedIfValid) });
const pageSchema = slugged.extend({ parent: z.number() });
const fileSchema = slugged.extend({ post: z.number().nullable().catch(null) });
const menuItemSchema = z.object({ object: z.string(), object_id: z.number() });

/** Stands for the slug of a page that has none yet, or that is in the trash. */
export function stepWithoutSlug(id: number): string {
  return `id:${id}`;
}

export class Pages {
  private readonly client: Client;
  private readonly rights: Rights;

  constructor(client: Client, rights: Rights) {
    this.client = client;
    this.rights = rights;
  }

  /** The path of every page, by its id. */
  async paths(): Promise<Map<number, string>> {
    const query = { status: this.rights.edit_pages ? "any" : "publish", _fields: "id,slug,parent" };
    const pages = await readAll(this.client, pageSchema, "pages", query);
    const byId = new Map(pages.map((page) => [page.id, page]));
    const pathOf = (page: (typeof pages)[number]): string =>
      [...ancestorsOf(page, byId), page].map(({ id, slug }) => slug || stepWithoutSlug(id)).join("/");
    return new Map(pages.map((page) => [page.id, pathOf(page)]));
  }

  /** The id that WordPress takes for a parent, which is 0 at the top. */
  async idAt(path: string): Promise<number> {
    if (path === "") return 0;
    const found = [...(await this.paths())].filter(([, each]) => each === path).map(([id]) => id);
    // Hidden pages may share a path.
    if (found.length > 1)
      throw new RefusedError({ code: "parentShared", parent: path, ids: found.map(String) });
    if (found[0] === undefined) throw new RefusedError({ code: "parentGone", parent: path });
    return found[0];
  }

  /** Of these paths, those that are taken, each with its holder's id. A file of the library has a path as a page does. */
  async holders(wanted: readonly string[]): Promise<Map<string, string>> {
    if (wanted.length === 0) return new Map();
    const slugs = wanted.map((path) => stepsOf(path).at(-1) ?? "");
    const query = { status: "inherit,private", _fields: "id,slug,post" };
    const [paths, files] = await Promise.all([
      this.paths(),
      byLists(slugs, (list) =>
        readAll(this.client, fileSchema, "media", { ...query, slug: list.join() }),
      ).catch(ifRefused),
    ]);
    const holders = new Map([...paths].map(([id, path]) => [path, String(id)]));
    for (const { id, slug, post } of files ?? []) {
      const path = post === null ? slug : `${paths.get(post)}/${slug}`;
      if (!holders.has(path)) holders.set(path, String(id));
    }
    return holders;
  }

  /** Deleting a page moves those under it to other addresses, and takes it out of its menus. */
  async dependents(id: string): Promise<string[]> {
    const [children, menuItems] = await Promise.all([
      readPage(this.client, withId, "pages", { parent: id, status: "any,trash", per_page: 1, _fields: "id" }),
      readAll(this.client, menuItemSchema, "menu-items", { _fields: "id,object,object_id" }).catch(ifRefused),
    ]);
    const isInMenu = menuItems?.some(
      ({ object, object_id }) => object === "page" && String(object_id) === id,
    );
    return [
      ...(children.total > 0 ? [`${counted(children.total, "page")} under it`] : []),
      ...(isInMenu ? ["a place in a menu"] : []),
    ];
  }
}
