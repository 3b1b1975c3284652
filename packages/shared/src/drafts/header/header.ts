import { escapeRegExp, isEqual } from "es-toolkit";
import { lineAt } from "../../text/lines.ts";
import { quoted } from "../../text/words.ts";
import type { FileProblem, KeyPath, KeyUse, UsedKey } from "../draft.ts";
import type { Dialect } from "../markdown/dialect.ts";
import { hasCutAside, MAY_HAVE_ASIDE, withoutAsides } from "./asides.ts";
import { findHeader, misplacedHeader } from "./block.ts";
import { keysWithCutAsides } from "./cut-asides.ts";
import { keyIdentity, NESTING_KEYS } from "./keys.ts";
import { isMarkPath, marksIn } from "./marks.ts";
import { beforePassword, isPasswordKey } from "./secrets.ts";
import { swallowedMarks } from "./swallowed.ts";
import { HeaderError, type HeaderField, type HeaderValues, isTable, parseHeader, valueAt } from "./values.ts";

/** The header of a text with LF line ends, and the problems found while reading it. */
export class Header {
  readonly values: HeaderValues = {};
  /** The same without comments. Fields are read from these. */
  readonly publicValues: HeaderValues = {};
  readonly usedKeys: UsedKey[] = [];
  readonly problems: FileProblem[] = [];
  readonly bodyStart: number = 0;
  readonly isBroken: boolean = false;
  private readonly format: string | undefined;
  private readonly source: string = "";
  private readonly firstLine: number = 1;
  private readonly byIdentity: Map<string, HeaderField[]> = new Map();

  /** Without a dialect, comments stay in the fields, as an edit of the header needs. */
  constructor(text: string, dialect?: Dialect) {
    const block = findHeader(text);
    if (!block) {
      const misplaced = misplacedHeader(text);
      if (misplaced === undefined) return;
      this.isBroken = true;
      const message =
        "This looks like a header, but a header must come first, between two lines of ---. Move or retype it.";
      this.problems.push({
        severity: "error",
        kind: "misplacedHeader",
        message,
        line: lineAt(text, misplaced),
      });
      return;
    }
    this.format = block.format;
    this.source = text.slice(block.start, block.end);
    this.firstLine = lineAt(text, block.start);
    this.bodyStart = block.bodyStart;
    try {
      if (block.missingFence) {
        throw new HeaderError(
          `The header is never closed. Add a line with ${block.missingFence} after its last key.`,
          0,
        );
      }
      this.values = parseHeader(block.format, this.source);
    } catch (error) {
      if (!(error instanceof HeaderError)) throw error;
      this.isBroken = true;
      const line = Math.max(1, this.firstLine + error.line - 1);
      this.problems.push({ severity: "error", kind: "brokenHeader", message: error.message, line });
    }
    this.publicValues =
      dialect && MAY_HAVE_ASIDE.test(this.source) ? this.withoutComments(dialect) : this.values;
    if (dialect && block.format === "yaml") this.reportCutAsides(dialect);
    this.index(this.publicValues, []);
    for (const { value, path } of this.fields(NESTING_KEYS)) if (isTable(value)) this.index(value, path);
  }

  /** Notes that the value at this path has been read, so that it is not named as left out. */
  use(use: KeyUse, path: KeyPath): void {
    this.usedKeys.push({ use, path });
  }

  /** The keys that have one of these identities, in their order. */
  fields(identities: readonly string[]): HeaderField[] {
    const found: HeaderField[] = [];
    for (const identity of identities) found.push(...(this.byIdentity.get(identity) ?? []));
    return found;
  }

  /** A single value on one line, as it was typed. Empty for nothing, a list or a table. */
  textOf({ key, value }: Pick<HeaderField, "key" | "value">): string {
    if (typeof value === "string")
      return value.replace(/\s+/g, (space) => (space.includes("\n") ? " " : space)).trim();
    if (value === null || Array.isArray(value) || isTable(value)) return "";
    // Parsers turn 1.10 into 1.1, and February 30 into a day in March.
    const typed = /^[\w.:+ -]+/.exec(this.typed(key)?.rest ?? "")?.[0].trim();
    if (value instanceof Date) return typed || value.toISOString();
    return typed && (Number(typed) === value || typed.toLowerCase() === String(value))
      ? typed
      : String(value);
  }

  /** What follows a key on its line, which is all that can be known of a broken header. */
  typed(key: string): { rest: string; line: number } | undefined {
    const pattern = String.raw`["']?${escapeRegExp(key)}["']?[ \t]*[:=][ \t]*(.*)`;
    const match =
      new RegExp(`^${pattern}`, "im").exec(this.source) ??
      new RegExp(String.raw`(?:^[ \t]+|[{,] ?)${pattern}`, "im").exec(this.source);
    return match
      ? { rest: beforePassword(match[1] ?? ""), line: this.firstLine + lineAt(this.source, match.index) - 1 }
      : undefined;
  }

  report(
    severity: FileProblem["severity"],
    kind: string,
    { key }: Pick<HeaderField, "key">,
    message: string,
  ): void {
    this.problems.push({ severity, kind, message, line: this.typed(key)?.line });
  }

  /** YAML drops what follows ` #`, which a writer who types `Issue #5` does not expect. */
  warnOfComment(field: HeaderField, comment: RegExp): void {
    if (this.format !== "yaml" || !this.source.includes("#")) return;
    const rest = this.typed(field.key)?.rest || this.commentedItem(field);
    const start = /^["'[|>]/.test(rest) ? -1 : rest.search(comment);
    if (start < 0) return;
    this.report(
      "warning",
      "yamlComment",
      field,
      `${field.key} is typed as ${quoted(rest)}, but YAML reads ${quoted(rest.slice(start))} as a comment and drops it. Put the value in quotes.`,
    );
  }

  /** The keys that hide or limit a note, and whose values the parser did not take as they were typed. */
  misreadMarks(): KeyPath[] {
    if (this.isBroken) return [];
    if (this.format === "yaml") return swallowedMarks(this.source).filter(isMarkPath);
    // JSON and TOML turn a password such as 1.10 into another number.
    const isRespelt = (path: KeyPath): boolean => {
      const value = valueAt(this.values, path);
      const typed = /^[\w.+-]+/.exec(this.typed(path.at(-1) ?? "")?.rest ?? "")?.[0];
      return (typeof value === "number" || typeof value === "bigint") && typed !== String(value);
    };
    return marksIn(this.values)
      .filter(({ key, path }) => isPasswordKey(key) && isRespelt(path))
      .map(({ path }) => path);
  }

  /** `- #tag` in a list, which leaves an empty item. */
  private commentedItem({ key, value }: HeaderField): string {
    if (!Array.isArray(value) || !value.includes(null)) return "";
    return /^ *- +(#.*)/m.exec(this.source.slice(this.source.indexOf(`${key}:`)))?.[1] ?? "";
  }

  private reportCutAsides(dialect: Dialect): void {
    for (const key of keysWithCutAsides(this.source, this.values, dialect))
      this.report(
        "error",
        "unclosedAside",
        { key },
        `${key} has a comment in braces whose end YAML cuts off. Delete the comment, or put the value in quotes to keep it.`,
      );
  }

  private withoutComments(dialect: Dialect): HeaderValues {
    const entries = Object.entries(this.values).map(([key, value]) => {
      const unclosed = new Set<string>();
      const shown = withoutAsides(key, value, dialect, (mark) => unclosed.add(mark));
      // Only in a vault is it sure that the writer meant a comment, and only if it ends.
      const isDoubtful = !dialect.isVault || unclosed.size > 0;
      const isCut = !isPasswordKey(key) && hasCutAside(value, () => this.typed(key)?.rest ?? "");
      if (isCut || unclosed.has("<!--"))
        this.report(
          "error",
          "unclosedAside",
          { key },
          `${key} has a ${isCut ? "%%" : "<!--"} that is never closed, or whose end is cut off. Close the comment and put the value in quotes, or put the mark in backticks to show it.`,
        );
      else if (isDoubtful && !isEqual(shown, value))
        this.report(
          "warning",
          "aside",
          { key },
          `A part of ${key} is taken for a private comment, and left out.`,
        );
      return [key, shown];
    });
    return Object.fromEntries(entries);
  }

  private index(values: HeaderValues, parent: KeyPath): void {
    for (const [key, value] of Object.entries(values)) {
      const identity = keyIdentity(key);
      const field = { key, value, path: [...parent, key] };
      this.byIdentity.set(identity, [...(this.byIdentity.get(identity) ?? []), field]);
    }
  }
}
