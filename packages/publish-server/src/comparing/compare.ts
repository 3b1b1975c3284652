import { difference, upperFirst } from "es-toolkit";
import type { AsLeft } from "../blog/as-left.ts";
import type { FieldName } from "../blog/fields.ts";
import { BODY_FIELDS, comparedText, fieldNamed, withField } from "../blog/fields.ts";
import { changedFields } from "../blog/fingerprint.ts";
import type { PostFields } from "../blog/post.ts";
import { PUBLIC, TAXONOMIES } from "../blog/post.ts";
import { type Block, codeBlocks } from "./blocks.ts";
import { blocksOfField } from "./field-blocks.ts";
import { type Fate, fatesOf } from "./losses.ts";
import { isChange, type Passage, passagesOf } from "./passages.ts";
import type { Reading } from "./reading.ts";
import { isSame } from "./regions.ts";

/** What differs in one field. */
export interface Section {
  readonly name: FieldName;
  readonly label: string;
  readonly isBody: boolean;
  readonly passages: readonly Passage[];
}

export interface Comparison {
  /** What was done on the blog and would not survive. Only the passages that it touched. */
  readonly lost: readonly Section[];
  /** True where the post as it was left is unknown, so that `lost` is all that the blog alone has. */
  readonly isMixed: boolean;
  /** The writer's own changes. */
  readonly changes: readonly Section[];
  /** For a merge, whose `changes` are the blog's: the writer's own since, and the draft's file as it will be. */
  readonly merge?: { readonly own: readonly Section[]; readonly file: readonly Passage[] };
}

export interface Versions {
  readonly left: AsLeft;
  readonly onBlog: PostFields;
  /** Undefined where the write brings no text of the writer's, so that there are only the blog's edits to tell. */
  readonly wanted: PostFields | undefined;
}

type ByField = Map<FieldName, Passage[]>;

const EMPTY: PostFields = {
  title: "",
  slug: "",
  markdown: "",
  html: "",
  excerpt: "",
  cover: "",
  date: "",
  status: "draft",
  audience: PUBLIC,
  tags: [],
  categories: [],
  extra: {},
};

/** Of these, a write can keep some edits and lose others. Any other field is kept or lost whole. */
const DIVISIBLE: readonly FieldName[] = [...BODY_FIELDS, ...TAXONOMIES];

/** Sorts what a write would change into the blog's edits and the writer's, by comparing each with their ancestor. */
export function compare(versions: Versions, reading: Reading): Comparison {
  const { left, onBlog } = versions;
  const lost = lostEdits(versions, reading);
  const wanted = wantedIn(versions);
  const changes: ByField = new Map();
  for (const name of versions.wanted ? changedFields(onBlog, wanted) : []) {
    const between = (from: PostFields, to: PostFields): Passage[] => passagesBetween(name, from, to, reading);
    // An edit that the writer has made too is neither lost nor new.
    const theirs = new Set(lost.has(name) ? between(left.fields, onBlog).map(({ key }) => key) : []);
    const ours = between(lost.has(name) ? left.fields : onBlog, wanted);
    changes.set(
      name,
      ours.flatMap((passage) => (theirs.has(passage.key) && !passage.isMoved ? settled(passage) : passage)),
    );
  }
  return {
    lost: sectionsOf(withoutRepeatedHtml(lost)),
    isMixed: [...lost.keys()].some((name) => left.unknown.includes(name)),
    changes: sectionsOf(withOneBody(changes)),
  };
}

/** All that differs between two versions. */
export function changesBetween(from: PostFields, to: PostFields, reading: Reading): Section[] {
  const changes = changedFields(from, to).map(
    (name) => [name, passagesBetween(name, from, to, reading)] as const,
  );
  return sectionsOf(withOneBody(new Map(changes)));
}

/** Of two versions of a file. */
export function linesBetween(from: string, to: string): Passage[] {
  return passagesOf(codeBlocks(from), codeBlocks(to));
}

/** The fields in which the write would lose edits that were made on the blog, each with those edits. */
export function lostEdits(versions: Versions, reading: Reading): ByField {
  const { left, onBlog } = versions;
  const wanted = wantedIn(versions);
  const lost: ByField = new Map();
  for (const name of changedFields(onBlog, wanted)) {
    if (left.unknown.includes(name)) {
      const passages = passagesBetween(name, wanted, onBlog, reading);
      const onlyThere = passages.filter((each) => each.change !== "removed" && isChange(each));
      if (onlyThere.length > 0 || !DIVISIBLE.includes(name)) lost.set(name, onlyThere);
      continue;
    }
    const passages = editsWith(
      ["undone", "overruled"],
      name,
      { base: left.fields, ours: wanted, theirs: onBlog },
      reading,
    );
    if (passages) lost.set(name, passages);
  }
  return lost;
}

/** Whether the write has anything as it was before the blog's edits. What it has in a third way does not count. */
export function undoesEdits(versions: Versions, reading: Reading): boolean {
  const { left, onBlog } = versions;
  const sides = { base: left.fields, ours: wantedIn(versions), theirs: onBlog };
  // Whether a post is shown is no part of a merge.
  const names = difference(changedFields(onBlog, sides.ours), [...left.unknown, "status"]);
  return names.some((name) => editsWith(["undone"], name, sides, reading) !== undefined);
}

/** Whether no reader could tell a field of two versions apart. */
export function isAlike(name: FieldName, first: PostFields, second: PostFields, reading: Reading): boolean {
  if (comparedText(first, name) === comparedText(second, name)) return true;
  return isSame(blocksOfField(first, name, reading), blocksOfField(second, name, reading));
}

/** The edits of one field that meet one of these fates. Undefined where none does. */
function editsWith(
  fates: readonly Fate[],
  name: FieldName,
  { base, ours, theirs }: Readonly<Record<"base" | "ours" | "theirs", PostFields>>,
  reading: Reading,
): Passage[] | undefined {
  const old = comparedText(base, name);
  if (old === undefined || old === comparedText(theirs, name)) return undefined;
  if (!DIVISIBLE.includes(name)) {
    const fate = old === comparedText(ours, name) ? "undone" : "overruled";
    return fates.includes(fate) ? passagesBetween(name, base, theirs, reading).filter(isChange) : undefined;
  }
  const blocks = (post: PostFields): Block[] => blocksOfField(post, name, reading);
  const edits = fatesOf({ base: blocks(base), ours: blocks(ours), theirs: blocks(theirs) });
  const passages = edits.filter(({ fate }) => fates.includes(fate)).map(({ passage }) => passage);
  return passages.length > 0 ? passages : undefined;
}

function wantedIn({ wanted, left }: Versions): PostFields {
  return wanted ?? left.unknown.reduce((post, name) => withField(post, name, EMPTY), left.fields);
}

export function passagesBetween(
  name: FieldName,
  from: PostFields,
  to: PostFields,
  reading: Reading,
): Passage[] {
  return passagesOf(blocksOfField(from, name, reading), blocksOfField(to, name, reading));
}

/** The body's two forms mostly say the same, and HTML reads better. */
function withOneBody(changes: ByField): ByField {
  changes.delete(changes.get("html")?.some(isChange) ? "markdown" : "html");
  return changes;
}

/** An edit of words that was made in both forms of the body is told once. */
function withoutRepeatedHtml(lost: ByField): ByField {
  const editIn = ({ runs, isMoved }: Passage): string =>
    runs.map(({ mark, text }) => (mark === "same" && !isMoved ? "" : `${mark} ${text}`)).join("");
  const told = new Set(lost.get("markdown")?.map(editIn));
  const isNews = (passage: Passage): boolean =>
    passage.markup.gone.length + passage.markup.come.length > 0 || !told.has(editIn(passage));
  return new Map(lost).set("html", lost.get("html")?.filter(isNews) ?? []);
}

function settled(passage: Passage): Passage[] {
  if (passage.change === "removed") return [];
  const runs = passage.runs.filter(({ mark }) => mark !== "removed");
  return [{ ...passage, change: "same", runs: runs.map((run) => ({ ...run, mark: "same" })) }];
}

function sectionsOf(byField: ByField): Section[] {
  return [...byField]
    .filter(([, passages]) => passages.some(isChange))
    .map(([name, passages]) => ({
      name,
      label: upperFirst(fieldNamed(name).label),
      isBody: BODY_FIELDS.includes(name),
      passages,
    }));
}
