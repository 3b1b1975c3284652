import { blockEnd, codeLines, indentOf } from "./code-outline.ts";

/** Counted from 1, both ends included. */
export interface LineRange {
  readonly first: number;
  readonly last: number;
}

interface Definition {
  readonly name: string;
  readonly start: number;
  /** A variable that is not plainly a function counts only when nothing else has its name. */
  readonly isVariable: boolean;
}

const NAME = String.raw`(?<name>[#\p{L}_$][\p{L}\p{N}_$]*[?!]?)`;
const MODIFIERS = String.raw`^\s*(?!import\b)(?:\w+(?:\(\w+\))? +)*`;
const KEYWORDS = "def|defp|fn|func|fun|sub|class|interface|struct|enum|trait|module|namespace";

function pattern(source: string): RegExp {
  return new RegExp(source, "u");
}

const DECLARED = [
  pattern(String.raw`${MODIFIERS}(?:${KEYWORDS}) +(?:\([^)]*\) *|self\.)?${NAME}`),
  pattern(String.raw`${MODIFIERS}type +${NAME}(?: *[<=[]| +(?!as )\w)`),
  pattern(String.raw`\bfunction\b[ *&]+${NAME} *(?:[(<{]|$)`),
];
const ASSIGNED = pattern(
  String.raw`${MODIFIERS}(?:[\w$]+\.)*${NAME} *(?:(?::(?:[^=]|=>)+?)?=(?![=>])|:=|:) *`,
);
const VARIABLE = pattern(
  String.raw`^(?:\s*(?:\w+ +)*(?:const|let|var|val|static) +)?${NAME} *(?::[^=]*)?=(?!=)`,
);
const CALL_OR_METHOD = pattern(
  String.raw`^(?<before>[\w\s<>[\],.*&:?@]*?)(?<![\w$.#])${NAME} *(?:<[^()]*>)?\(`,
);
const STATEMENT =
  /\b(if|else|for|while|switch|catch|return|await|new|throw|yield|case|match|with|function|func|go|defer)\b/;
const CONTROL_WORD = /^(if|for|while|switch|function|func)$/;
/** The most lines that a signature is looked for in. */
const SIGNATURE_LINES = 60;

/**
 * Where `wanted`, a name or `Class.method`, is defined. Git's own `-L :name:` needs a diff driver, takes the
 * first line that holds the name, and sees no indented definition.
 */
export function findDefinitions(source: string, fileName: string, wanted: string): LineRange[] {
  const lines = codeLines(source, fileName);
  const parts = wanted.split(/\.|::/);
  const [name = "", owner] = parts.toReversed();
  let found = definitionsOf(lines, name);
  if (owner !== undefined) {
    const owners = definitionsOf(lines, owner).map(({ start }) => [start, blockEnd(lines, start)] as const);
    // Go, C++, Rust and prototypes name the owner on the method's line or on the block around it.
    const namesOwner = (index: number): boolean =>
      (lines[index] ?? "").split(/[^\p{L}\p{N}_$]+/u).includes(owner);
    const members = found.filter(({ start }) =>
      owners.some(([first, last]) => start > first && start <= last),
    );
    found =
      members.length > 0 ? members : found.filter(({ start }) => namesOwner(enclosingLine(lines, start)));
  }
  const functions = found.filter(({ isVariable }) => !isVariable);
  const candidates = functions.length > 0 ? functions : found;
  const topLevel = candidates.filter(({ start }) => indentOf(lines[start] ?? "") === 0);
  return rangesOf(lines, topLevel.length > 0 ? topLevel : candidates);
}

export function definedNames(source: string, fileName: string): string[] {
  const lines = codeLines(source, fileName);
  return lines.flatMap((_line, index) => definitionAt(lines, index)?.name ?? []);
}

function definitionsOf(lines: readonly string[], name: string): Definition[] {
  return lines
    .flatMap((line, index) => (line.includes(name) ? (definitionAt(lines, index) ?? []) : []))
    .filter((definition) => definition.name === name || definition.name === `#${name}`);
}

function definitionAt(lines: readonly string[], start: number): Definition | undefined {
  const line = lines[start] ?? "";
  const from = (column: number): string =>
    lines
      .slice(start, start + SIGNATURE_LINES)
      .join("\n")
      .slice(column);
  const named = (match: RegExpExecArray | null, isVariable: boolean = false): Definition | undefined =>
    match?.groups?.name === undefined ? undefined : { name: match.groups.name, start, isVariable };

  const declared = DECLARED.map((each) => each.exec(line)).find(Boolean);
  if (declared) return named(declared);
  const assigned = ASSIGNED.exec(line);
  if (assigned && isFunctionValue(from(assigned[0].length))) return named(assigned);
  const method = CALL_OR_METHOD.exec(line);
  if (
    method &&
    !STATEMENT.test(method.groups?.before ?? "") &&
    !CONTROL_WORD.test(method.groups?.name ?? "")
  ) {
    const after = afterParentheses(from(method[0].length - 1));
    if (/^(?: *(?::|->)[^;\n]*|[\w ,]*\n?\s*)\{/.test(after)) return named(method);
  }
  return named(VARIABLE.exec(line), true);
}

function isFunctionValue(text: string): boolean {
  const value = text.replace(/^\s*(async\b *)?(<[^()]*>)?/, "");
  if (!value.startsWith("(")) return /^(function\b|func\b|lambda\b|[\w$]+ *=>)/.test(value);
  // A type in an interface has the same shape, but no body.
  return /^(?::[^;\n]*?)? *=>(?! *(?:void|string|number|boolean|Promise<.*>)[;,]?$)/m.test(
    afterParentheses(value).split("\n", 1).join(),
  );
}

/** What follows the parenthesis that closes the one with which `text` starts. */
function afterParentheses(text: string): string {
  let depth = 0;
  for (const { 0: bracket, index } of text.matchAll(/[()]/g)) {
    depth += bracket === "(" ? 1 : -1;
    if (depth === 0) return text.slice(index + 1);
  }
  return "";
}

/** The line that opens the block around `start`; at the top level, `start` itself. */
function enclosingLine(lines: readonly string[], start: number): number {
  const indent = indentOf(lines[start] ?? "");
  for (let index = start - 1; indent > 0 && index >= 0; index--) {
    const line = lines[index] ?? "";
    if (/\w/.test(line) && indentOf(line) < indent) return index;
  }
  return start;
}

/** Decorators belong to a definition, and overloads that follow each other are one. */
function rangesOf(lines: readonly string[], definitions: readonly Definition[]): LineRange[] {
  const ranges: LineRange[] = [];
  for (const { start } of definitions) {
    const previous = ranges.at(-1);
    if (previous && start < previous.last) continue;
    const first = decoratedStart(lines, start) + 1;
    const last = blockEnd(lines, start) + 1;
    const isOverload =
      previous !== undefined &&
      receiverOf(lines[start]) === receiverOf(lines[previous.first - 1]) &&
      lines.slice(previous.last, first - 1).every((line) => line === "");
    if (isOverload) ranges.splice(-1, 1, { first: previous.first, last });
    else ranges.push({ first, last });
  }
  return ranges;
}

function receiverOf(line: string | undefined): string | undefined {
  return /^func \(([^)]*)\)/.exec(line ?? "")?.[1];
}

function decoratedStart(lines: readonly string[], start: number): number {
  const indent = indentOf(lines[start] ?? "");
  let first = start;
  for (let index = start - 1; index >= 0; index--) {
    const line = lines[index] ?? "";
    const code = line.trimStart();
    if (indentOf(line) === indent && /^(@|#\[)/.test(code)) first = index;
    else if (code === "" || (indentOf(line) <= indent && !/^[\]}]*\)$/.test(code))) break;
  }
  return first;
}
