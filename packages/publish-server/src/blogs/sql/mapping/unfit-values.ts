import { UserError } from "@draftwire/shared/errors";
import { didYouMean } from "@draftwire/shared/text/nearest";
import { distance } from "fastest-levenshtein";
import type { GivenRule } from "../../../config/format.ts";
import { type Cell, type Column, canonical } from "../schema/schema.ts";

/** Throws for a mistyped value in a column's rule. SQLite would store it, and the site never show the post. */
export function refuseUnfitValues(
  column: Column,
  rule: GivenRule,
  key: string,
  inUse: readonly Cell[],
): void {
  for (const option of ["value", "published", "draft", "scheduled", "public"] as const) {
    const text = canonical(rule[option]);
    // A category's `value` is its name, whatever the column holds.
    if (text === null || rule.holds === "category") continue;
    const why = whyUnfit(
      column,
      text,
      inUse.map((cell) => canonical(cell) ?? ""),
      option !== "value",
    );
    if (why)
      throw new UserError(`The mapping's ${key}.${option} is ${JSON.stringify(rule[option])}, but ${why}`);
  }
}

function whyUnfit(
  { name, type, choices }: Column,
  text: string,
  inUse: string[],
  isState: boolean,
): string | undefined {
  if (choices.length > 0)
    return choices.includes(text) ? undefined : `${name} takes only ${choices.join(", ")}.`;
  if (inUse.includes(text)) return undefined;
  const holdsNumbers =
    (type === "integer" || (type === "boolean" && inUse.length > 0)) &&
    inUse.every((used) => /^-?\d+$/.test(used));
  if (holdsNumbers && !/^-?\d+$/.test(text))
    return `${name} holds ${type === "boolean" ? "true or false" : "whole numbers"}, written without quotes.`;
  const near = inUse.filter(
    (used) => /^\p{L}{4,}$/u.test(used) && distance(used.toLowerCase(), text.toLowerCase()) <= 1,
  );
  return isState && near.length > 0 ? `no post has that ${name}.${didYouMean(text, near)}` : undefined;
}
