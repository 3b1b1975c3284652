import { uniqBy } from "es-toolkit";
import type { Dialect } from "../markdown/dialect.ts";
import { definitionsIn, linksIn } from "../markdown/links.ts";
import { parser } from "../markdown/parser.ts";
import { Revision } from "../markdown/revision.ts";
import { covers, matchAt, type Span } from "../markdown/spans.ts";
import { located } from "../markdown/survey.ts";
import { readTemplateTag, TEMPLATE_TAGS } from "../markdown/syntax/template-tags.ts";
import type { LinkKind } from "./resolver.ts";
import { needsNoLookUp } from "./targets.ts";

/** Where a draft names a local file or page. The span is the path alone, without brackets, quotes or a fragment. */
export interface TypedPath extends Span {
  /** Without backslash escapes and entities; with its percent signs. */
  readonly name: string;
  readonly kind: LinkKind;
  /** How a character that would end the path is written: a `url` escapes spaces too, and `plain` nothing. */
  readonly quoting: "url" | "enclosed" | "plain";
}

/** Spares most drafts the parse. */
const MAY_HAVE_PATHS =
  /\]\((?!https?:|#)|\]:(?! *https?:)(?<!\[\^\w{1,40}\]:)|\[\[|(?:href|src|poster)\s*=(?!["']?(?:https?:|#))|srcset|\{[{%]|^(?:im|ex)port /im;
const PATH_ATTRIBUTE = /^(?:(?:xlink:)?href|src|srcset|poster)$/;
const QUERY = /\?(?:&#|[^\s#"'<>()])*/y;
const NAMES_A_DRAFT = /^(?:(?:rel)?ref|post_url|post_path|post_link|link)$/;
const NAMES_AN_ASSET = /^(?:figure|asset_img|asset_link|asset_path)$/;
const ROOTED = /(?<=^\{\{ *["'])[^"']+(?=["'] *\| *(?:(?:relative|absolute)_url|prepend))/;
/** What follows it starts at the site's root. */
const SITE_ROOT = /^(?:\{\{ *site\.(?:baseurl|url) *\}\})+/;

/** Every path outside code, in order, also in the comments and unused definitions that publishing drops. */
export function typedPathsIn(markdown: string, dialect: Dialect, parsed?: Revision): TypedPath[] {
  if (!parsed && !MAY_HAVE_PATHS.test(markdown)) return [];
  const revision = parsed ?? Revision.of(markdown, dialect);
  const paths = [inMarkdown, inWikilinks, inHtml, inTemplateTags, inImports]
    .flatMap((find) => find(revision))
    .filter(({ name, start }) => !needsNoLookUp(name) && !covers(revision.survey.verbatim(), start));
  return uniqBy(paths, ({ start }) => start).sort((a, b) => a.start - b.start);
}

/** Where links, images and HTML have an address, in order, on the web too. Each span has its query, and no fragment. */
export function addressSpansIn(revision: Revision): Span[] {
  const paths = [...inMarkdown(revision, () => true), ...inHtml(revision)];
  const spans = paths
    .filter(({ start }) => !covers(revision.survey.verbatim(), start))
    .map(({ start, end }) => ({
      start,
      end: end + (matchAt(QUERY, revision.markdown, end)?.[0].length ?? 0),
    }));
  return uniqBy(spans, ({ start }) => start).sort((a, b) => a.start - b.start);
}

/** The path at the start of `typed`, which stands at `start`. */
export function pathAt(
  start: number,
  typed: string,
  kind: LinkKind,
  quoting: TypedPath["quoting"],
): TypedPath {
  const path = typed.replace(kind === "link" ? /(?:\?|(?<!&)#).*/s : /(?:#|\\?\||\]\]).*/s, "").trimEnd();
  const name = quoting === "plain" ? path : parser().utils.unescapeAll(path.replaceAll("\\.", "\\\\."));
  return { start, end: start + path.length, name, kind, quoting };
}

function addressAt(start: number, typed: string, quoting: TypedPath["quoting"]): TypedPath[] {
  const address = typed.replace(SITE_ROOT, "").trimStart();
  return /\{[{%]|^\{(?!filename|static|attach)/.test(address)
    ? []
    : [pathAt(start + typed.length - address.length, address, "link", quoting)];
}

function inMarkdown(
  revision: Revision,
  isWanted: (url: string) => boolean = (url) => !needsNoLookUp(url),
): TypedPath[] {
  const links = linksIn(revision, isWanted).filter(({ token }) => token.markup !== "autolink");
  return [...links, ...definitionsIn(revision, true), ...definitionsIn(revision, false)].flatMap(
    ({ address: { start, end } }) => {
      const typed = revision.markdown.slice(start, end);
      return typed.startsWith("<")
        ? addressAt(start + 1, typed.slice(1, -1), "enclosed")
        : addressAt(start, typed, "url");
    },
  );
}

function inWikilinks({ markdown, survey }: Revision): TypedPath[] {
  return survey.placed("wikilink").map(({ start, end }) => {
    const inside = markdown.indexOf("[[", start) + 2;
    return pathAt(inside, markdown.slice(inside, end), "wikilink", "plain");
  });
}

function inHtml({ markdown, survey }: Revision): TypedPath[] {
  return survey.html().flatMap(({ markup, locate }) =>
    markup
      .flatMap((tag) => (tag.kind === "open" ? tag.attributes : []))
      .filter(({ name, value }) => value && PATH_ATTRIBUTE.test(name))
      .flatMap(({ name, valueStart, end: valueEnd }) => {
        const { start, end } = located({ start: valueStart, end: valueEnd }, locate);
        const quote = Number(/["']/.test(markdown.charAt(start)));
        const value = markdown.slice(start + quote, end - quote);
        if (name !== "srcset") return addressAt(start + quote, value, quote ? "enclosed" : "url");
        return [...value.matchAll(/([^\s,](?:\S*[^\s,])?)[^,]*/g)].flatMap(({ 1: url = "", index }) =>
          addressAt(start + quote + index, url, "url"),
        );
      }),
  );
}

/** A tag may stand in an address or in HTML, where the parser makes no token of it. */
function inTemplateTags({ markdown, survey }: Revision): TypedPath[] {
  if (!markdown.includes("{")) return [];
  const literal = survey.placed("template").filter(({ token }) => token.meta?.isLiteral);
  return [...markdown.matchAll(TEMPLATE_TAGS)].flatMap(({ 0: typed, index }) => {
    if (covers(literal, index)) return [];
    const rooted = ROOTED.exec(typed);
    if (rooted) return pathAt(index + rooted.index, rooted[0], "link", "enclosed");
    const { name, args } = readTemplateTag(typed);
    const kind = NAMES_A_DRAFT.test(name) ? "wikilink" : "link";
    const key = ["src", "path"].find((each) => args.peek(each));
    // Whatever a site's own shortcode is called, its `src` is a file.
    if (kind === "link" && key !== "src" && !NAMES_AN_ASSET.test(name)) return [];
    const value = args.peek(key ?? 0);
    const from = key
      ? typed.search(new RegExp(`\\s${key}\\s*=`)) + key.length + 1
      : typed.indexOf(name) + name.length;
    const at = value ? typed.indexOf(value, from) : -1;
    return value && at > 0 ? pathAt(index + at, value, kind, "plain") : [];
  });
}

function inImports({ markdown, survey }: Revision): TypedPath[] {
  return survey
    .placed("module")
    .flatMap(({ start, end }) =>
      Array.from(
        markdown.slice(start, end).matchAll(/(?<=(?:from|import) ["'])\.\.?\/[^"'\n]+/g),
        ({ 0: path, index }) => pathAt(start + index, path, "link", "plain"),
      ),
    );
}
