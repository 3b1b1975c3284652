/// <reference path="../untyped.d.ts" />
import type { MarkdownIt, StateBlock } from "markdown-it";
import deflist from "markdown-it-deflist";
import { opening } from "./rules.ts";

const DEFINITION = /^:[ \t]+\S/;

function isTerm(state: StateBlock, line: number): boolean {
  const below = state.isEmpty(line + 1) ? line + 2 : line + 1;
  return opening(state, below, ":", DEFINITION) !== null;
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
    (state, line, endLine, silent) => (silent || isTerm(state, line)) && rule(state, line, endLine, silent),
    { alt: ["paragraph", "reference", "blockquote"] },
  );
}
