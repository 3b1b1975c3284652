import { fitBytes } from "@draftwire/shared/text/paging";

const HIDDEN = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** A file name on one line, in a form that the tools accept back. */
export function showName(name: string): string {
  const isPlain = name.search(HIDDEN) < 0 && !/^["\s]|\s$/.test(name);
  return isPlain ? name : JSON.stringify(name).replace(HIDDEN, escaped);
}

/** A message, indented so that none of its lines can pass for one of the result's own. */
export function indented(message: string): string {
  return message
    .trimEnd()
    .split(/\r?\n/)
    .map(
      (line) => `${line && "  "}${line.replace(HIDDEN, (each) => (each === "\t" ? each : escaped(each)))}\n`,
    )
    .join("");
}

export function shortId(id: string): string {
  return id.slice(0, 8);
}

/** A revision as typed, with the commit that it stood for. */
export function showRevision(typed: string, id: string): string {
  return id.startsWith(typed) ? shortId(id) : `${clipped(typed, 50)} (${shortId(id)})`;
}

/** Shortens in the middle: the end of a path or a sentence matters as much as its start. */
export function clipped(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const half = Math.floor((maxBytes - 3) / 2);
  const reversed = (each: string): string => [...each].reverse().join("");
  return `${fitBytes(text, half)}…${reversed(fitBytes(reversed(text), half))}`;
}
