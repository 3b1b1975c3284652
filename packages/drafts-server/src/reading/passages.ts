import { NotFoundError, UserError } from "@draftwire/shared/errors";
import type { Paging } from "@draftwire/shared/text/cursor";
import { lineAt, withLineFeeds } from "@draftwire/shared/text/lines";
import { listPage } from "@draftwire/shared/text/paging";
import { around } from "@draftwire/shared/text/snippets";
import { counted, quoted } from "@draftwire/shared/text/words";
import { fold } from "../catalog/fold.ts";
import { placeOf } from "../search/place.ts";
import { QueryTerm } from "../search/terms.ts";
import { likeliestStart } from "./misquoted.ts";

const PASSAGES_SHOWN = 4;
/** About a sentence on either side. */
const CONTEXT_BYTES = 160;
const MAX_FIND_LENGTH = 1000;

/** A draft, or a section of it. */
export interface Searched {
  readonly path: string;
  readonly version: string;
  readonly text: string;
  readonly firstLine: number;
}

/** The text around each match, as written, so that an edit can quote it. A phrase matches as in a query. */
export function readPassages(
  { path, version, text, firstLine }: Searched,
  find: string,
  paging: Paging,
): string {
  const source = withLineFeeds(text);
  const passage = ({ line, offset }: { line: number; offset: number }): string => {
    const { start, end } = around(source, offset, CONTEXT_BYTES, Buffer.byteLength(find) + CONTEXT_BYTES);
    const cut = (isInLine: boolean): string => (isInLine ? "…" : "");
    const [opening, closing] = [cut(/./.test(source.charAt(start - 1))), cut(/./.test(source.charAt(end)))];
    return `\nline ${firstLine + line - 1}:\n${opening}${source.slice(start, end).replace(/^\n+|\n+$/g, "")}${closing}`;
  };
  const folded = Buffer.from(fold(source));
  const items = matchesIn(folded, find);
  const notes = [`version: ${version}`];
  if (items.length > 0) {
    const summary = `${path} has ${quoted(find)} in ${counted(items.length, "passage")}`;
    const render = (at: number): string => passage(placeOf(source, folded.subarray(0, at)));
    return listPage({ summary, notes, items, limit: PASSAGES_SHOWN, key: String, render }, paging);
  }

  const offset = likeliestStart(source, find.trim());
  const absence = `${path} does not have ${quoted(find)}`;
  if (offset === undefined)
    throw new NotFoundError(`${absence}. Try fewer words, or leave find out to read it all.`);
  return [
    `${absence}; this is the nearest text.`,
    ...notes,
    passage({ line: lineAt(source, offset), offset }),
  ].join("\n");
}

/** Leaves out a match that the passage of the one before it shows. */
function matchesIn(folded: Buffer, find: string): number[] {
  const phrase = fold(find).trim();
  const isQuoted = /^"[^"]+"$/.test(phrase);
  const words = (isQuoted ? phrase.slice(1, -1) : phrase).match(/\S+/g);
  if (!words || find.length > MAX_FIND_LENGTH) {
    throw new UserError(
      `Argument find takes a few words of the draft, of at most ${MAX_FIND_LENGTH} characters.`,
    );
  }
  const term = new QueryTerm(words, isQuoted);
  const matches: number[] = [];
  for (let at = term.find(folded, 0); at >= 0; at = term.find(folded, at + CONTEXT_BYTES / 2))
    matches.push(at);
  return matches;
}
