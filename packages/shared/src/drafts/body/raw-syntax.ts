import { rawSpans } from "../markdown/comments.ts";
import { typedNameOf } from "../markdown/html/markup.ts";
import { isComponent } from "../markdown/html/policy.ts";
import type { Revision } from "../markdown/revision.ts";
import { covers, matchesOf } from "../markdown/spans.ts";
import { proseOf } from "../markdown/syntax/html-blocks.ts";
import { readTemplateTag, TEMPLATE_TAG } from "../markdown/syntax/template-tags.ts";
import { SHORTCODE } from "../markdown/syntax/templates.ts";
import { excerpt, type Report } from "./findings.ts";
import { reportUnused } from "./left-out.ts";

/** Fences that an editor or a plugin draws or runs. */
const DRAWN =
  /^(?:mermaid|plantuml|puml|graphviz|dot|d2|goat|tikz|vega(?:-lite)?|chart|abc|geojson|dataview(?:js)?|query|tasks|base|col|ad-\w+|mdx-code-block|\{\w+)\b/i;
/** Marks that the parser found no use for. */
const LEFTOVER = new RegExp(
  [
    String.raw`(?<![\w*/])\*\*(?=[^\s*/])|(?<=[^\s*/])\*\*(?![\w*/])`,
    String.raw`\]\((?=[^\s()]*[./#]|[^()]{1,200}\.[a-z]\w{1,3}\))|\]\($|\[\^[\w-]{1,20}\](?![+*])|\[!\w+\]`,
    String.raw`\](?<![\w\]]\[[^[\]]{0,200}\])\[[a-z][\w -]{2,60}\]`,
    String.raw`\$\$(?=.*\\)|\\(?:begin|frac|sum|mathbb|mathbf|text\w*|ref|eqref)\{|\$latex`,
    String.raw`^(?::::|!!! |\?\?\? |=== ").*|^:(?= +\S)|^\|? ?:?-{3,}:? ?\||^\x60{3}|^\*\[\w+\]:`,
    String.raw`<%|\{:[:.]|\{[#.][a-z][\w-]*\}`,
    String.raw`<[A-Z][\w.]{0,40}(?=\s[^<>{]{0,200}\{)|<[a-z]\w{0,40}(?=\s[^<>{]{0,200}=\{[^{%])`,
    String.raw`^import (?:(?:.{1,200} from )?["']|\{$)|^export (?:const|let|function|default) `,
    SHORTCODE.source,
  ].join("|"),
  "gm",
);
const MARKDOWN_IN_HTML =
  /\[\[(?=[^[\]\n]+\]\])|\]\((?=https?:|[\w-]*[./#])|\*\*(?=\p{L}[^*\n]*\*\*)|\$\$|^`{3}/gmu;
const MAY_HAVE_LEFTOVER = /[*[\]$\\|{<`]|^:|:::|!!!|\?\?\?|===|port /;
/** A whole tag, or else the start of one that cannot be read. `{%22` is part of an address. */
const TAG_OR_ITS_START = new RegExp(String.raw`(${TEMPLATE_TAG})|\{\{+[<%]?|\{%(?![\dA-F]{2})`, "gs");
/** Hugo's `/name`, Liquid's `endname`, and Zola's plain `end`. */
const CLOSING_TAG = /^(?:\/|end)(.*)/;
const LINK_TAG = /^(?:(?:rel)?ref|post_url|post_path|link)$/;
const BEFORE_ADDRESS = /(?:\][(:] ?<?|href=["'])$/;

function nameOf(mark: string, shortcode: string | undefined): string {
  if (shortcode) return `[${shortcode}]`;
  if (/^(?:im|ex)port /.test(mark)) return `MDX ${mark.slice(0, "import".length)}`;
  if (mark === ":") return "the colon of a definition";
  return /^<[a-z]/i.test(mark) ? `JSX ${mark}>` : mark;
}

function reportText({ survey }: Revision, report: Report): void {
  for (const { token, text, locate } of survey.sited("inline")) {
    if (!token.children?.some(({ type, content }) => type === "text" && MAY_HAVE_LEFTOVER.test(content)))
      continue;
    let cursor = 0;
    let isLineStart = true;
    for (const { type, content, map } of token.children) {
      if (map && type !== "text") cursor = Math.max(cursor, map[0]);
      if (type === "text") {
        const line = isLineStart ? content : ` ${content}`;
        for (const { 0: mark, 1: shortcode } of matchesOf(LEFTOVER, line)) {
          // What was escaped is not found as it is shown.
          const at = text.indexOf(mark, cursor);
          if (at < 0) break;
          cursor = at + mark.length;
          if (text[at - 1] === "\\" || covers(survey.verbatim(), locate(at))) continue;
          report("raw", nameOf(mark, shortcode), locate(at));
        }
      }
      isLineStart = type.endsWith("break");
    }
  }
}

/** Lists whatever looks like a tag and was not used up. It also looks in addresses and HTML, which have no tokens. */
function reportTemplates(revision: Revision, report: Report): void {
  const { markdown, survey } = revision;
  if (!/\{[{%]/.test(markdown)) return;
  const tags = survey.placed("template");
  const settled = tags.filter(({ token }) => token.meta?.isLiteral || token.meta?.html !== undefined);
  const quiet = [
    survey.verbatim(),
    settled,
    rawSpans(revision),
    survey.placed("math", "module"),
    survey.placed("contents", "callout_mark"),
  ];
  const listed = new Set<string>();
  for (const { 0: mark, 1: typed, index } of matchesOf(TAG_OR_ITS_START, markdown)) {
    if (quiet.some((spans) => covers(spans, index))) continue;
    if (!typed) {
      report("raw", excerpt(mark), index);
      continue;
    }
    const { name, outline, args } = readTemplateTag(typed);
    if (LINK_TAG.test(name) && BEFORE_ADDRESS.test(markdown.slice(Math.max(0, index - 6), index))) {
      args.take("path", 0);
      reportUnused(args.unused(), markdown, index, report);
      continue;
    }
    // A pair is listed once.
    const opener = CLOSING_TAG.exec(name)?.[1];
    if (opener !== undefined && (opener === "" ? listed.size > 0 : listed.has(opener))) continue;
    listed.add(name);
    report("raw", outline, index);
  }
}

function reportHtml({ survey }: Revision, report: Report): void {
  for (const { markup, text, locate } of survey.html()) {
    for (const tag of markup) {
      if (tag.kind !== "open" || text[tag.start - 1] === "{") continue;
      const name = typedNameOf(tag, text);
      if (isComponent(name)) report("unknownTag", `<${name}>`, locate(tag.start));
    }
  }
  const formulas = survey.placed("math");
  for (const { text, locate } of survey.sited("html_block")) {
    const marks = [...text.matchAll(MARKDOWN_IN_HTML)];
    const prose = marks.length > 0 ? proseOf(text) : [];
    for (const { 0: mark, index } of marks) {
      if (covers(prose, index) && !covers(formulas, locate(index)))
        report("raw", `${mark} inside HTML`, locate(index));
    }
  }
}

/** Lists what readers would see as it was typed, or not at all, though the writer's tools made something of it. */
export function reportRawSyntax(revision: Revision, report: Report): void {
  const { survey } = revision;
  for (const { token } of survey.sited("fence")) {
    const name = DRAWN.exec(String(token.meta?.typedInfo ?? ""))?.[0];
    if (name && token.map)
      report("raw", `${name.replace("{", "")} block`, survey.locator().lines(token.map).start);
  }
  reportTemplates(revision, report);
  reportText(revision, report);
  reportHtml(revision, report);
  for (const { token, start } of survey.placed("container_mark"))
    report("unknownTag", excerpt(token.content), start);
  for (const { token, start } of survey.placed("shortcode"))
    report("shortcode", `[${token.meta?.name}]`, start);
}

const EXTENSIONS: Readonly<Record<string, string>> = {
  math: "formulas",
  template: "template tags",
  attributes: "attribute lists",
  contents: "a table of contents",
  module: "MDX",
  emoji: "emoji codes",
  abbreviation: "abbreviations",
  container_mark: "containers",
};

/** Lists what only our own HTML is sure to show. */
export function reportExtensions({ survey, parsed }: Revision, report: Report): void {
  for (const [type, name] of Object.entries(EXTENSIONS)) {
    for (const { start } of survey.placed(type)) report("extension", name, start);
  }
  for (const { type, map, markup, meta } of parsed.blocks) {
    const isTemplate = type === "fence" && markup.startsWith("{");
    const name = isTemplate ? EXTENSIONS.template : type === "dl_open" ? "definition lists" : meta?.extension;
    if (typeof name === "string" && map) report("extension", name, survey.locator().lines(map).start);
  }
  for (const { token, locate, text } of survey.sited("inline")) {
    const isMarked = text.includes("==") && token.children?.some(({ type }) => type === "mark_open");
    if (isMarked) report("extension", "highlights", locate(text.indexOf("==")));
  }
}
