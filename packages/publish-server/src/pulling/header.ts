import { zonedClock } from "@draftwire/shared/drafts/dates";
import type { Draft } from "@draftwire/shared/drafts/draft";
import { findHeader } from "@draftwire/shared/drafts/header/block";
import { setKey } from "@draftwire/shared/drafts/header/edit/set-key";
import { marksIn } from "@draftwire/shared/drafts/header/marks";
import { type ParsedDraft, parseDraft } from "@draftwire/shared/drafts/parse";
import { EditableText } from "@draftwire/shared/text/editable-text";
import { withLineFeeds } from "@draftwire/shared/text/lines";
import { attempt, isEqual, omitBy } from "es-toolkit";
import { GATE } from "../blog/audience.ts";
import type { PostContent } from "../blog/content.ts";
import { fieldNamed, OWN_FIELD_PREFIX } from "../blog/fields.ts";
import type { PostFields, StoredPost } from "../blog/post.ts";

type Read = Pick<ParsedDraft, "title" | "excerpt" | "cover" | "tags" | "categories" | "header">;

type Pulled = PostFields & Pick<StoredPost, "titleAsShown">;

type HeaderValue = string | boolean | string[] | null;

const UNTITLED = "(no title)";

/** A post's values by their header keys. Null where it has none. */
export function headerValues(post: PostFields, zone: string): Record<string, HeaderValue> {
  const names = (terms: PostFields["tags"]): string[] | null =>
    terms.length > 0 ? terms.map(({ name }) => name) : null;
  const own = {
    title: post.title.trim() || UNTITLED,
    ...(post.type === "page" && { type: post.type }),
    slug: post.slug || null,
    date: post.date ? zonedClock(new Date(post.date), zone) : null,
    tags: names(post.tags),
    categories: names(post.categories),
    description: post.excerpt ?? null,
    cover: post.cover ?? null,
  };
  const others = Object.entries(post.extra).flatMap(([name, value]): [string, HeaderValue][] => {
    const { keys: [key] = [], isSecret, setting } = fieldNamed(name);
    if (key !== undefined && setting === "flag") return [[key, value === "true"]];
    // A column that copies the title goes on following it.
    const isCopy = !setting && (value === post.title || value === post.excerpt);
    if (key === undefined || key in own || key.startsWith(OWN_FIELD_PREFIX) || isCopy || isSecret) return [];
    return [[key, value || null]];
  });
  return { ...own, ...Object.fromEntries(others) };
}

/** The keys that say who may read a post. They never hold its password. */
export function audienceValues({ audience, extra, html = "" }: PostFields): Record<string, HeaderValue> {
  // A mapping's column for the password shows that there is one.
  if (audience.kind === "public" && extra.password) return { visibility: "password" };
  // Without a word, a draft that has a gate would be for members.
  if (audience.kind === "public") return GATE.test(html) ? { visibility: "public" } : {};
  const names = audience.tiers.map(({ name }) => name);
  const [first, second] = names;
  if (first === undefined) return { visibility: audience.kind };
  const value = second === undefined ? first : names;
  const [mark, other] = marksIn({ visibility: value }).flatMap(({ audiences }) => audiences);
  // A tier may be called "Paid", or "Hidden".
  const isClear = !other && isEqual(mark?.tiers, names);
  return isClear ? { visibility: value } : { visibility: "tiers", tiers: names };
}

/** The header of a new draft of this post, with its fences. */
export function headerOf(post: Pulled, zone: string): string {
  let text = "---\n---\n";
  const isDraft = post.status === "draft" && post.audience.kind !== "private";
  const telling = Object.fromEntries(
    Object.entries(post.extra).filter(([name, value]) => value !== fieldNamed(name).usual?.(post)),
  );
  const values = {
    ...headerValues({ ...post, title: post.titleAsShown ?? post.title, extra: telling }, zone),
    ...audienceValues(post),
    draft: isDraft || null,
  };
  const meaningOf = (header: string): unknown => {
    const { slug, date, status, excerpt, cover, tags, categories } = read(header);
    return [slug, date, status, excerpt, cover, tags, categories];
  };
  for (const [key, value] of Object.entries(values)) {
    if (value === null) continue;
    const next = new EditableText(text);
    const [failure] = attempt(() => setKey(next, key, value));
    // A value that is left out stays on the post. One that a draft would read as something else must be.
    const isMisread =
      (key !== "title" && read(next.raw).problems.some(({ severity }) => severity === "error")) ||
      (key in post.extra && !isEqual(meaningOf(text), meaningOf(next.raw)));
    // A limit on readers has to go wherever the draft goes.
    const limitsReaders = marksIn({ [key]: value }).some(({ audiences }) => audiences.length > 0);
    if (!failure && (limitsReaders || !isMisread)) text = next.raw;
  }
  return text;
}

function read(header: string): ParsedDraft {
  return parseDraft("post.md", header, { isVault: false, holdsOnlyDrafts: false });
}

/** A file's text with LF line ends, as its header and all that follows it. */
export function parted(text: string): [header: string, rest: string] {
  const source = withLineFeeds(text);
  const start = findHeader(source)?.bodyStart ?? 0;
  return [source.slice(0, start), source.slice(start)];
}

/** The content with the post's own value wherever the draft's header says just what pulling the post would. */
export function keepingFields(content: PostContent, draft: Draft, post: Pulled, zone: string): PostContent {
  const [pulled, typed]: [Read, Read] = [read(headerOf(post, zone)), read(parted(draft.text)[0])];
  const isKept = (name: keyof Read): boolean => isEqual(pulled[name], typed[name]);
  const terms = (name: "tags" | "categories"): readonly string[] =>
    isKept(name)
      ? [...post[name].map((term) => term.name), ...content[name].slice(draft[name].length)]
      : content[name];
  return {
    ...content,
    staysWithoutSlug: post.slug === undefined && !draft.hasOwnSlug && content.status === "draft",
    title: isKept("title") ? post.title : content.title,
    excerpt: isKept("excerpt") ? post.excerpt : content.excerpt,
    cover: isKept("cover") ? post.cover : content.cover,
    tags: terms("tags"),
    categories: terms("categories"),
    header: omitBy(content.header, (value, key) => key in post.extra && isEqual(value, pulled.header[key])),
  };
}
