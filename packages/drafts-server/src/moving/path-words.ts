import { MARKDOWN, MEDIA } from "@draftwire/shared/drafts/file-kinds";
import { findHeader } from "@draftwire/shared/drafts/header/block";
import { pathAt, type TypedPath } from "@draftwire/shared/drafts/links/typed-paths";
import { Revision } from "@draftwire/shared/drafts/markdown/revision";
import { covers, type Span } from "@draftwire/shared/drafts/markdown/spans";
import { TEMPLATE_TAGS } from "@draftwire/shared/drafts/markdown/syntax/template-tags";
import { once } from "es-toolkit";

/** A wikilink's inside, or a word that may be a file's name. */
const WORD = /(?<=\[\[)([^[\]\n]+\]\])|[^\s"'`()<>[\]{},=|#?*]+/g;
/** A sentence's or a tag's end, or the lines of a file that is included. */
const AFTER_PATH = /(?::[\d-]{1,20})?[.:;!%]{0,3}$/;
const PATH_SHAPE = /\/|\.\w+$/;
/** After these, a word with no slash and no ending is a path too: a key for one, or the name of a template's tag. */
const BEFORE_PATH =
  /(?:(?:dir|directory|folder|path|file|src|gallery|album|link|href)["']? ?[=:] ?|\{(?:%-?|\{[<%]) *[\w-]+ +)["']?$/i;
/** `</a>` and `{{< /gallery >}}` end a tag, and are no paths from the root. */
const BEFORE_CLOSING_TAG = /(?:<|\{\{[<%] *)$/;
const LOOK_BACK = 50;

/** Whether a name can only be meant as a note or as media, wherever it stands. */
export function isSurelyPath({ kind, name }: TypedPath): boolean {
  return kind === "wikilink" || MARKDOWN.test(name) || MEDIA.test(name);
}

/** The wanted words of a whole file that may be paths. In code, other files are mostly the reader's own. */
export function pathWordsIn(source: string, isWanted: (word: TypedPath) => boolean): TypedPath[] {
  const isInSample = once(() => sampleTest(source));
  const words = Array.from(source.matchAll(WORD)).flatMap(({ 0: typed, 1: wikilink, index }) => {
    if (wikilink) return pathAt(index, wikilink, "wikilink", "plain");
    const word = typed.replace(AFTER_PATH, "");
    const before = source.slice(Math.max(0, index - LOOK_BACK), index);
    if (/^\/[\w-]+$/.test(word) && BEFORE_CLOSING_TAG.test(before)) return [];
    const isPath = PATH_SHAPE.test(word) || BEFORE_PATH.test(before);
    return isPath && /[\p{L}\p{N}]/u.test(word) ? pathAt(index, word, "link", "plain") : [];
  });
  return words.filter((word) => isWanted(word) && (isSurelyPath(word) || !isInSample()(word.start)));
}

/** A fence's options are no part of its sample, and a site runs a template's tags also in code. */
function sampleTest(source: string): (offset: number) => boolean {
  const bodyStart = findHeader(source)?.bodyStart ?? 0;
  const body = source.slice(bodyStart);
  const samples = Revision.of(body, {})
    .survey.code()
    .map(({ token, start, end }): Span => {
      const optionsEnd = token.type === "fence" ? body.slice(start, end).search(/\n|$/) : 0;
      return { start: start + optionsEnd, end };
    });
  const tags = Array.from(
    body.matchAll(TEMPLATE_TAGS),
    ({ 0: tag, index }): Span => ({ start: index, end: index + tag.length }),
  );
  return (offset) => covers(samples, offset - bodyStart) && !covers(tags, offset - bodyStart);
}
