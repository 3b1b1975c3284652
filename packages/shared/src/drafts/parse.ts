import { lineAt, withLineFeeds } from "../text/lines.ts";
import { dateInAddress, dateInName, nameOf, slugOf } from "./address.ts";
import { conflictIn } from "./conflicts.ts";
import type { Draft } from "./draft.ts";
import { unclosedMarkIn } from "./header/asides.ts";
import { lossesOf } from "./header/beside-words.ts";
import { coverOf, dateOf, summaryOf, termsOf, titleOf } from "./header/fields.ts";
import { Header } from "./header/header.ts";
import { type OwnReadiness, ownReadiness, readinessOf } from "./header/readiness.ts";
import { withoutComments } from "./markdown/comments.ts";
import type { Dialect } from "./markdown/dialect.ts";
import { findHeadings, type Heading, openingHeading } from "./markdown/headings.ts";
import { leadOf, plainLine } from "./markdown/plain-text.ts";

/** All that a draft's path and text decide. `Surroundings` has the last word on its status. */
export type ParsedDraft = Omit<Draft, "version"> & { readonly ownReadiness: OwnReadiness };

/** What the folder as a whole says about each of its drafts. */
export interface FolderTraits {
  /** In an Obsidian vault, a note's name is its title. */
  readonly isVault: boolean;
  /** The folder is itself a `_drafts` folder. */
  readonly holdsOnlyDrafts: boolean;
}

const TOP_HEADING = /^ {0,3}(?:#\s|=+[ \t]*$)/m;

export function parseDraft(path: string, text: string, traits: FolderTraits): ParsedDraft {
  const nul = text.indexOf("\0");
  const source = withLineFeeds(nul < 0 ? text : text.replaceAll("\0", ""));
  const header = new Header(source, traits);
  if (nul >= 0) {
    const line = lineAt(text, nul);
    header.problems.push({
      severity: "warning",
      kind: "nul",
      message: "A NUL character is left out. Delete it.",
      line,
    });
  }
  const conflict = conflictIn(source);
  if (conflict) header.problems.push(conflict);
  const keyTitle = titleOf(header);
  let bodyStart = afterBlankLines(source, header.bodyStart);
  let body = source.slice(bodyStart);

  const heading = titleHeading(body, keyTitle, traits);
  const losses = heading && lossesOf("The title", heading.text, traits, body);
  if (losses) {
    const line = lineAt(source, bodyStart + heading.start);
    header.problems.push({ severity: "warning", kind: "plainTitle", message: losses, line });
  }
  const openMark = heading && unclosedMarkIn(body.slice(heading.start, heading.end), traits);
  if (openMark) {
    const line = lineAt(source, bodyStart + heading.start);
    const message = `The title has a ${openMark} that is never closed. Close the comment, or put the mark in backticks to show it.`;
    header.problems.push({ severity: "error", kind: "unclosedAside", message, line });
  }
  if (heading?.start === 0) {
    bodyStart = afterBlankLines(source, bodyStart + heading.end);
    body = source.slice(bodyStart);
  } else if (heading) {
    // The line breaks stay, so that the lines below keep their numbers.
    const breaks = body.slice(heading.start, heading.end).replace(/[^\n]/g, "");
    body = body.slice(0, heading.start) + breaks + body.slice(heading.end);
  }
  const title = keyTitle ?? (heading?.words || (traits.isVault ? nameOf(path) : undefined));
  if (title === undefined && header.problems.every(({ severity }) => severity !== "error")) {
    const message = 'No title. Add a title to the header, or start with a "# Heading".';
    header.problems.push({ severity: "error", kind: "noTitle", message, line: 1 });
  }

  const own = ownReadiness(path, header, traits.holdsOnlyDrafts);
  const summary = summaryOf(header, traits);
  // A separator is often a comment, so it is read as typed.
  const { excerpt_separator: typedSeparator } = header.values;
  const separator = typeof typedSeparator === "string" ? typedSeparator : "";
  if (separator) header.use("excerpt", ["excerpt_separator"]);
  return {
    path,
    text,
    body,
    bodyLine: lineAt(source, bodyStart),
    title,
    ...slugOf(path, header),
    date: dateOf(header, () => dateInName(path)) ?? dateInAddress(path, header),
    tags: termsOf(header, "tags"),
    categories: termsOf(header, "categories"),
    ownReadiness: own,
    ...readinessOf(own),
    // Listing and search never ask for it, and so parse no body.
    get excerpt(): string | undefined {
      return (summary && plainLine(summary, traits)) || leadOf(body, separator || undefined, traits);
    },
    hasOwnExcerpt: summary !== undefined,
    cover: coverOf(header),
    header: header.publicValues,
    usedKeys: header.usedKeys,
    problems: header.problems,
  };
}

function afterBlankLines(text: string, offset: number): number {
  const visible = /\S|$/g;
  visible.lastIndex = offset;
  const index = visible.exec(text)?.index ?? offset;
  return index === text.length ? index : Math.max(offset, text.lastIndexOf("\n", index) + 1);
}

/** True for comments, and for the imports of MDX, which may stand above an opening heading. */
function showsNothing(markdown: string, dialect: Dialect): boolean {
  if (markdown === "") return true;
  const { parsed } = withoutComments(markdown, { ...dialect, isMdx: true }).revision;
  return parsed.toHtml().trim() === "";
}

/** The heading that opens the body and gives its title, or the first one if it repeats the header's title. */
function titleHeading(body: string, keyTitle: string | undefined, dialect: Dialect): Heading | undefined {
  const opening = openingHeading(body, dialect);
  if (keyTitle === undefined) {
    const first = opening ?? (TOP_HEADING.test(body) ? findHeadings(body, dialect)[0] : undefined);
    return first?.level === 1 && showsNothing(body.slice(0, first.start), dialect) ? first : undefined;
  }
  const comparable = (text: string): string => text.normalize("NFKC").toLowerCase();
  const first = opening ?? (body.includes(`\n# ${keyTitle}`) ? findHeadings(body, dialect)[0] : undefined);
  return first && comparable(first.words) === comparable(plainLine(keyTitle, dialect)) ? first : undefined;
}
