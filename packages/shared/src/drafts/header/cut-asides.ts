// YAML ends a value at ` #`, and a list's item at a comma, also in the middle of a template's comment.
import { commentsIn, mayHaveComments } from "../markdown/comments.ts";
import type { Dialect } from "../markdown/dialect.ts";
import { Revision } from "../markdown/revision.ts";
import { isPasswordKey } from "./secrets.ts";
import { type HeaderValues, isTable } from "./values.ts";

const CUT = /\s#|,/;

/** The keys with a text that stops inside a comment in braces, such as `{# … #}`, which is whole as it was typed. */
export function keysWithCutAsides(yaml: string, values: HeaderValues, dialect: Dialect): string[] {
  if (!yaml.includes("{")) return [];
  const stumps = new Set(yaml.split("\n").flatMap((line) => stumpsIn(line, dialect)));
  const isCut = (key: string, value: unknown): boolean => {
    if (isPasswordKey(key)) return false;
    if (Array.isArray(value)) return value.some((item) => isCut(key, item));
    if (isTable(value)) return Object.entries(value).some(([inner, item]) => isCut(inner, item));
    return typeof value === "string" && stumps.has(fromLastBrace(value));
  };
  return stumps.size === 0 ? [] : Object.keys(values).filter((key) => isCut(key, values[key]));
}

/** What would be left of each of a line's comments, if it were cut. */
function stumpsIn(line: string, dialect: Dialect): string[] {
  if (!CUT.test(line) || !mayHaveComments(line)) return [];
  // After a letter, the text starts no block, and is read as a sentence.
  const sentence = `x ${line}`;
  return commentsIn(Revision.of(sentence, dialect)).flatMap(({ start, end }) => {
    const aside = sentence.slice(start, end);
    if (!aside.startsWith("{")) return [];
    const cuts = [aside.search(/\s#/), aside.indexOf(",")].filter((cut) => cut >= 0);
    return cuts.map((cut) => fromLastBrace(aside.slice(0, cut)));
  });
}

function fromLastBrace(text: string): string {
  return text.slice(Math.max(0, text.lastIndexOf("{"))).trimEnd();
}
