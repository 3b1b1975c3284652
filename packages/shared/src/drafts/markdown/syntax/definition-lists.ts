/// <reference path="../untyped.d.ts" />
import { range } from "es-toolkit";
import type { MarkdownIt, StateBlock, Token } from "markdown-it";
import deflist from "markdown-it-deflist";
import { lineOf, opening } from "./rules.ts";

const DEFINITION = /^:[ \t]+\S/;
const MAX_TERMS = 10;

function isTerm(state: StateBlock, line: number): boolean {
  const below = state.isEmpty(line + 1) ? line + 2 : line + 1;
  return opening(state, below, ":", DEFINITION) !== null;
}

/** The last of the terms that start at `first` and share a definition. */
function lastTerm(state: StateBlock, first: number, endLine: number): number | undefined {
  if (isTerm(state, first)) return first;
  const limit = Math.min(first + MAX_TERMS, endLine - 1);
  let last = first + 1;
  for (; last < limit && !opening(state, last + 1, ":", DEFINITION); last++) {
    if (state.isEmpty(last)) return undefined;
  }
  if (last >= limit || state.isEmpty(last)) return undefined;
  const interrupters = state.md.block.ruler.getRules("paragraph");
  for (let line = first + 1; line <= last; line++) {
    if (interrupters.some((rule) => rule(state, line, endLine, true))) return undefined;
  }
  return last;
}

function termTokens(state: StateBlock, line: number): Token[] {
  const { Token, level } = state;
  const term = { content: lineOf(state, line).trim(), map: [line, line + 1], children: [], level: level + 2 };
  return [
    Object.assign(new Token("dt_open", "dt", 1), { block: true, level: level + 1 }),
    Object.assign(new Token("inline", "", 0), term),
    Object.assign(new Token("dt_close", "dt", -1), { block: true, level: level + 1 }),
  ];
}

/** A term, and `: its meaning` below it. The plugin also starts a list at `~`, which would swallow the sign of `~ 5 minutes`. */
export function definitionLists(md: MarkdownIt): void {
  const { ruler } = md.block;
  const others = new Set(ruler.getRules(""));
  md.use(deflist);
  const rule = ruler.getRules("").find((each) => !others.has(each));
  if (!rule) return;
  ruler.at(
    "deflist",
    (state, first, endLine, silent) => {
      if (silent) return rule(state, first, endLine, true);
      const last = lastTerm(state, first, endLine);
      const listIndex = state.tokens.length;
      if (last === undefined || !rule(state, last, endLine, false)) return false;
      // The plugin knows of one term only.
      state.tokens.splice(listIndex + 1, 0, ...range(first, last).flatMap((line) => termTokens(state, line)));
      const lines = state.tokens[listIndex]?.map;
      if (lines) lines[0] = first;
      return true;
    },
    { alt: ["paragraph", "reference", "blockquote"] },
  );
}
