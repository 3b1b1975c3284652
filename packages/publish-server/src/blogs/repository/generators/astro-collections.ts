// Reads the collections that Astro's content config defines, from its text.
import type { KeyRule } from "./generator.ts";
import { folderPath, literalOf } from "./reading.ts";

export interface Collection {
  /** As pages ask for it. */
  readonly name: string;
  readonly folder: string;
  /** Undefined where it has none, or one that is not written out in place. */
  readonly schema: readonly KeyRule[] | undefined;
}

const DEFINITION = /(\w+)["']?\s*[=:]\s*defineCollection\(/g;
/** A text in quotes, a bracket or a comma. */
const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`|[()[\]{},]/g;
const MEMBER = /^\s*["']?([\w-]+)["']?\s*:(.*)$/s;

/** By how a key's rule starts. The first that fits counts. */
const TYPES: readonly (readonly [RegExp, KeyRule["type"]])[] = [
  [/^z\.(?:coerce\.date|union\(.*date\(|string\(\).*(?:date|Date)\(|date\(\)\.or\()/, "dateText"],
  [/^z\.date\(/, "date"],
  [/^image\(\)/, "image"],
  [/^z\.(?:array\(z\.string\(\)[^(]*\)|string\(\)\.array\(\))/, "list"],
  [/^z\.string\(\)(?!.*\.(?:url|email|regex|refine)\()/, "text"],
  [/^z\.boolean\(/, "flag"],
  [/^z\.number\(/, "number"],
];

/** `code` has no comments. */
export function collectionsIn(code: string): Collection[] {
  return Array.from(code.matchAll(DEFINITION), ({ 0: opening, 1: variable = "", index }) => {
    const definition = itemsAfter(code, index + opening.length).join(",");
    const name = new RegExp(`([\\w-]+)["']?\\s*:\\s*${variable}\\s*[,}]`).exec(code)?.[1] ?? variable;
    const base =
      literalOf(definition, "base") ?? constantIn(code, /\bbase\s*:\s*(\w+)/.exec(definition)?.[1]);
    const written = base?.replace(
      /\$\{(\w+)\}/g,
      (typed, constant: string) => constantIn(code, constant) ?? typed,
    );
    return { name, folder: folderPath(written ?? `src/content/${name}`), schema: schemaIn(definition) };
  });
}

function constantIn(code: string, name: string | undefined): string | undefined {
  return name && new RegExp(`\\b${name}\\s*=\\s*["'\`]([^"'\`]+)`).exec(code)?.[1];
}

function schemaIn(definition: string): KeyRule[] | undefined {
  const start = /\bschema\s*:[^:]*?\bz\s*\.(?:object|strictObject)\(\s*\{/.exec(definition);
  if (!start) return undefined;
  const members = itemsAfter(definition, start.index + start[0].length).filter((item) => item.trim() !== "");
  const rules = members.flatMap((member) => {
    const [, key, rule] = MEMBER.exec(member) ?? [];
    return key && rule ? ruleOf(key, rule.replace(/\s+(?=[.)])|(?<=\()\s+/g, "").trim()) : [];
  });
  // A spread, or a rule from elsewhere, may require anything.
  return rules.length === members.length && !/\.(?:extend|merge|and)\(/.test(definition) ? rules : undefined;
}

function ruleOf(key: string, rule: string): KeyRule {
  const outer = outerCalls(rule);
  const inner = rule.replace(/^z\.(?:optional|nullable|nullish)\(/, "");
  const limit = (name: string): number | undefined =>
    Number(new RegExp(`\\.${name}\\((\\d+)`).exec(rule)?.[1]) || undefined;
  const listed = /\benum\(\[([^\]]*)\]/.exec(rule)?.[1] ?? "";
  return {
    key,
    isRequired: !/\.(?:optional|nullish|default|catch)\(/.test(outer),
    type: TYPES.find(([start]) => start.test(inner))?.[1] ?? "choice",
    choices: Array.from(listed.matchAll(/["'`]([^"'`]*)["'`]/g), ([, choice = ""]) => choice),
    minLength: limit("min") ?? (outer.includes(".nonempty(") ? 1 : 0),
    maxLength: limit("max") ?? Number.POSITIVE_INFINITY,
  };
}

/** A chain of calls without their arguments, since an `optional()` in those is not the key's own. */
function outerCalls(rule: string): string {
  const open = rule.indexOf("(") + 1;
  if (open === 0) return rule;
  return rule.slice(0, open) + outerCalls(rule.slice(open + itemsAfter(rule, open).join(",").length));
}

/** What stands between the commas, from just inside a bracket up to its partner. */
function itemsAfter(code: string, start: number): string[] {
  const items: string[] = [];
  let itemStart = start;
  let depth = 0;
  for (const { 0: token, index } of code.slice(start).matchAll(TOKEN)) {
    if ("([{".includes(token)) depth++;
    if (")]}".includes(token)) depth--;
    if (depth < 0 || (depth === 0 && token === ",")) {
      items.push(code.slice(itemStart, start + index));
      itemStart = start + index + 1;
    }
    if (depth < 0) return items;
  }
  return [...items, code.slice(itemStart)];
}
