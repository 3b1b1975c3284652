import type { KeyPath } from "../draft.ts";
import { type HeaderValues, isTable } from "./values.ts";

/** The keys, as typed, whose values lie at none of the `stored` paths. A table of which a part is stored names the rest. */
export function leftoverKeys(header: HeaderValues, stored: readonly KeyPath[]): string[] {
  return leftoversIn(header, stored).map((path) => path.join("."));
}

function leftoversIn(parent: object, stored: readonly KeyPath[]): KeyPath[] {
  return Object.entries(parent).flatMap(([key, value]: [string, unknown]): KeyPath[] => {
    const below = stored.filter(([first]) => first === key).map((path) => path.slice(1));
    if (saysNothing(value) || below.some((path) => path.length === 0)) return [];
    if (below.length === 0 || typeof value !== "object" || value === null) return [[key]];
    return leftoversIn(value, below).map((path) => [key, ...path]);
  });
}

function saysNothing(value: unknown): boolean {
  if (Array.isArray(value) || isTable(value)) return Object.values(value).every(saysNothing);
  return value === null || value === undefined || value === "";
}
