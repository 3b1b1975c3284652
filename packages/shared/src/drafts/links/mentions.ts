import { unescape as percentDecode } from "node:querystring";
import { escapeUTF8 as escapeHtml } from "entities/escape";
import { slug } from "github-slugger";
import { pathOfUrl } from "../../text/urls.ts";
import { MARKDOWN, MEDIA } from "../file-kinds.ts";
import { removal } from "../markdown/comments.ts";
import type { Attribute, HtmlTag } from "../markdown/html/markup.ts";
import { isAllowedAttribute, isAllowedElement } from "../markdown/html/policy.ts";
import { linksIn, type MarkdownLink } from "../markdown/links.ts";
import type { Edit, Revision } from "../markdown/revision.ts";
import { located, type Placed, type RawHtml } from "../markdown/survey.ts";
import { attributes, embedHtml, sized, titleOf, unusedSize } from "../markdown/syntax/embeds.ts";
import { needsNoLookUp, type Reference } from "./targets.ts";

/** A place in the markdown that names local files: one, or several in a `srcset`. */
export interface Mention {
  readonly start: number;
  readonly references: readonly Reference[];
  /** The note that the writer's editor shows here in full, where the post has only a link. */
  readonly embeddedNote?: string | undefined;
  /** What was typed here and has no place in the post, such as the `#center` of `![[a.png#center]]`. */
  readonly unused?: string | undefined;
  /** The link's title, which goes when the link does. */
  readonly title?: string | undefined;
  /** For a link in markdown: all of it as it was typed, and the words that it shows. */
  readonly link?: { readonly typed: string; readonly label: string } | undefined;
  /** Given each reference's address, or its target where it has none. */
  linked(urls: readonly string[]): Edit[];
  /** Leaves only the text. */
  unlinked(): Edit[];
}

const LINKING = /^(?:a|area) href$/;
const EMBEDDING =
  /^(?:(?:img|source) src(?:set)?|video (?:poster|src)|audio src|image (?:src|href|xlink:href))$/;
/** An address, and what follows it up to the next: `a.png 2x, `. */
const SRCSET_CANDIDATE = /(\S*[^\s,])(,+\s*|[^,]*,?\s*)/g;

const ADDRESS_ATTRIBUTE = /(?:src|srcset|href|poster|background|image)$/;
const STYLE_ADDRESS = /url\(["']?([^"'()]+)/g;

/** Obsidian names a heading by its words, and a block by `^id`. */
function fragmentFor(name: string): string {
  return name && `#${name.startsWith("^") ? name.slice(1) : slug(name.trim())}`;
}

export function linkReference(url: string, isEmbed: boolean, isVault: boolean = false): Reference {
  const target = /^(?:%7B|\{)/.test(url) ? percentDecode(url) : url;
  const fragment = (target.startsWith("{") ? /#[^\s"%}]+/ : /#.*/s).exec(target)?.[0] ?? "";
  const name = percentDecode(fragment.slice(1));
  const isWords =
    !isEmbed && !MEDIA.test(target.replace(/#.*/s, "")) && (isVault ? /^\^|[ A-Z]/ : /^\^| /).test(name);
  return { target, kind: "link", isEmbed, fragment: isWords ? fragmentFor(name) : fragment };
}

function attributeMention(tag: HtmlTag, attribute: Attribute, { locate, markup }: RawHtml): Mention[] {
  const use = `${tag.name} ${attribute.name}`;
  const value = attribute.value?.trim();
  if (!value || !(LINKING.test(use) || EMBEDDING.test(use))) return [];
  const candidates =
    attribute.name === "srcset"
      ? Array.from(
          value.replace(/^[\s,]+|(?<![\s,])[\s,]+$/g, "").matchAll(SRCSET_CANDIDATE),
          ([, url = "", rest = ""]) => ({ url, rest }),
        )
      : [{ url: value, rest: "" }];
  if (candidates.every(({ url }) => needsNoLookUp(url))) return [];
  const span = located({ start: attribute.valueStart, end: attribute.end }, locate);
  return [
    {
      start: span.start,
      references: candidates.map(({ url }) => linkReference(url, EMBEDDING.test(use))),
      linked: (urls) => {
        const text = candidates.map(({ rest }, at) => urls[at] + rest).join("");
        return [{ ...span, text: `"${escapeHtml(text.replaceAll("\n", " "))}"` }];
      },
      unlinked: () => {
        const next = markup.find((each) => each.start > tag.start && "name" in each && each.name === "a");
        const isOnlyLink = tag.name === "a" && tag.attributes.length === 1 && next?.kind === "close";
        return (isOnlyLink ? [tag, next] : [attribute]).map((each) => ({
          ...located(each, locate),
          text: "",
        }));
      },
    },
  ];
}

function markdownMention(link: MarkdownLink, { markdown, dialect }: Revision): Mention {
  const { start, end, url, isImage, label, address, definition, token } = link;
  const isNote = MARKDOWN.test(url.replace(/#.*/s, ""));
  const text = markdown.slice(label.start, label.end);
  return {
    start,
    embeddedNote: isImage && isNote ? percentDecode(url) : undefined,
    title: titleOf(token),
    link: { typed: markdown.slice(start, end), label: text },
    references: [linkReference(url, isImage && !isNote, dialect.isVault)],
    linked: ([to = ""]) => {
      const html = isImage && embedHtml(to, percentDecode(url), sized(text), titleOf(token));
      const whole = html
        ? [{ start, end, text: html }]
        : isImage && isNote
          ? [{ start, end: start + 1, text: "" }]
          : [];
      return [...whole, { ...address, text: to }];
    },
    unlinked: () => {
      if (token.markup === "autolink") return [{ start, end, text: "" }];
      const marks = [
        { start, end: label.start, text: "" },
        { start: label.end, end, text: "" },
      ];
      return definition ? [...marks, removal(markdown, definition)] : marks;
    },
  };
}

function asLabel(text: string): string {
  return text.replace(/(?<!\\)[<`[\]]|\\$/g, "\\$&");
}

/** An embedded note becomes a link to it; its text is not pulled in. */
function wikilinkMention({ token, block, start, end }: Placed, markdown: string): Mention {
  const [target = "", label = "", words = ""] = ["target", "label", "words"].map((key) =>
    String(token.meta?.[key]),
  );
  const [name = "", ...parts] = target.split("#");
  const isEmbed = token.meta?.isEmbed === true && MEDIA.test(name);
  const part = parts.at(-1) ?? "";
  // A PDF's `#page=3` is for the browser.
  const fragment = MEDIA.test(name) ? (/^(?:page|t)=/.test(part) ? `#${part}` : "") : fragmentFor(part);
  // Only in a table does a bar need its escape.
  const spelt = (text: string): string => (block.map ? asLabel(text) : asLabel(text).replaceAll("|", "\\|"));
  const embedded = (url: string): string => {
    const size = sized(label);
    // A tag alone on its line would make the lines below it HTML too.
    const canBeTag = !/^[ \t]*\n[ \t>]*[^\s>]/.test(markdown.slice(end, end + 200));
    const html =
      embedHtml(url, name, size) ?? (size.width && canBeTag && `<img${attributes({ src: url, ...size })}>`);
    return html
      ? html.replaceAll("|", "&#124;")
      : `![${spelt(size.width && !size.alt ? `|${label}` : label)}](${url})`;
  };
  const text = spelt(words);
  const unusedPart = MEDIA.test(name) && part !== "" && fragment === "" ? `#${parts.join("#")}` : "";
  const size = isEmbed ? unusedSize(name, label) : undefined;
  return {
    start,
    embeddedNote: token.meta?.isEmbed && !isEmbed ? token.content : undefined,
    link: { typed: markdown.slice(start, end), label: text },
    unused: unusedPart + (size ?? "") || undefined,
    references: [{ target, kind: "wikilink", isEmbed, fragment }],
    linked: ([url = ""]) => [{ start, end, text: isEmbed ? embedded(url) : `[${text}](${url})` }],
    // At a line's start, `1. Intro` would open a list.
    unlinked: () => [{ start, end, text: text.replace(/^(\d+)([.)] )|^([-+*#>] )/, "$1\\$2$3") }],
  };
}

/** The addresses in an attribute that is kept in the post, but is none of those whose files are copied. */
function otherAddresses(tag: HtmlTag, { name, value = "" }: Attribute): string[] {
  const use = `${tag.name} ${name}`;
  if (LINKING.test(use) || EMBEDDING.test(use) || tag.name === "iframe") return [];
  if (!isAllowedElement(tag.name) || !isAllowedAttribute(tag.name, name, value)) return [];
  if (name === "style") return Array.from(value.matchAll(STYLE_ADDRESS), ([, address = ""]) => address);
  const isAddress = name === "src" || (ADDRESS_ATTRIBUTE.test(name) && MEDIA.test(pathOfUrl(value)));
  return isAddress ? [value] : [];
}

/** Files beside the draft that its HTML names where none is copied from, as in `<track src>` or a style. */
export function uncopiedFilesIn({ survey }: Revision): { address: string; start: number }[] {
  const files: { address: string; start: number }[] = [];
  for (const { markup, locate } of survey.html()) {
    for (const tag of markup) {
      if (tag.kind !== "open") continue;
      for (const attribute of tag.attributes) {
        for (const address of otherAddresses(tag, attribute)) {
          const isLocal = !needsNoLookUp(address) && !/^[/{]/.test(address);
          if (isLocal) files.push({ address, start: locate(attribute.valueStart) });
        }
      }
    }
  }
  return files;
}

/** Everything in the markdown that may name a local file or a draft, in order. */
export function mentionsIn(revision: Revision): Mention[] {
  const { markdown, survey, dialect } = revision;
  const isLocal = (url: string): boolean =>
    !needsNoLookUp(url) ||
    (url.startsWith("#") && linkReference(url, false, dialect.isVault).fragment !== url);
  const inHtml = survey
    .html()
    .flatMap((piece) =>
      piece.markup.flatMap((tag) =>
        tag.kind === "open"
          ? tag.attributes.flatMap((attribute) => attributeMention(tag, attribute, piece))
          : [],
      ),
    );
  return [
    ...linksIn(revision, isLocal).map((link) => markdownMention(link, revision)),
    ...survey.placed("wikilink").map((link) => wikilinkMention(link, markdown)),
    ...inHtml,
  ].sort((a, b) => a.start - b.start);
}
