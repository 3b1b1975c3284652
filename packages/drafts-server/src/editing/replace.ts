import { UserError } from "@draftwire/shared/errors";
import { narrowed, type Splice } from "@draftwire/shared/text/editable-text";
import { lineAt, lineCounter, lineStartOf, nextLineStart, withLineFeeds } from "@draftwire/shared/text/lines";
import { withOrdinarySpaces } from "@draftwire/shared/text/look-alikes";
import { fitBytes } from "@draftwire/shared/text/paging";
import { escapeRegExp } from "es-toolkit";
import { likeliestStart } from "../reading/misquoted.ts";

export interface Replacement {
  readonly old: string;
  readonly new: string;
}

const ADDRESS = /^(?!.*(?:&amp;|\\))\S*[./]\S*\/\S+$/;
const PLACES_SHOWN = 10;
const NEAREST_BYTES = 500;

/** `name` is how a message refers to this replacement's old text. */
export function replacementSplice(source: string, replacement: Replacement, name: string): Splice {
  const old = withLineFeeds(replacement.old);
  if (old === "" && source !== "") {
    throw new UserError(`${name} is empty. To insert, give the text beside the place and repeat it in new.`);
  }
  // An unusual space looks like a plain one, so no message could help the model to copy it.
  const seen = (text: string): string => (source.includes(old) ? text : withOrdinarySpaces(text));
  const [within, wanted] = [seen(source), seen(old)];
  const start = within.indexOf(wanted);
  if (start < 0) throw new UserError(`${name} does not occur in the draft. ${nearestText(source, old)}`);
  if (old !== "" && within.includes(wanted, start + 1)) {
    throw new UserError(
      `${name} occurs more than once, on ${linesOf(within, wanted)}. Add the text around the one you mean.`,
    );
  }
  return spliceAt(start, old, replacement);
}

/** One for each place that has the old text, which must not be empty. */
export function everySplice(source: string, replacement: Replacement): Splice[] {
  const old = withLineFeeds(replacement.old);
  // A plain space stands for any kind, and an unusual one only for itself.
  const within = old === withOrdinarySpaces(old) ? withOrdinarySpaces(source) : source;
  return Array.from(within.matchAll(spellingsOf(old)), ({ 0: typed, index }) =>
    spliceAt(index, typed, replacement),
  );
}

/** In a link, markdown and HTML escape some signs of an address. It is the same address all the same. */
function spellingsOf(text: string): RegExp {
  if (!ADDRESS.test(text)) return new RegExp(escapeRegExp(text), "g");
  const signs = Array.from(text, (sign) => {
    if (sign === "&") return "(?:&amp;|\\\\?&)";
    return "()_".includes(sign) ? `\\\\?${escapeRegExp(sign)}` : escapeRegExp(sign);
  });
  return new RegExp(signs.join(""), "g");
}

function spliceAt(start: number, old: string, replacement: Replacement): Splice {
  const splice = { start, end: start + old.length, text: withLineFeeds(replacement.new) };
  // What `new` only repeats keeps the spaces that the draft has.
  return old === splice.text ? splice : narrowed(splice, old);
}

function linesOf(source: string, old: string): string {
  const lineOf = lineCounter(source);
  const lines: number[] = [];
  for (let at = source.indexOf(old); at >= 0; at = source.indexOf(old, nextLineStart(source, at))) {
    if (lines.push(lineOf(at)) > PLACES_SHOWN) return `lines ${lines.slice(0, -1).join(", ")} and more`;
  }
  return `${lines.length > 1 ? "lines" : "line"} ${lines.join(", ")}`;
}

function nearestText(source: string, old: string): string {
  const at = likeliestStart(source, old.trim());
  if (at === undefined) return "Nothing like it does either; copy it from read_draft.";
  const end = nextLineStart(source, at + Math.max(0, old.trim().length - 2));
  const text = fitBytes(
    source.slice(Math.max(lineStartOf(source, at), at - 80), end),
    NEAREST_BYTES,
  ).trimEnd();
  return `The nearest text, to copy exactly, is on line ${lineAt(source, at)}:\n${text}`;
}
