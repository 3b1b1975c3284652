import { valueAt } from "../header/values.ts";
import { needsNoLookUp } from "../links/targets.ts";
import type { Dialect } from "../markdown/dialect.ts";
import { readMarkup } from "../markdown/html/markup.ts";
import type { Edit, Revision } from "../markdown/revision.ts";
import { covers } from "../markdown/spans.ts";
import { readTemplateTag, TEMPLATE_TAGS, type TemplateTag } from "../markdown/syntax/template-tags.ts";
import { unusedOf } from "../markdown/unused.ts";
import type { ParsedDraft } from "../parse.ts";
import type { Report } from "./findings.ts";
import { reportUnused } from "./left-out.ts";

type Header = ParsedDraft["header"];

const SITE_ROOT = /^site\.(?:baseurl|url)$/;
const PATH_OR_TAG = /^(?:\/|\{[{%])/;
const ROOTED_ADDRESS =
  /^\{\{ *["']\/?([^"']*)["'] *\| *(?:(?:relative|absolute)_url|prepend: *site\.baseurl) *\}\}$/;
const FORMULA_MARK = /\$|\\[([]/;

/** The value that the tag quotes from the header or the site's config. One with a filter is left as typed. */
function quotedValue({ name, args }: TemplateTag, header: Header, dialect: Dialect): string | undefined {
  if (name !== "param" && args.unnamed.length > 0) return undefined;
  const [scope, ...keys] = (name === "param" ? `page.${args.take(0)}` : name).split(".");
  const tables =
    scope === "page" ? [header, header.params] : scope === "site" ? [dialect.siteValues?.()] : [];
  const value = tables.map((table) => valueAt(table, keys)).find((each) => each !== undefined);
  return typeof value === "string" || typeof value === "number" ? String(value).trim() : undefined;
}

/** The markdown for one of Hexo's tags that name a post or a file. */
function hexoLink({ name, args }: TemplateTag): string | undefined {
  const target = args.take(0) ?? "";
  if (name === "asset_path") return encodeURI(target);
  if (name === "asset_img") return `![${args.takeWords(1)}](<${target}>)`;
  if (name === "asset_link") return `[${args.takeWords(1) || target}](<${target}>)`;
  if (name !== "post_link") return undefined;
  const words = args.takeWords(1);
  return words ? `[[${target}|${words}]]` : `[[${target}]]`;
}

interface Expansion {
  readonly text: string;
  /** The arguments that `text` has no place for. */
  readonly unused: readonly string[];
}

/** For a tag that needs the draft's header or the site's config, or names a file. `next` is the text after it. */
function expansionOf(typed: string, next: string, header: Header, dialect: Dialect): Expansion | undefined {
  const rooted = ROOTED_ADDRESS.exec(typed)?.[1];
  if (rooted !== undefined) return { text: `/${rooted}`, unused: [] };
  const tag = readTemplateTag(typed);
  const startsAddress = SITE_ROOT.test(tag.name) && tag.args.unnamed.length === 0 && PATH_OR_TAG.test(next);
  const text = startsAddress ? "" : (quotedValue(tag, header, dialect) ?? hexoLink(tag));
  return text === undefined ? undefined : { text, unused: tag.args.unused() };
}

/** Local files are copied, and formulas typeset, only where they stand in the markdown itself. */
function needsWritingOut(html: string): boolean {
  const attributes = readMarkup(html).flatMap((tag) => (tag.kind === "open" ? tag.attributes : []));
  const addresses = attributes.filter(({ name }) => name === "src" || name === "href");
  return addresses.some(({ value = "" }) => !needsNoLookUp(value)) || FORMULA_MARK.test(html);
}

/** No blog could make sense of these tags, so they are written out in the stored markdown too. */
export function expansions({ markdown, survey, dialect }: Revision, header: Header, report: Report): Edit[] {
  if (!/\{[{%]/.test(markdown)) return [];
  const tokens = new Map(survey.placed("template").map(({ start, token }) => [start, token]));
  return Array.from(markdown.matchAll(TEMPLATE_TAGS)).flatMap(({ 0: typed, index: start }) => {
    const end = start + typed.length;
    const token = tokens.get(start);
    if (token?.meta?.isLiteral || covers(survey.verbatim(), start)) return [];
    const next = markdown.slice(end, end + 2);
    const html = token?.meta?.html;
    if (token && typeof html === "string" && needsWritingOut(html)) {
      reportUnused(unusedOf(token), markdown, start, report);
      // Markdown on the next line would be taken for HTML.
      const isFollowed = /^\n\S/.test(next) && (markdown[start - 1] ?? "\n") === "\n";
      return { start, end, text: html + (isFollowed ? "\n" : "") };
    }
    // The token's text is without the marks of a quote around it.
    const expansion = expansionOf(token?.content ?? typed, next, header, dialect);
    if (!expansion) return [];
    reportUnused(expansion.unused, markdown, start, report);
    return { start, end, text: expansion.text };
  });
}
