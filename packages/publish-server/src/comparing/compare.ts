import { upperFirst } from "es-toolkit";
import type { AsLeft } from "../blog/as-left.ts";
import type { FieldName } from "../blog/fields.ts";
import { BODY_FIELDS, fieldNamed, withField } from "../blog/fields.ts";
import { changedFields } from "../blog/fingerprint.ts";
import type { PostFields } from "../blog/post.ts";
import { PUBLIC } from "../blog/post.ts";
import { type Block, codeBlocks, htmlBlocks, markdownBlocks, plainBlocks, valueBlocks } from "./blocks.ts";
import { type Passage, passagesOf, type Run } from "./passages.ts";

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
  /** True where fields were edited on the blog, but the write keeps all of their wording. */
  readonly keepsWording: boolean;
  /** The writer's own changes. */
  readonly changes: readonly Section[];
}

export interface Versions {
  readonly left: AsLeft;
  readonly onBlog: PostFields;
  /** Undefined where the write brings no text of the writer's, so that there are only the blog's edits to tell. */
  readonly wanted: PostFields | undefined;
  /** A field as a person reads it. */
  textOf(fields: PostFields, name: FieldName): string;
}

type ByField = Map<FieldName, Passage[]>;

const READERS = { html: htmlBlocks, markdown: markdownBlocks, value: valueBlocks };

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

const isChange = ({ change }: Passage): boolean => change !== "same";

/** Sorts what a write would change into the blog's edits and the writer's, by comparing each with their ancestor. */
export function compare({ left, onBlog, textOf, ...versions }: Versions): Comparison {
  const wanted =
    versions.wanted ?? left.unknown.reduce((post, name) => withField(post, name, EMPTY), left.fields);
  const differing = changedFields(onBlog, wanted);
  const [lost, changes]: [ByField, ByField] = [new Map(), new Map()];
  for (const name of differing) {
    const between = (from: PostFields, to: PostFields): Passage[] =>
      passagesBetween(name, textOf(from, name), textOf(to, name));
    const ours = between(left.fields, wanted);
    if (left.unknown.includes(name)) {
      const blogs = between(wanted, onBlog).filter(({ runs }) => runs.some(({ mark }) => mark === "added"));
      lost.set(name, blogs);
      changes.set(name, ours);
      continue;
    }
    // An edit that the writer has made too is neither lost nor new.
    const theirs = between(left.fields, onBlog).filter(isChange);
    const [ourKeys, theirKeys] = [ours, theirs].map((side) => new Set(side.map(({ key }) => key)));
    lost.set(
      name,
      theirs.filter(({ key }) => !ourKeys?.has(key)),
    );
    changes.set(
      name,
      ours.flatMap((passage) => (theirKeys?.has(passage.key) ? settled(passage) : passage)),
    );
  }

  const isMixed = differing.some((name) => left.unknown.includes(name));
  const isEdited = isMixed || differing.some((name) => textOf(left.fields, name) !== textOf(onBlog, name));
  const losses = sectionsOf(withoutRepeatedHtml(lost, onBlog));
  return {
    lost: losses,
    isMixed,
    keepsWording: isEdited && losses.length === 0,
    changes: versions.wanted ? sectionsOf(withOneBody(changes)) : [],
  };
}

/** The body's two forms mostly say the same, and HTML reads better, unless only its code or markup differs. */
function withOneBody(changes: ByField): ByField {
  const isReadable = changes.get("html")?.some((passage) => isChange(passage) && passage.kind !== "code");
  changes.delete(isReadable || !changes.get("markdown")?.some(isChange) ? "markdown" : "html");
  return changes;
}

/** Where the blog's markdown was edited, its HTML adds only the words that the markdown does not have. */
function withoutRepeatedHtml(lost: ByField, { markdown = "" }: PostFields): ByField {
  if (!lost.get("markdown")?.length) return lost;
  const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];
  const typed = new Set(wordsOf(markdown));
  const isNew = ({ mark, style, text }: Run): boolean =>
    mark === "added" && !style && wordsOf(text).some((word) => !typed.has(word));
  return lost.set("html", lost.get("html")?.filter(({ runs }) => runs.some(isNew)) ?? []);
}

export function blocksOf(name: FieldName, text: string): Block[] {
  const { form } = fieldNamed(name);
  return form ? READERS[form](text) : plainBlocks(text);
}

export function passagesBetween(name: FieldName, from: string, to: string): Passage[] {
  if (from === to) return [];
  const passages = passagesOf(blocksOf(name, from), blocksOf(name, to));
  const isRewrapped = from.replace(/\s+/g, "") === to.replace(/\s+/g, "");
  // Where a reader would see no difference, the source shows it.
  return passages.some(isChange) || isRewrapped ? passages : passagesOf(codeBlocks(from), codeBlocks(to));
}

function settled(passage: Passage): Passage[] {
  const runs = passage.runs.filter(({ mark }) => mark !== "removed");
  if (runs.length === 0) return [];
  return [{ ...passage, change: "same", runs: runs.map((run) => ({ ...run, mark: "same" })) }];
}

function sectionsOf(byField: ByField): Section[] {
  return [...byField]
    .filter(([, passages]) => passages.some(isChange))
    .map(([name, passages]) => {
      return {
        name,
        label: upperFirst(fieldNamed(name).label),
        isBody: BODY_FIELDS.includes(name),
        passages,
      };
    });
}
