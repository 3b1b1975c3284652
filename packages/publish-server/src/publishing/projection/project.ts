// The one place that decides what a draft becomes on a blog, from what that blog declares.

import type { KeyUse } from "@draftwire/shared/drafts/draft";
import { leftoverKeys } from "@draftwire/shared/drafts/header/leftovers";
import { zip } from "es-toolkit";
import { type Declaration, heldBy } from "../../blog/declaration.ts";
import { ENTRY_TYPES, type EntryType, type PostFields } from "../../blog/post.ts";
import type { Remark } from "../../remarks/remark.ts";
import { type Account, checkLength, type Request } from "./account.ts";
import { chooseAudience, readAudiences } from "./audience.ts";
import { chooseDate } from "./date.ts";
import { typeAsked, typeFor } from "./entries.ts";
import { prepareExtras } from "./extras.ts";
import { prepareSlugs } from "./slug.ts";
import { prepareTerms } from "./terms.ts";

/** What a write would do, worked out without writing. */
export interface Projection {
  /** Exactly as they would be read back, so fields equal to the existing post's mean no change. */
  readonly fields: PostFields;
  readonly remarks: readonly Remark[];
}

/** One for each request. The blog is asked a fixed number of times, however many there are. */
export async function project(holds: Declaration, requests: readonly Request[]): Promise<Projection[]> {
  const projections = new Map<Request, Projection>();
  for (const type of ENTRY_TYPES) {
    const ofType = requests.filter(
      ({ content, existing }) => typeFor(holds, content.header, existing) === type,
    );
    if (ofType.length === 0) continue;
    const made = await projectAs(type, heldBy(type, holds), ofType);
    for (const [request, projection] of zip(ofType, made)) projections.set(request, projection);
  }
  return requests.flatMap((request) => projections.get(request) ?? []);
}

async function projectAs(
  type: EntryType,
  holds: Declaration,
  requests: readonly Request[],
): Promise<Projection[]> {
  const [chooseSlug, chooseTags, chooseCategories, chooseExtras, audiences] = await Promise.all([
    prepareSlugs(holds, requests),
    prepareTerms(holds, "tags", requests),
    prepareTerms(holds, "categories", requests),
    prepareExtras(holds, requests),
    readAudiences(holds, requests),
  ]);
  const now = new Date();
  const projections: Projection[] = [];
  for (const request of requests) {
    const account: Account = { ...request, holds: { ...holds, audiences }, remarks: [], storedKeys: [] };
    const { content, existing, remarks } = account;
    const texts = {
      slug: await chooseSlug(account),
      title: chooseText(account, "title") ?? "",
      markdown: chooseText(account, "markdown"),
      html: chooseText(account, "html"),
      excerpt: chooseText(account, "excerpt") || undefined,
      cover: chooseText(account, "cover") || undefined,
    };
    const extra = chooseExtras(account, texts);
    const { audience, password } = await chooseAudience(account, extra);
    const status = audience.kind === "private" ? "draft" : content.status;
    const fields: PostFields = {
      ...(type === "page" && { type }),
      ...texts,
      status,
      audience,
      date: chooseDate(account, status, now),
      tags: await chooseTags(account),
      categories: await chooseCategories(account),
      extra: password === undefined ? extra : { ...extra, password },
    };
    const write = { fields, existing, header: content.header };
    const adapted = (await holds.adapt?.(write, remarks, content.isAsStored === true)) ?? fields;
    nameLeftovers(account, type);
    projections.push({ fields: adapted, remarks });
  }
  return projections;
}

/** A text that the draft lacks stays on the post, unless the blog clears such. */
function chooseText(
  account: Account,
  name: "title" | "markdown" | "html" | "excerpt" | "cover",
): string | undefined {
  const { content, existing, holds, remarks } = account;
  const held = holds.fields[name];
  if (!held) return undefined;
  const text = content[name];
  if (text !== undefined) {
    if (text === existing?.[name]) return text;
    checkLength(account, name, text, held.maxLength);
    return held.stored?.(text) ?? text;
  }
  if (!existing && !held.initial && held.isExpected) remarks.push({ code: "lacksField", field: name });
  if (holds.clearsMissing || !existing || existing[name] === held.initial) return held.initial;
  if (existing[name]) remarks.push({ code: "keepsField", field: name });
  return existing[name];
}

/** Whatever of the header has found no field is named, whether or not Draftwire knows the key. */
function nameLeftovers({ content, holds, storedKeys, remarks }: Account, type: EntryType): void {
  const places: Record<KeyUse, unknown> = {
    title: holds.fields.title,
    slug: holds.slugs,
    date: holds.dates,
    excerpt: holds.fields.excerpt,
    cover: holds.fields.cover,
    tags: holds.terms.tags,
    categories: holds.terms.categories,
    // The plan acts on each of these, or is blocked.
    marks: true,
  };
  const read = content.usedKeys.filter(({ use }) => places[use]).map(({ path }) => path);
  // The plan says so where the post is not of the type that the header asks for.
  const typeKey = typeAsked(content.header)?.path;
  const keys = leftoverKeys(content.header, [...read, ...storedKeys, ...(typeKey ? [typeKey] : [])]);
  if (keys.length > 0) remarks.push({ code: type === "page" ? "notOnPages" : "unusedKeys", keys });
}
