import { tagSlug } from "@draftwire/shared/drafts/slug";
import { decodedIfValid } from "@draftwire/shared/text/urls";
import * as z from "zod";
import type { HeldTerms } from "../../blog/declaration.ts";
import { stepsOf } from "../../blog/paths.ts";
import type { Tag, Taxonomy } from "../../blog/post.ts";
import { type Client, ifRefused, SiteRefusal } from "../site/client.ts";
import { destroy, readAll, readPage, withId } from "./api.ts";
import {
  categoryIndex,
  listedTermSchema,
  type NestedTerm,
  newCategory,
  pathMeaning,
  withPaths,
} from "./categories.ts";
import { slugOf, termSchema } from "./posts.ts";
import { asHtml, type Rights } from "./rights.ts";

const existingSchema = z.object({ code: z.literal("term_exists"), data: z.object({ term_id: z.number() }) });
const writtenTermSchema = z.object({
  count: z.number(),
  description: z.string().catch(""),
  // With no key in it, PHP gives a list.
  meta: z.record(z.string(), z.unknown()).catch({}),
});

function isText(value: unknown): boolean {
  return typeof value === "string" && value !== "";
}

/** The site's tags and categories. */
export class Terms {
  private readonly client: Client;
  private readonly rights: Rights;
  private knownDefault: string | undefined;

  constructor(client: Client, rights: Rights) {
    this.client = client;
    this.rights = rights;
  }

  heldCategories(): HeldTerms {
    return {
      index: async () => categoryIndex(() => this.all("categories")),
      meaningOf: pathMeaning,
      spell: (path) => newCategory(path, (name) => slugOf(tagSlug(name)) || "category"),
      usual: () => this.defaultCategory(),
      nests: true,
    };
  }

  async all(taxonomy: Taxonomy): Promise<NestedTerm[]> {
    const query = { _fields: "id,slug,name,taxonomy,count,parent" };
    return withPaths(await readAll(this.client, listedTermSchema, taxonomy, query));
  }

  /** Gives its id. Under a parent, the name is a path, of which the last step is the term's own. */
  async create(taxonomy: Taxonomy, { slug, name }: Tag, parent: string | undefined): Promise<string> {
    const ownName = parent === undefined ? name : (stepsOf(name).at(-1) ?? name);
    const json = { slug, name: asHtml(ownName), parent };
    try {
      return String((await this.client.data(withId, taxonomy, { method: "POST", json })).id);
    } catch (error) {
      // Another machine may have made it a moment ago.
      const existing =
        error instanceof SiteRefusal ? existingSchema.safeParse(error.answer.data).data : undefined;
      if (!existing) throw error;
      return String(existing.data.term_id);
    }
  }

  async removeIfUnused(taxonomy: Taxonomy, id: string): Promise<void> {
    if (!this.rights.manage_categories) return;
    const [posts, children, term] = await Promise.all([
      readPage(this.client, withId, "posts", { [taxonomy]: id, status: "any,trash", _fields: "id" }),
      taxonomy === "categories"
        ? readPage(this.client, withId, taxonomy, { parent: id, _fields: "id" })
        : undefined,
      this.client.data(writtenTermSchema, `${taxonomy}/${id}`),
    ]);
    const isUsed = posts.total + (children?.total ?? 0) + term.count > 0;
    const isWrittenOn = term.description !== "" || Object.values(term.meta).some(isText);
    if (!isUsed && !isWrittenOn) await destroy(this.client, `${taxonomy}/${id}`);
  }

  /** That of a new post which names none, if the key may know it. */
  private async defaultCategory(): Promise<string | undefined> {
    if (!this.rights.manage_options || this.knownDefault) return this.knownDefault;
    const settings = await this.client
      .data(z.object({ default_category: z.number() }), "settings")
      .catch(ifRefused);
    const term =
      settings &&
      (await this.client.data(termSchema, `categories/${settings.default_category}`).catch(ifRefused));
    this.knownDefault = term && decodedIfValid(term.slug);
    return this.knownDefault;
  }
}
