import { withoutComments } from "@draftwire/shared/drafts/markdown/comments";
import type { Dialect } from "@draftwire/shared/drafts/markdown/dialect";
import { memoize, once } from "es-toolkit";
import type { Element } from "hast";
import { toHtml } from "hast-util-to-html";
import type { BodyFormat } from "../blog/body-format.ts";
import { NOTES_SECTION } from "../blog/footnotes.ts";
import { wordsOf } from "../comparing/blocks.ts";
import { htmlBlocks } from "../comparing/html-blocks.ts";
import { keysOf } from "../comparing/hunks.ts";
import { withoutNoteNumbers } from "../comparing/notes.ts";
import { type Slice, split } from "../comparing/slices.ts";
import { CARD, elementsIn, listIn, parsed, type Tree, treeOf } from "../comparing/tree.ts";
import { essenceOf, essentialBlocks, optionsIn, withoutHeadingIds } from "../pulling/essence.ts";
import { pieceOf } from "../pulling/pieces.ts";
import { htmlInMarkdown } from "../pulling/to-markdown.ts";
import { withEscapedMarks } from "../render/block-fields/typed-comments.ts";
import { type Part, withTypedPaths } from "./parts.ts";
import { sketchOf } from "./sketches.ts";

export interface HtmlSetting {
  readonly format: BodyFormat;
  readonly dialect: Dialect;
  /** Evens out what the site itself respells, such as an address that it makes absolute. */
  evened(html: string): string;
}

/** A table of contents follows from the headings, so only its place counts. */
export const CONTENTS = '<nav class="toc"></nav>';
const FULL_CONTENTS = /<nav class="toc">[\s\S]*?<\/nav>/g;
const NOTES_RULE = '<hr class="footnotes-sep"';

export function htmlParts(stored: string, setting: HtmlSetting): Part[] {
  const { format } = setting;
  return split(stored, format, format.hasBareParagraphs(stored)).flatMap((slice) => {
    const shown = slice.source.includes('class="footnotes') ? format.asShown(slice.source).trim() : "";
    if (shown.startsWith(NOTES_RULE)) return [];
    if (shown.startsWith(NOTES_SECTION)) return noteParts(shown, setting);
    const part = htmlPart(slice, setting);
    return part.key === "" ? [] : part;
  });
}

export function htmlPart(slice: Pick<Slice, "source" | "shown">, setting: HtmlSetting): Part {
  const { format, dialect, evened } = setting;
  const html = (format.asRendered?.(slice.source) ?? slice.shown).replace(FULL_CONTENTS, CONTENTS);
  const tree = withoutHeadingIds(treeOf(evened(withoutNoteNumbers(html, false)), format));
  const wordsFor = memoize((said: ReadonlySet<string>) =>
    essentialBlocks(essenceOf(withoutPrivateComments(tree), format.annotations, said)).flatMap(wordsOf),
  );
  const asHtml = (): string => htmlInMarkdown(withEscapedMarks(slice.source, format));
  return {
    key: keysOf(htmlBlocks(tree)).join("\n"),
    options: optionsIn(tree),
    isDefinition: false,
    isCard: [...elementsIn(tree)].some(({ tagName }) => tagName === CARD),
    hidesComment: withEscapedMarks(slice.source, format) !== slice.source,
    words: wordsFor,
    sketch: (style, said, spelling) => sketchOf(html, { format, style, said, spelling }),
    asStored: (spelling) => withTypedPaths(asHtml(), spelling),
    pulledForms: once(() => [pieceOf({ ...slice, before: "" }, dialect, format).markdown, asHtml()]),
  };
}

/** A comment that was typed on the blog comes into the draft, where it is private. */
function withoutPrivateComments(tree: Tree): Tree {
  return tree.flatMap((node) => {
    if (node.type === "element") return { ...node, children: [...withoutPrivateComments(node.children)] };
    const isPrivate =
      node.type === "comment" && withoutComments(`<!--${node.value}-->`).revision.markdown.trim() === "";
    return isPrivate ? [] : node;
  });
}

function noteParts(section: string, setting: HtmlSetting): Part[] {
  const isNote = ({ properties }: Element): boolean => listIn(properties.className).includes("footnote-item");
  return [...elementsIn(parsed(section))].filter(isNote).map((note) => {
    const source = toHtml(note.children);
    const part = htmlPart({ source, shown: source }, setting);
    return {
      ...part,
      isDefinition: true,
      noteNumber: Number(String(note.properties.id).replace("footnote", "")),
      // A note goes on in indented lines.
      sketch: (...request) => part.sketch(...request).replace(/\n(?=.)/g, "\n    "),
      pulledForms: () => [],
    };
  });
}
