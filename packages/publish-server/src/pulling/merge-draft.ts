import { MARKS } from "@draftwire/shared/drafts/conflicts";
import type { Draft } from "@draftwire/shared/drafts/draft";
import { setKey } from "@draftwire/shared/drafts/header/edit/set-key";
import { changeTags } from "@draftwire/shared/drafts/header/edit/set-tags";
import type { Dialect } from "@draftwire/shared/drafts/markdown/dialect";
import { EditableText } from "@draftwire/shared/text/editable-text";
import { diffLines } from "diff";
import { attempt, difference, isEqual, union } from "es-toolkit";
import { audienceWord } from "../blog/audience.ts";
import type { BodyFormat } from "../blog/body-format.ts";
import type { FieldName } from "../blog/fields.ts";
import { changedFields } from "../blog/fingerprint.ts";
import type { PostFields } from "../blog/post.ts";
import { audienceValues, headerValues, parted } from "./header.ts";
import { mergeText } from "./merge.ts";
import { bodyOf } from "./pieces.ts";

export interface Sides {
  readonly draft: Draft;
  /** The post as Draftwire left it, but for the `unknown` fields. */
  readonly base: PostFields;
  readonly unknown: readonly FieldName[];
  readonly post: PostFields;
  /** What the draft said when Draftwire left the post. */
  readonly last: { readonly title: string; readonly slug: string; readonly date?: string | undefined };
}

/** The draft's file with the blog's edits merged into it. Each line that stays keeps its bytes. */
export function mergeDraft(
  sides: Sides,
  parse: (text: string) => Pick<Draft, "excerpt" | "cover">,
  dialect: Dialect,
  format: BodyFormat,
  zone: string,
): string {
  const { draft, base, post, unknown } = sides;
  const text = new EditableText(draft.text);
  const disputes = [...mergeHeader(text, sides, parse, zone), ...mergeAudience(text, sides)];
  const [header, rest] = parted(text.source);
  const start = header.length + (/^\s*\n/.exec(rest)?.[0].length ?? 0);
  const ours = text.source.slice(start);
  const isKnown = !unknown.includes("html") && !unknown.includes("markdown");
  const [before, theirs] = [
    isKnown ? bodyOf(base, dialect, format) : undefined,
    bodyOf(post, dialect, format),
  ];
  const merged =
    before === theirs
      ? ours
      : mergeText(ours, before, theirs, dialect).trimEnd() + (ours.slice(ours.trimEnd().length) || "\n");
  let at = start;
  for (const { value, added, removed } of diffLines(ours, [...disputes, merged].join("\n\n"))) {
    if (added || removed)
      text.apply({ start: at, end: at + (removed ? value.length : 0), text: added ? value : "" });
    if (!removed) at += value.length;
  }
  return text.raw;
}

/** Sets what only the blog changed. Gives a marked line for each value that both did. */
function mergeHeader(
  text: EditableText,
  { draft, base, post, last, unknown }: Sides,
  parse: (text: string) => Pick<Draft, "excerpt" | "cover">,
  zone: string,
): string[] {
  const [before, now] = [headerValues(base, zone), headerValues(post, zone)];
  const typed: Record<string, unknown> = {
    ...draft.header,
    ...{ title: draft.title, slug: draft.slug, date: draft.date?.text },
    ...{ description: parse(parted(draft.text)[0]).excerpt, cover: draft.cover },
  };
  const known: Record<string, unknown> = { ...before, ...last };
  return union(Object.keys(before), Object.keys(now)).flatMap((key) => {
    const [was, value] = [before[key] ?? null, now[key] ?? null];
    const field = key === "description" ? "excerpt" : key;
    const isUnknown = unknown.some((name) => name === field);
    if ((isEqual(was, value) && !isUnknown) || isEqual(typed[key], value)) return [];
    const [had, has] = [[was ?? []].flat(), [value ?? []].flat()];
    const [add, remove] = [isUnknown ? has : difference(has, had), difference(had, has)];
    const isOwn =
      typed[key] !== undefined &&
      (isUnknown || (!isEqual(typed[key], known[key]) && !isSameCover(key, typed[key], was)));
    const [failure] = attempt(() => {
      if (key === "tags") changeTags(text, { add, remove });
      else if (key === "categories") setKey(text, key, union(difference(draft.categories, remove), add));
      else if (isOwn) throw new Error("Both changed it");
      else setKey(text, keyOf(draft, key, typed[key]), value);
    });
    return failure ? dispute(key, value) : [];
  });
}

function dispute(key: string, value: unknown): string {
  return `${MARKS.theirs} has ${key}: ${JSON.stringify(value ?? "")}. Make the header say what is wanted, and delete this line.`;
}

/** Replaces whichever keys say who may read, unless the writer has changed them too. */
function mergeAudience(text: EditableText, { draft, base, post }: Sides): string[] {
  const wanted = audienceValues(post);
  const changed = changedFields(base, post);
  const isEdited = changed.includes("audience") || changed.includes("password");
  const marks = draft.audiences;
  if (!isEdited && (marks.length > 0 || post.audience.kind === "public")) return [];
  const fits = ({ audience, extra }: PostFields): boolean =>
    marks.every(
      ({ kind, tiers = [], password }) =>
        kind === audience.kind &&
        (password === undefined || password === extra.password) &&
        tiers.every((typed) =>
          audience.tiers.some(({ slug, name }) => [slug, name.toLowerCase()].includes(typed.toLowerCase())),
        ),
    );
  const [failure] = attempt(() => {
    if (!fits(base) && !fits(post)) throw new Error("Both changed it");
    for (const { path } of marks) setKey(text, path.join("."), null);
    // A draft that named an audience goes on naming one.
    const values = marks.length > 0 ? { visibility: "public", ...wanted } : wanted;
    for (const [key, value] of Object.entries(values)) setKey(text, key, value);
  });
  return failure ? [dispute("visibility", audienceWord(post.audience))] : [];
}

/** A local image was stored under a name that starts with its own. */
function isSameCover(key: string, typed: unknown, stored: unknown): boolean {
  return key === "cover" && String(stored).includes(`/${String(typed).replace(/.*\/|\.\w+$/g, "")}-`);
}

/** The key that holds the value now, such as `summary` for `description`. */
function keyOf({ header }: Draft, key: string, typed: unknown): string {
  const isAliased = ["description", "cover", "date"].includes(key) && typed !== undefined && !(key in header);
  return (isAliased && Object.keys(header).find((each) => header[each] === typed)) || key;
}
