// A cover's alt text and caption belong to its file in the library, and so to every post that features that file.
import * as z from "zod";
import type { FieldName } from "../../blog/fields.ts";
import { captionHtml, captionOf } from "../site/captions.ts";
import { type Client, ifRefused } from "../site/client.ts";
import { byLists } from "../site/paging.ts";
import { readAll, withId } from "./api.ts";
import { featuredBy } from "./file-users.ts";
import { isOwnFile } from "./library.ts";
import type { Rights } from "./rights.ts";

export const COVER_WORDS = ["cover_alt_text", "cover_caption_text"] as const;
export type CoverWords = Readonly<Record<FieldName, string>>;

const captionSchema = withId.extend({ caption: z.object({ raw: z.string() }) });
const fileSchema = captionSchema.extend({
  date: z.string(),
  source_url: z.string(),
  alt_text: z.string().catch(""),
});

/** A change to a file's words, as far as it may be made. */
export interface WordChange {
  /** The words that the file has afterwards. */
  readonly words: CoverWords;
  /** What to send. Empty where nothing changes. */
  readonly values: Readonly<Record<string, string>>;
  /** The fields that keep their words though others were wanted, and why. */
  readonly refusal?: { readonly names: readonly FieldName[]; readonly cause: string };
}

export class Covers {
  private readonly client: Client;
  private readonly rights: Rights;

  constructor(client: Client, rights: Rights) {
    this.client = client;
    this.rights = rights;
  }

  /** By a file's id. A post brings its cover's caption only as rendered, with other quotation marks or made from the description. */
  async rawCaptions(ids: readonly number[]): Promise<Map<number, string>> {
    const query = { context: "edit", status: "inherit,private", _fields: "id,caption" };
    const files = await byLists(ids.map(String), (list) =>
      readAll(this.client, captionSchema, "media", { ...query, include: list.join() }),
    ).catch(ifRefused);
    return new Map(files?.map(({ id, caption }) => [id, caption.raw]));
  }

  /** `postId` is that of the post which has or gets this cover, and `isItsOwn` says that it has it already. */
  async change(
    fileId: number,
    wanted: CoverWords,
    postId: string | undefined,
    isItsOwn: boolean,
  ): Promise<WordChange> {
    const query = { context: "edit", _fields: "id,date,source_url,alt_text,caption" };
    const file = await this.client.data(fileSchema, `media/${fileId}`, { query }).catch(ifRefused);
    if (!file)
      return refused({}, Object.keys(wanted), "The key's user may not edit the cover's file in the library.");
    const present = { cover_alt_text: file.alt_text, cover_caption_text: captionOf(file.caption.raw) };
    const differing = COVER_WORDS.filter(
      (name) => wanted[name] !== undefined && wanted[name] !== present[name],
    );
    if (differing.length === 0) return { words: present, values: {} };

    const featuring = await featuredBy(this.client, [file], Boolean(this.rights.edit_others_posts));
    const other = featuring.find(({ id }) => String(id) !== postId);
    if (other) {
      const cause = `WordPress keeps these with the image, and post ${other.id} has the same cover. Use another image, or edit this one in the media library.`;
      return refused(present, differing, cause);
    }
    // An undo brings back the words of the post's own cover only.
    const isForeign = !isItsOwn && !isOwnFile(file.source_url);
    if (isForeign && differing.some((name) => present[name] !== ""))
      return refused(
        present,
        differing,
        "The image has its own in the media library. To replace those, publish again once it is the cover.",
      );
    const values = {
      ...(differing.includes("cover_alt_text") && { alt_text: wanted.cover_alt_text }),
      ...(differing.includes("cover_caption_text") && {
        caption: captionHtml(wanted.cover_caption_text ?? ""),
      }),
    };
    return { words: { ...present, ...wanted }, values };
  }

  /** A refusal shows when the post is read back. */
  async write(fileId: number, values: WordChange["values"]): Promise<void> {
    const call = { method: "POST", query: { _fields: "id" }, json: values } as const;
    await this.client.call(withId, `media/${fileId}`, call).catch(ifRefused);
  }
}

function refused(words: CoverWords, names: readonly FieldName[], cause: string): WordChange {
  return { words, values: {}, refusal: { names, cause } };
}
