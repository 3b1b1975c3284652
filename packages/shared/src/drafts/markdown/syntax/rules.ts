import type { StateBlock, StateCore, Token } from "markdown-it";
import type { Dialect } from "../dialect.ts";

declare module "markdown-it" {
  interface Env {
    dialect?: Dialect;
    /** By closing mark: the line up to which it was looked for in vain. */
    unclosed?: Map<string, number>;
    /** Block tokens in the order of the source, with link definitions and footnotes where they were typed. */
    blocks?: Token[];
    footnotes?: {
      refs?: Record<string, number>;
      list?: { label?: string; content?: string; tokens?: Token[] }[];
    };
    /** Anywhere in the source. */
    hasClosingTag?(name: string): boolean;
    /** Gives a formula's HTML. */
    typeset?: (tex: string, isDisplay: boolean) => string;
  }
}

/** A token that an inline rule has found. */
export interface Found {
  readonly type: string;
  readonly length: number;
  readonly content: string;
  readonly meta?: Token["meta"];
}

/** Looks at `text`, a paragraph's, from `at`. */
export type InlineRule = (text: string, at: number, env: StateCore["env"]) => Found | undefined;

export const ENDS_PARAGRAPH: { alt: string[] } = { alt: ["paragraph", "reference", "blockquote", "list"] };

export function lineOf(state: StateBlock, line: number): string {
  return state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]);
}

export function indentOf(state: StateBlock, line: number): number {
  return (state.sCount[line] ?? 0) - state.blkIndent;
}

/** Matches a line that is not indented as code. Most lines fail on the one or two characters that it may start with. */
export function opening(
  state: StateBlock,
  line: number,
  firstCharacters: string,
  pattern: RegExp,
): RegExpExecArray | null {
  const first = state.src.charCodeAt((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0));
  const isFirst =
    first === firstCharacters.charCodeAt(0) ||
    first === firstCharacters.charCodeAt(firstCharacters.length - 1);
  return isFirst && indentOf(state, line) < 4 ? pattern.exec(lineOf(state, line)) : null;
}

interface Enclosure {
  /** The length of the opening mark. */
  readonly skip: number;
  readonly closer: RegExp;
  readonly allowsBlankLines: boolean;
}

/** The text up to a closing mark that ends its line, and the line after that. */
export function enclosed(
  state: StateBlock,
  [startLine, endLine]: readonly [number, number],
  { skip, closer, allowsBlankLines }: Enclosure,
): { content: string; nextLine: number } | undefined {
  const key = `${closer.source} ${allowsBlankLines} ${state.level}`;
  state.env.unclosed ??= new Map();
  if (startLine < (state.env.unclosed.get(key) ?? 0)) return undefined;
  let line = startLine;
  for (; line < endLine; line++) {
    if (state.isEmpty(line) ? !allowsBlankLines : line > startLine && indentOf(state, line) < 0) break;
    const text = lineOf(state, line).slice(line === startLine ? skip : 0);
    const match = closer.exec(text);
    if (!match) continue;
    if (text.slice(match.index + match[0].length).trim() !== "") break;
    const whole = state.getLines(startLine, line + 1, state.sCount[startLine] ?? 0, false).trimStart();
    return { content: whole.slice(skip, whole.length - (text.length - match.index)), nextLine: line + 1 };
  }
  state.env.unclosed.set(key, line);
  return undefined;
}

export function pushBlock(state: StateBlock, type: string, lines: [number, number], content: string): Token {
  state.line = lines[1];
  return Object.assign(state.push(type, "", 0), { map: lines, content });
}
