// The settings that WordPress holds, and those of a write that it would refuse or drop.
import { omit } from "es-toolkit";
import type { HeldField, PostWrite } from "../../blog/declaration.ts";
import { type FieldName, fieldNamed } from "../../blog/fields.ts";
import { firstEntry } from "../../blog/header-keys.ts";
import type { PostFields } from "../../blog/post.ts";
import type { Remark } from "../../remarks/remark.ts";
import { storedCaption } from "../site/captions.ts";
import type { Rights } from "./rights.ts";
import { SEARCH_FIELDS, searchKeyOf } from "./search-fields.ts";

type Extra = PostFields["extra"];

/** Of posts and pages alike. The site's own settings, or the cover's file, decide those that a new one does not name. */
export const SETTINGS: Readonly<Record<FieldName, HeldField>> = {
  commenting: {},
  cover_alt_text: { stored: (text) => text.replace(/\s+/g, " ") },
  cover_caption_text: { stored: storedCaption },
  search_title: {},
  search_description: {},
  share_image: {},
};

/** Names the fields by their keys, as the header spells them. */
export function settingRefused({ header }: PostWrite, names: readonly FieldName[], cause: string): Remark {
  const keys = names.map((name) => {
    const { keys = [] } = fieldNamed(name);
    return firstEntry(header, keys)?.path.join(".") ?? keys[0] ?? name;
  });
  return { code: "settingRefused", keys, cause };
}

export function withStickyAllowed(write: PostWrite, extra: Extra, rights: Rights, remarks: Remark[]): Extra {
  const { fields, existing } = write;
  const present = existing?.extra.featuring ?? "false";
  const isNewPassword = extra.password !== existing?.extra.password;
  if (extra.featuring === "true" && extra.password && (present === "false" || isNewPassword)) {
    remarks.push(settingRefused(write, ["featuring"], "WordPress features no post that has a password."));
    return { ...extra, featuring: "false" };
  }
  if (fields.type === "page" || extra.featuring === present || rights.edit_others_posts) return extra;
  remarks.push(settingRefused(write, ["featuring"], "That takes the key of an editor."));
  return { ...extra, featuring: present };
}

/** `readMeta` gives what the post has, or a new one would. */
export async function withSearchFieldsOffered(
  write: PostWrite,
  extra: Extra,
  readMeta: () => Promise<Readonly<Record<string, unknown>>>,
  remarks: Remark[],
): Promise<Extra> {
  const named = SEARCH_FIELDS.filter((name) => extra[name] !== undefined);
  if (named.length === 0) return extra;
  const meta = await readMeta();
  const lacking = named.filter((name) => searchKeyOf(name, meta) === undefined);
  const dropped = lacking.filter((name) => extra[name] !== "");
  const cause = `WordPress needs a plugin for that, and none offers it in the API for ${write.fields.type ?? "post"}s.`;
  if (dropped.length > 0) remarks.push(settingRefused(write, dropped, cause));
  return omit(extra, lacking);
}
