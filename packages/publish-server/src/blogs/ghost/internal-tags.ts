// A tag whose name starts with # steers themes and routes, and is not shown to readers. A draft adds one, and removes none.
import { TAG_KEYS } from "@draftwire/shared/drafts/header/fields";
import { isTable } from "@draftwire/shared/drafts/header/values";
import { uniqBy } from "es-toolkit";
import type { PostWrite } from "../../blog/declaration.ts";
import { headerEntry } from "../../blog/header-keys.ts";
import type { Tag } from "../../blog/post.ts";
import type { Remark } from "../../remarks/remark.ts";
import type { Client } from "../site/client.ts";
import { termMeaning } from "../site/declarations.ts";
import { allPages } from "../site/paging.ts";
import { readPage } from "./api.ts";
import { type GhostPost, internalNames, isInternal, tagSchema } from "./posts.ts";

/** In the field `internal_tags`, each name starts with #. */
function namesIn(field: string | undefined): string[] {
  return field ? field.split(/, (?=#)/) : [];
}

/** The meanings of the header's tags that were typed with a #, which a draft's own list of tags leaves out. */
function typedAsInternal(header: PostWrite["header"]): string[] {
  return TAG_KEYS.flatMap((key) => headerEntry(header, key)?.value ?? [])
    .map((item: unknown) => String(isTable(item) ? (item.label ?? item.name) : item))
    .flatMap((text) => text.split(/,|\s(?=#)/))
    .map((name) => name.trim())
    .filter((name) => /^#[^\s#]/.test(name))
    .map(termMeaning);
}

/** Parts a write's tags into those for readers and the field of internal ones. One that the post shows already stays so. */
export function partTags(
  { fields, existing, header }: PostWrite,
  remarks: Remark[],
): { tags: Tag[]; internal: string } {
  const typed = typedAsInternal(header);
  const isMeantInternal = ({ slug, name }: Tag): boolean =>
    typed.includes(termMeaning(name)) && !existing?.tags.some((own) => own.slug === slug);
  const held = namesIn(existing?.extra.internal_tags);
  const wanted = fields.tags.filter(isMeantInternal).map(({ name }) => `#${name}`);
  const added = wanted.filter((name) => !held.some((own) => termMeaning(own) === termMeaning(name)));
  if (added.length > 0) remarks.push({ code: "internalTags", names: added });
  return {
    tags: fields.tags.filter((tag) => !isMeantInternal(tag)),
    internal: internalNames([...held, ...added].map((name) => ({ name }))),
  };
}

/** What to send for the field's tags. Ghost makes one that is sent by name, and would rename its own to match. */
export async function internalTagValues(
  client: Client,
  field: string | undefined,
  post: GhostPost | undefined,
): Promise<({ id: string } | { name: string })[]> {
  const names = namesIn(field);
  const own = post?.tags.filter((tag) => isInternal(tag) && names.includes(tag.name)) ?? [];
  const lacking = names.filter((name) => !own.some((tag) => tag.name === name));
  const query = { filter: "visibility:internal", order: "id asc" };
  const known =
    lacking.length > 0
      ? await allPages((page) => readPage(client, tagSchema, "tags", { ...query, page }))
      : [];
  const others = uniqBy(lacking, termMeaning).map((name) => {
    const id = known.find((tag) => termMeaning(tag.name) === termMeaning(name))?.id;
    return id === undefined ? { name } : { id };
  });
  return [...own.map(({ id }) => ({ id })), ...others];
}
