import { matchAt, type Span } from "./spans.ts";

/** JSX may hold text, where `src/*.md` and `https://` start no comment. */
const COMMENT = String.raw`(?:(?<!\w)/\*|/\*(?=\s|.{0,200}\*/))[\s\S]*?(?:\*/|$)|(?://(?=\s)|(?<!\w:)//).*`;
const STRING = String.raw`"(?:[^"\\\n]|\\.)*"|(?<!\w)'(?:[^'\\\n]|\\.)*'|\x60(?:[^\x60\\]|\\[\s\S])*\x60`;
/** An escape is passed over, since a regular expression may hold `\/\/`. */
const PIECE = new RegExp(String.raw`(${COMMENT})|${STRING}|\\.|[{}[\]()]|\n(?=[ \t]*\n)`, "g");
/** After a blank line, code that is still open goes on indented, or closes. Anything else is the draft's text. */
const GOES_ON = /\n[ \t]*\n[\s})\]/]/y;

/** Some JavaScript in a draft, read only as far as is needed to find its end and its comments. */
export interface Script {
  readonly end: number;
  /** Whether its brackets are all closed. */
  readonly isClosed: boolean;
  readonly comments: readonly Span[];
}

function scriptAt(text: string, start: number, endsWithBracket: boolean): Script {
  const comments: Span[] = [];
  let depth = 0;
  for (let piece = matchAt(PIECE, text, start); piece; piece = PIECE.exec(text)) {
    const { 0: typed, 1: comment, index } = piece;
    const end = index + typed.length;
    if (comment) comments.push({ start: index, end });
    else if (/^[{[(]/.test(typed)) depth++;
    else if (/^[}\])]/.test(typed)) {
      depth--;
      if (depth === 0 && endsWithBracket) return { end, isClosed: true, comments };
    } else if (typed === "\n" && (depth <= 0 || !matchAt(GOES_ON, text, index))) {
      return { end: index, isClosed: depth <= 0, comments };
    }
  }
  return { end: text.length, isClosed: depth <= 0, comments };
}

/** From a `{` to its partner. */
export function expressionAt(text: string, start: number): Script {
  return scriptAt(text, start, true);
}

/** MDX's `import` and `export` statements, up to a blank line that lies between two. */
export function moduleAt(text: string, start: number): Script {
  return scriptAt(text, start, false);
}
