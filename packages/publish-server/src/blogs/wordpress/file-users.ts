// Whether anything on the site shows a file of the library. WordPress keeps no record of that.
import * as z from "zod";
import { type Client, ifRefused } from "../site/client.ts";
import { anyId, savedSince, type Upload } from "./saved-since.ts";

export interface LibraryFile extends Upload {
  /** What the addresses of all its sizes have in common. */
  readonly name: string;
}

const typeSchema = z.object({
  slug: z.string(),
  rest_base: z.string(),
  rest_namespace: z.string().catch("wp/v2"),
});
type EntryType = z.infer<typeof typeSchema>;

const entrySchema = anyId.extend({
  content: z.object({ raw: z.string() }).optional().catch(undefined),
  featured_media: z.number().optional(),
  meta: z.unknown().optional(),
});
type Entry = z.infer<typeof entrySchema>;

const featuringSchema = z.object({ id: z.number(), featured_media: z.number().optional() });

/** These hold no images, or cannot be listed. */
const PASSED_OVER = /^(attachment|nav_menu_item|wp_global_styles|wp_font_(family|face))$/;
/** The theme's parts, which an editor may not read. The front page stands in for them. */
const THEME_PART = /^wp_(template|template_part|navigation)$/;
/** As galleries and blocks name files: `ids="4,5"`, `"mediaId":5`. The group is the numbers. */
const ID_LIST = /ids?["']?[=:]["'[]?([\d, ]+)/gi;

/** True also where a part of the site cannot be read. The key has to be one that sees everybody's posts. */
export async function mayBeUsed(client: Client, file: LibraryFile): Promise<boolean> {
  const [types, frontPage] = await Promise.all([
    client.data(z.record(z.string(), typeSchema), "types").catch(ifRefused),
    // It has the logo, the icon, the header and the widgets.
    client.frontPage(),
  ]);
  if (!types || frontPage === undefined || frontPage.includes(file.name)) return true;
  for (const type of Object.values(types).filter(({ slug }) => !PASSED_OVER.test(slug))) {
    const entries = await entriesOf(client, type, file);
    const isUsed = entries ? entries.some((entry) => uses(entry, file)) : !THEME_PART.test(type.slug);
    if (isUsed) return true;
  }
  return false;
}

/** The posts and pages that have one of these files for their cover. Without `seesAll`, others' hidden ones are missed. */
export async function featuredBy(
  client: Client,
  files: readonly Upload[],
  seesAll: boolean,
): Promise<z.infer<typeof featuringSchema>[]> {
  const read = async (route: string, status: string): Promise<z.infer<typeof featuringSchema>[]> => {
    const query = { status, _fields: "id,featured_media" };
    return (await savedSince(client, featuringSchema, route, query, files).catch(ifRefused)) ?? [];
  };
  const entries = await Promise.all([read("posts", "any"), read("pages", seesAll ? "any" : "publish")]);
  return entries.flat().filter(({ featured_media }) => files.some(({ id }) => id === featured_media));
}

/** Undefined where the key may not read them. */
function entriesOf(client: Client, type: EntryType, file: Upload): Promise<Entry[] | undefined> {
  const route = `/${type.rest_namespace}/${type.rest_base}`;
  const query = { context: "edit", status: "any,trash", _fields: "id,content.raw,featured_media,meta" };
  return savedSince(client, entrySchema, route, query, [file]).catch(ifRefused);
}

function uses({ content, featured_media, meta }: Entry, { id, name }: LibraryFile): boolean {
  const [body, settings] = [content?.raw ?? "", JSON.stringify(meta ?? "")];
  const listedIds = Array.from(body.matchAll(ID_LIST), ([, ids]) => ids).join();
  // A plugin's setting may hold a file's id under any name.
  const numbers: readonly string[] = `${listedIds} ${settings}`.match(/\d+/g) ?? [];
  return featured_media === id || (body + settings).includes(name) || numbers.includes(String(id));
}
