import { escapeRegExp } from "es-toolkit";
import type { MarkdownIt, StateBlock, StateCore, Token } from "markdown-it";
import { matchesOf } from "../spans.ts";
import { opening, pushBlock } from "./rules.ts";

// The published plugins leave no token for a definition, so an unused one could not be named, and they have no limits.

const DEFINITION = /^\*\[([^[\]\s][^[\]]{0,50})\]: *(\S.{0,300})$/;
/** With the lengths above, these bound the search and what it adds to a post. */
const MAX_ABBREVIATIONS = 200;
const MAX_USES = 100;

interface Abbreviation {
  readonly definition: Token;
  uses: number;
}

function definitionBlock(state: StateBlock, line: number, _endLine: number, silent: boolean): boolean {
  const [typed, name, meaning = ""] = opening(state, line, "*", DEFINITION) ?? [];
  if (!typed || silent) return typed !== undefined;
  pushBlock(state, "abbreviation", [line, line + 1], typed).meta = { name, meaning: meaning.trim() };
  return true;
}

/** A text token, cut at each abbreviation in it. */
function marked(
  text: Token,
  names: RegExp,
  byName: ReadonlyMap<string, Abbreviation>,
  { Token }: StateCore,
): Token[] {
  const textToken = (content: string): Token => Object.assign(new Token("text", "", 0), { content });
  const tokens: Token[] = [];
  let cursor = 0;
  for (const { 0: name, index } of matchesOf(names, text.content)) {
    const abbreviation = byName.get(name);
    if (!abbreviation || abbreviation.uses >= MAX_USES) continue;
    abbreviation.uses++;
    const open = new Token("abbr_open", "abbr", 1);
    open.attrSet("title", String(abbreviation.definition.meta?.meaning));
    tokens.push(textToken(text.content.slice(cursor, index)));
    tokens.push(open, textToken(name), new Token("abbr_close", "abbr", -1));
    cursor = index + name.length;
  }
  return cursor === 0 ? [text] : [...tokens, textToken(text.content.slice(cursor))];
}

function markAbbreviations(state: StateCore): void {
  if (!state.src.includes("*[")) return;
  const definitions = state.tokens.filter(({ type }) => type === "abbreviation");
  if (definitions.length === 0) return;
  const byName = new Map<string, Abbreviation>();
  for (const definition of definitions.slice(0, MAX_ABBREVIATIONS))
    byName.set(String(definition.meta?.name), { definition, uses: 0 });
  const longestFirst = [...byName.keys()].sort((a, b) => b.length - a.length).map(escapeRegExp);
  const names = new RegExp(String.raw`(?<![\p{L}\p{N}])(?:${longestFirst.join("|")})(?![\p{L}\p{N}])`, "gu");
  for (const block of state.tokens) {
    if (block.type !== "inline" || !block.children) continue;
    block.children = block.children.flatMap((token, index, siblings) => {
      const isAddress = siblings[index - 1]?.type === "link_open" && siblings[index - 1]?.info === "auto";
      return token.type === "text" && !isAddress ? marked(token, names, byName, state) : token;
    });
  }
  for (const definition of definitions) {
    const abbreviation = byName.get(String(definition.meta?.name));
    const isUsed = abbreviation?.definition === definition && abbreviation.uses > 0;
    definition.meta = { ...definition.meta, isUsed };
  }
}

/** `*[HTML]: Hypertext Markup Language`, as in kramdown and MkDocs. */
export function abbreviations(md: MarkdownIt): void {
  md.block.ruler.before("reference", "abbreviation", definitionBlock, { alt: ["paragraph", "reference"] });
  md.core.ruler.push("abbreviations", markAbbreviations);
  md.renderer.rules.abbreviation = () => "";
}
