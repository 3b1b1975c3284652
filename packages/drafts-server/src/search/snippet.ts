import { withLineFeeds } from "@draftwire/shared/text/lines";
import { snippetAt } from "@draftwire/shared/text/snippets";
import type { Entry } from "../catalog/entry.ts";
import { textOf } from "../catalog/text-of.ts";
import { afterLines, placeOf } from "./place.ts";
import type { QueryTerm } from "./terms.ts";

/** The words around a match, as written. Only folded text is kept in memory, so the file is read again. */
export function snippetOf(entry: Entry, terms: readonly QueryTerm[]): string | undefined {
  // A term that the title does not already show says more about why the draft was found.
  const isShown = (term: QueryTerm): number => Number(term.find(entry.text, 0) < entry.pathEnd);
  const telling = terms.toSorted((a, b) => isShown(a) - isShown(b));
  const at = telling.map((term) => term.find(entry.text, entry.bodyStart)).find((offset) => offset >= 0);
  if (at === undefined) return undefined;

  const text = withLineFeeds(textOf(entry.file) ?? "");
  const body = text.slice(afterLines(text, entry.bodyLine - 1));
  const { offset } = placeOf(body, entry.text.subarray(entry.bodyStart, at));
  return snippetAt(body, offset);
}
