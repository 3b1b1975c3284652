import { NotFoundError, UserError } from "@draftwire/shared/errors";
import { didYouMean } from "@draftwire/shared/text/nearest";
import { counted, quoted } from "@draftwire/shared/text/words";
import { showName } from "../format/text.ts";
import { NEWLINE } from "../git/output.ts";
import { definedNames, findDefinitions, type LineRange } from "./definitions.ts";

const NUMBERS = /^L?(\d+)(?:\s*([,:-]|\.\.)\s*(\+)?L?(\d*))?$/;

/** The offset at which each line starts, and then the length. */
export function lineOffsets(source: Buffer): number[] {
  const offsets = [0];
  for (let at = 0; at < source.length; offsets.push(at))
    at = source.indexOf(NEWLINE, at) + 1 || source.length;
  return offsets;
}

export function isLineNumbers(typed: string): boolean {
  return NUMBERS.test(typed.trim());
}

/** The lines that a `lines` argument means: `10,20`, `10`, `10,+5`, `10,` or a function's name. */
export function selectLines(typed: string, name: string, source: Buffer, total: number): LineRange {
  const [, firstText, separator, plus, lastText] = NUMBERS.exec(typed.trim()) ?? [];
  if (firstText === undefined) return selectDefinition(typed, name, source.toString());
  const first = Number(firstText);
  const given = plus ? first + Number(lastText) - 1 : Number(lastText || (separator ? total : first));
  if (first > total) throw new UserError(`${showName(name)} has only ${counted(total, "line")}.`);
  if (first < 1 || given < first) {
    throw new UserError(
      `Argument lines: ${quoted(typed)} is no range. Count from 1, first line first: "10,20".`,
    );
  }
  return { first, last: Math.min(given, total) };
}

function selectDefinition(typed: string, name: string, source: string): LineRange {
  const wanted = typed.trim().replace(/^:|^(?:(?:export|async|function|def|func|fn|class) +)+|\(\)$/g, "");
  const [only, ...others] = findDefinitions(source, name, wanted);
  if (only === undefined) {
    const hint = didYouMean(wanted.replace(/^.*\./, ""), definedNames(source, name));
    throw new NotFoundError(
      `No definition of ${quoted(wanted)} was found in ${showName(name)}.${hint} git_grep finds where it is; lines also takes "10,20".`,
    );
  }
  if (others.length === 0) return only;
  const ranges = [only, ...others].slice(0, 12).map(({ first, last }) => `"${first},${last}"`);
  throw new UserError(
    `${showName(name)} defines ${quoted(wanted)} ${others.length + 1} times. Give Class.method, or one of: ${ranges.join(", ")}.`,
  );
}
