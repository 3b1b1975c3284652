import { excerpt, type Report } from "@draftwire/shared/drafts/body/findings";
import { MARKER } from "@draftwire/shared/drafts/markdown/comments";
import {
  attributeOf,
  type HtmlTag,
  type Markup,
  typedNameOf,
} from "@draftwire/shared/drafts/markdown/html/markup";
import {
  ENCLOSING_ELEMENTS,
  hasScriptInStyle,
  isActiveElement,
  isEmbedAddress,
  scriptInAttribute,
} from "@draftwire/shared/drafts/markdown/html/policy";
import type { Edit, Revision } from "@draftwire/shared/drafts/markdown/revision";
import type { Span } from "@draftwire/shared/drafts/markdown/spans";
import { located, type RawHtml } from "@draftwire/shared/drafts/markdown/survey";

interface Placed {
  readonly markup: Markup;
  readonly html: RawHtml;
}

/** Each opening tag's closing tag. A `<script>` mentioned in a sentence does not reach past its paragraph. */
function closersOf(pieces: readonly RawHtml[]): Map<Markup, Placed> {
  const closers = new Map<Markup, Placed>();
  const open = new Map<string, Placed[]>();
  for (const html of pieces) {
    for (const markup of html.markup) {
      if (markup.kind !== "open" && markup.kind !== "close") continue;
      const stack = open.get(markup.name) ?? [];
      open.set(markup.name, stack);
      if (markup.kind === "open") stack.push({ markup, html });
      const opener = markup.kind === "close" ? stack.pop() : undefined;
      if (!opener) continue;
      const isMention = opener.html.block.type === "inline" && opener.html.block !== html.block;
      if (!(markup.name === "script" && isMention)) closers.set(opener.markup, { markup, html });
    }
  }
  return closers;
}

/** What to call the element in a notice, if it may not stay. */
function objectionTo(tag: HtmlTag): string | undefined {
  if (isActiveElement(tag.name)) return `<${tag.name}>`;
  const isFrame = tag.kind === "open" && tag.name === "iframe";
  return isFrame && !isEmbedAddress(attributeOf(tag, "src")?.value)
    ? "<iframe> without an https address"
    : undefined;
}

/**
 * Takes what could run out of the markdown's own HTML, in place, so that the rest stays as typed and each
 * removal has its line. Every piece then ends outside any tag.
 */
class RawHtmlCleaner {
  readonly edits: Edit[] = [];
  private readonly markdown: string;
  private readonly report: Report;
  private readonly closers: Map<Markup, Placed>;
  private readonly removedClosers = new Set<Markup>();
  /** The end of the last span removed, inside which nothing needs a look. */
  private removedUntil = 0;

  constructor({ markdown, survey }: Revision, report: Report) {
    this.markdown = markdown;
    this.report = report;
    this.closers = closersOf(survey.html());
  }

  clean(markup: Markup, html: RawHtml): void {
    const span = located(markup, html.locate);
    if (span.start < this.removedUntil) return;
    const typed = html.text.slice(markup.start, markup.end);
    if (this.removedClosers.has(markup)) this.edits.push({ ...span, text: "" });
    else if (markup.kind === "open" || markup.kind === "close") this.cleanTag(markup, html, span);
    else if (markup.kind === "unfinished" || typed.startsWith("</")) this.escape(markup, html);
    else if (!MARKER.test(typed)) this.remove(span, excerpt(typed));
  }

  private cleanTag(tag: HtmlTag, html: RawHtml, span: Span): void {
    const objection = objectionTo(tag);
    const closer = this.closers.get(tag);
    const isOpen = tag.kind === "open" && !closer;
    const isSelfClosing = html.text[tag.end - 2] === "/";
    const needsClosing = isOpen && ENCLOSING_ELEMENTS.includes(tag.name);
    const element = {
      start: span.start,
      end: closer ? located(closer.markup, closer.html.locate).end : span.end,
    };
    // Nested `<style>` tags would otherwise each be read to the end of the outermost.
    const ownText = (): string => this.markdown.slice(span.end, this.markdown.indexOf("<", span.end));

    if (/[<"'=]/.test(tag.name) || (objection && isOpen && tag.attributes.length === 0))
      this.escape(tag, html);
    else if (tag.name === "script") this.remove(element, "<script>");
    else if (objection) {
      this.remove(span, objection);
      if (closer) this.removedClosers.add(closer.markup);
    } else if (tag.name === "style" && closer && hasScriptInStyle(ownText()))
      this.remove(element, "script in a style");
    else if (needsClosing && !isSelfClosing && tag.name !== "iframe") this.escape(tag, html);
    else {
      this.cleanAttributes(tag, html);
      if (!needsClosing) return;
      const name = typedNameOf(tag, html.text);
      this.edits.push({ start: span.end - (isSelfClosing ? 2 : 1), end: span.end, text: `></${name}>` });
    }
  }

  private cleanAttributes(tag: HtmlTag, html: RawHtml): void {
    for (const attribute of tag.attributes) {
      const { name, value, valueStart } = attribute;
      const objection = value !== undefined && scriptInAttribute(tag.name, name, value);
      if (!objection) continue;
      this.edits.push({ ...located(attribute, html.locate), text: "" });
      this.report("removed", objection, html.locate(valueStart));
    }
  }

  private remove(span: Span, subject: string): void {
    this.edits.push({ ...span, text: "" });
    this.removedUntil = span.end;
    this.report("removed", subject, span.start);
  }

  private escape(markup: Markup, html: RawHtml): void {
    const typed = html.text.slice(markup.start, markup.end);
    for (const { index } of typed.matchAll(/</g)) {
      const start = html.locate(markup.start + index);
      this.edits.push({ start, end: start + 1, text: "&lt;" });
    }
    this.report("escaped", excerpt(typed), html.locate(markup.start));
  }
}

export function rawHtmlEdits(revision: Revision, report: Report): Edit[] {
  const pieces = revision.survey.html();
  if (pieces.length === 0) return [];
  const cleaner = new RawHtmlCleaner(revision, report);
  for (const html of pieces) for (const markup of html.markup) cleaner.clean(markup, html);
  return cleaner.edits;
}
