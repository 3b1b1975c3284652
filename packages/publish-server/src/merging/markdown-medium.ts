// A blog that stores markdown has the draft's own syntax, so its blocks are compared as they were typed.
import { commentsIn, removal } from "@draftwire/shared/drafts/markdown/comments";
import type { Dialect } from "@draftwire/shared/drafts/markdown/dialect";
import { Revision } from "@draftwire/shared/drafts/markdown/revision";
import type { Span } from "@draftwire/shared/drafts/markdown/spans";
import { once } from "es-toolkit";
import { markdownBlocks, wordsOf } from "../comparing/blocks.ts";
import { asDrafted } from "../pulling/own-markdown.ts";
import type { LinkedBody } from "../render/renderer.ts";
import { type Medium, type Part, withTypedPaths } from "./parts.ts";
import { blockStarts, typedLines } from "./typed-lines.ts";

const DEFINITION = /^ {0,3}\[[^\]\n]+\]:/;

export function markdownMedium(read: (body: string) => Promise<LinkedBody>, dialect: Dialect): Medium {
  const partOf = ({ markdown }: Revision, { start, end }: Span): Part =>
    markdownPart(markdown.slice(start, end).trimEnd(), dialect);
  return {
    styles: [[0]],
    partsOf(stored) {
      const revision = Revision.of(asDrafted(stored, dialect), dialect);
      return blocksIn(revision).map((block) => partOf(revision, block));
    },
    async view(body) {
      const { revision, hidden, leftOut, waitingLinks, typedAddresses } = await read(body);
      return {
        units: blocksIn(revision).map((block) => ({
          ...typedLines(body, revision, hidden, block),
          parts: [partOf(revision, block)],
        })),
        hidden,
        leftOut,
        waitingLinks,
        // Its tags are compared as they were typed.
        html: "",
        spelling: { addresses: typedAddresses, notes: new Map() },
      };
    },
  };
}

function blocksIn(revision: Revision): Span[] {
  const starts = blockStarts(revision);
  const locator = revision.survey.locator();
  return starts.map((line, index) => locator.lines([line, starts[index + 1] ?? Number.MAX_SAFE_INTEGER]));
}

function markdownPart(text: string, dialect: Dialect): Part {
  // A comment that was typed on the blog comes into the draft, where it is private.
  const words = once(() => {
    const typed = Revision.of(text, dialect);
    const shown = typed.edited(commentsIn(typed).map((comment) => removal(text, comment)));
    return markdownBlocks(shown.markdown).flatMap(wordsOf);
  });
  return {
    key: text,
    options: [],
    isDefinition: DEFINITION.test(text),
    words,
    sketch: (_style, _said, spelling) => withTypedPaths(text, spelling),
    asStored: (spelling) => withTypedPaths(text, spelling),
    pulledForms: () => [text],
  };
}
