// Keeps each block that the site reads as the writer's editor does, and writes the others anew.
import type { Edit, Revision } from "@draftwire/shared/drafts/markdown/revision";
import { difference } from "es-toolkit";
import type { MarkdownSource, MarkdownWriter, Tokens } from "../../../blog/markdown-writer.ts";
import type { Setup } from "../generators/generator.ts";
import { missingHeadingIds } from "./heading-ids.ts";
import { isPlain, PLAIN_LABEL, type Reader } from "./plain.ts";
import { flattened, type Run, runsOf } from "./runs.ts";
import type { Simplifying } from "./simplify.ts";
import { hasSlotMarks, Slots } from "./slots.ts";

type Site = Pick<Setup, "markdown" | "templates">;
type Token = Tokens[number];
type Respelling = typeof import("./respell.ts");

const FOLD_MARK = "<!--more-->";
/** Astro takes a body that starts so for a second header, and drops that. */
export const HEADER_FENCE: RegExp = /^\s*(?:---|\+\+\+)/;

export function markdownWriter(site: Site): MarkdownWriter {
  return {
    rules: JSON.stringify([site.markdown, site.templates?.name]),
    edits: (source) => editsFor(site, source),
  };
}

async function editsFor(site: Site, source: MarkdownSource): Promise<Edit[]> {
  const { revision, report } = source;
  if (hasSlotMarks(revision.markdown)) {
    report("tangled", "it has the character U+FDD0, which is no text; delete it", 0);
    return [];
  }
  const reader: Reader = {
    ...site.markdown,
    dialect: revision.dialect,
    keepsDefinitions: keepsDefinitions(revision),
  };
  const runs = runsOf(revision);
  const fresh = runs.filter((run) => !isSitesOwn(run, source.stored, site));
  const missingIds = missingHeadingIds(revision, reader);
  const opening = runs.find((run) => !isFootnote(run));
  const foreign = fresh.filter(
    (run) =>
      !isPlain(run, reader) ||
      (run === opening && HEADER_FENCE.test(run.text)) ||
      run.tokens.some((token) => missingIds.has(String(token.attrGet("id")))),
  );
  const partings = reader.isCommonMark
    ? []
    : difference(fresh, foreign).flatMap((run) => partingAbove(run, revision));
  const additions = [...partings, ...(reader.foldsInCode ? foldAboveCode(runs, fresh, source) : [])];
  if (foreign.length === 0) return additions;
  const rewriter = new Rewriter(site, source, missingIds, await import("./respell.ts"));
  return joinedAtStarts(additions, rewriter.edits(runs, foreign));
}

/** Of two edits at one place only the longer would be made, so an addition goes into the text that replaces its block. */
function joinedAtStarts(additions: readonly Edit[], rewrites: readonly Edit[]): Edit[] {
  const added = new Map(additions.map(({ start, text }) => [start, text]));
  const starts = new Set(rewrites.map(({ start }) => start));
  return [
    ...additions.filter(({ start }) => !starts.has(start)),
    ...rewrites.map((rewrite) => ({ ...rewrite, text: (added.get(rewrite.start) ?? "") + rewrite.text })),
  ];
}

/** Only the first mark is taken out of the text, so a real one above it saves the one in a code sample. */
function foldAboveCode(runs: readonly Run[], fresh: readonly Run[], { report }: MarkdownSource): Edit[] {
  const first = runs.find(({ text }) => text.includes(FOLD_MARK));
  const holder = flattened(first?.tokens ?? []).find(
    ({ type, content }) => type !== "inline" && content.includes(FOLD_MARK),
  );
  if (!first || !fresh.includes(first) || !/^(?:code|fence)/.test(holder?.type ?? "")) return [];
  report("endsSummary", FOLD_MARK, first.start);
  return [{ start: first.start, end: first.start, text: `\n${FOLD_MARK}\n\n` }];
}

/** What a pulled post has already, and a block that was edited around the site's own template tags. */
function isSitesOwn({ text }: Run, stored: string | undefined, { templates }: Site): boolean {
  if (stored === undefined) return false;
  if (stored.includes(text.trim())) return true;
  const tags = templates ? (text.match(/\{\{[<%].*?[>%]\}\}|\{%.*?%\}|\{\{.*?\}\}/gs) ?? []) : [];
  return tags.some((tag) => stored.includes(tag));
}

function keepsDefinitions({ survey, markdown }: Revision): boolean {
  return survey
    .placed("reference_definition")
    .every(({ token, start, end }) => token.level === 0 && !/[{|\\\t]|^ /.test(markdown.slice(start, end)));
}

/** kramdown starts most blocks only after a blank line. */
function partingAbove({ start, tokens }: Run, { markdown }: Revision): Edit[] {
  const isParted = start === 0 || /\n[ \t]*\n$/.test(markdown.slice(Math.max(0, start - 80), start));
  return isParted || tokens[0]?.type === "reference_definition" ? [] : [{ start, end: start, text: "\n" }];
}

function isFootnote({ tokens }: Run): boolean {
  return tokens[0]?.type === "footnote_reference_open";
}

/** The rewriting of one body. */
class Rewriter {
  private readonly site: Site;
  private readonly source: MarkdownSource;
  private readonly missingIds: ReadonlySet<string>;
  private readonly respelling: Respelling;
  private readonly slots: Slots = new Slots();

  constructor(site: Site, source: MarkdownSource, missingIds: ReadonlySet<string>, respelling: Respelling) {
    this.missingIds = missingIds;
    this.site = site;
    this.source = source;
    this.respelling = respelling;
  }

  /** `foreign` are those of the runs that the site would read otherwise. */
  edits(runs: readonly Run[], foreign: readonly Run[]): Edit[] {
    const { markdown } = this.source.revision;
    const hasOwnNote = ({ type, meta }: Token): boolean =>
      type === "footnote_reference_open" || (type === "footnote_ref" && meta?.label === undefined);
    // Footnotes are written anew all together, at the end.
    const movesNotes = foreign.some(({ tokens }) => flattened(tokens).some(hasOwnNote));
    const isForeign = new Set(foreign);
    const rewritten = runs.filter((run) => isForeign.has(run) || (movesNotes && isFootnote(run)));
    const edits = rewritten.map((run, index): Edit => {
      const text = isFootnote(run) ? "" : this.block(run);
      const isParted =
        run.start === 0 || markdown.endsWith("\n\n", run.start) || rewritten[index - 1]?.end === run.start;
      const end = run.end === markdown.length ? "\n" : "\n\n";
      return { start: run.start, end: run.end, text: (isParted ? "" : "\n") + (text && text + end) };
    });
    if (!movesNotes) return edits;
    return [...edits, { start: markdown.length, end: markdown.length, text: `\n\n${this.footnotes()}\n` }];
  }

  private block({ tokens, start }: Run): string {
    const [first] = tokens;
    if (first?.type === "contents") return this.markdownOf(this.contents(first), tokens, start);
    const shown = withoutFootnoteTexts(tokens);
    const isHtml = this.site.markdown.html && first?.type === "html_block";
    // A footnote's mark would show as typed inside HTML.
    if (isHtml && !flattened(shown).some(({ type }) => type === "footnote_ref"))
      return this.respelling.asHtml(this.source.htmlOf(shown), this.jobFor(shown, start));
    return this.markdownOf(this.htmlOf(shown), shown, start);
  }

  /** A table of contents is made from the headings that are rendered with it. */
  private contents(token: Token): string {
    const { blocks } = this.source.revision.parsed;
    const headings = blocks.flatMap(({ type }, index) =>
      type === "heading_open" ? blocks.slice(index, index + 3) : [],
    );
    return /<nav[^>]*>(.*?)<\/nav>/s.exec(this.source.htmlOf([token, ...headings]))?.[1] ?? "";
  }

  private footnotes(): string {
    const { tokens } = this.source.revision.parsed;
    const { length: end } = this.source.revision.markdown;
    const section = tokens.slice(tokens.findIndex(({ type }) => type === "footnote_block_open"));
    if (section[0]?.type !== "footnote_block_open") return "";
    if (!this.site.markdown.footnotes) return this.markdownOf(this.htmlOf(section), section, end);
    const notes = section.flatMap((open, index) => {
      if (open.type !== "footnote_open") return [];
      const close = section.findIndex(({ type }, at) => at > index && type === "footnote_close");
      const inner = section.slice(index + 1, close).filter(({ type }) => type !== "footnote_anchor");
      return `${markOf(open)}: ${this.markdownOf(this.htmlOf(inner), inner, end).replace(/\n(?=.)/g, "\n    ")}`;
    });
    return notes.join("\n\n");
  }

  /** Where the site has footnotes of its own, their marks stay marks. */
  private htmlOf(tokens: Tokens): string {
    if (!this.site.markdown.footnotes) return this.source.htmlOf(tokens);
    const withMarks = (token: Token): Token => {
      const copy: Token = Object.create(token);
      if (token.type === "footnote_ref")
        return Object.assign(copy, { type: "text", content: this.slots.hold(markOf(token)) });
      return Object.assign(copy, { children: token.children?.map(withMarks) ?? null });
    };
    return this.source.htmlOf(tokens.map(withMarks));
  }

  private markdownOf(html: string, tokens: Tokens, offset: number): string {
    return this.respelling.asMarkdown(html, this.jobFor(tokens, offset));
  }

  private jobFor(tokens: Tokens, offset: number): Simplifying {
    const named = tokens.filter(
      ({ type }, index) => type !== "heading_open" || tokens[index + 1]?.meta?.extension === "ids",
    );
    return {
      abilities: this.site.markdown,
      slots: this.slots,
      ownIds: new Set([
        ...this.missingIds,
        ...named.flatMap((token) => token.attrGet("id")?.toString() ?? []),
      ]),
      hasTable: tokens.some(({ type }) => type === "table_open"),
      protect: (code) => this.site.templates?.protect(code) ?? code,
      report: (kind, subject) => this.source.report(kind, subject, offset),
    };
  }
}

/** One that was typed in its sentence has no label. */
function markOf({ meta }: Token): string {
  const label = String(meta?.label ?? "");
  return `[^${PLAIN_LABEL.test(label) ? label : `note-${Number(meta?.id) + 1}`}]`;
}

/** Without the footnotes that were typed inside a quote or a list. */
function withoutFootnoteTexts(tokens: Tokens): Tokens {
  let depth = 0;
  return tokens.filter(({ type, nesting }) => {
    const isEdge = type.startsWith("footnote_reference_");
    if (isEdge) depth += nesting;
    return !isEdge && depth === 0 && type !== "reference_definition";
  });
}
