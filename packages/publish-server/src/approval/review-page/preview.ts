import { escapeUTF8 as escapeHtml } from "entities/escape";
import { upperFirst } from "es-toolkit";
import { Parser } from "htmlparser2";
import { GATE } from "../../blog/audience.ts";
import type { Preview } from "../proposal.ts";
import { directionOf } from "./direction.ts";
import type { Pictures } from "./passages-view.ts";
import { PREVIEW_STYLE } from "./styles.ts";

/** Fetching an image tells its host about the draft, so other sites are asked only once the person says so. */
export type ImageSources = "local" | "remote";

type Attributes = Readonly<Record<string, string>>;

const HTTPS = /^(?:https:)?\/\//i;
const ADDRESSES = new Set(["src", "srcset", "poster", "href", "xlink:href"]);
const PLAYERS = new Set(["video", "audio"]);
/** They act without a script, and a policy does not stop all of them. */
const GATE_LINE = '<p class="gate">Anyone can read the text above this line</p>';
const DROPPED_ELEMENTS = new Set(["link", "meta", "base"]);

function placeholder(what: string, { alt, title, src = "" }: Attributes): string {
  const label = alt || title ? `${what}: ${alt || title}` : what;
  return `<span class="placeholder"><b>${escapeHtml(label)}</b> ${escapeHtml(src.slice(0, 200))}</span>`;
}

/** The local files, and those on the blog itself, which learns nothing new from being asked for them. */
export function picturesOf({ media, blogOrigin }: Preview, base: string): Pictures {
  return (address) => {
    const file = media.find(({ url }) => url === address || `${blogOrigin}${url}` === address);
    if (file) return `${base}media/${file.name}`;
    return blogOrigin && address.startsWith(`${blogOrigin}/`) ? address : undefined;
  };
}

/**
 * The post as a document of its own, with its local files served from under `base`. This only changes how
 * things look. The sandbox and the policy are what keep the draft's HTML harmless.
 */
export function previewPage(
  { title, html: body, cover, media }: Preview,
  base: string,
  sources: ImageSources,
): { html: string; remoteImages: number } {
  const served = new Map(media.map(({ url, name }) => [url, `${base}media/${name}`]));
  let remoteImages = 0;
  const shownTag = (name: string, attributes: Attributes, typed: string): string => {
    const { src = "", href = "" } = attributes;
    if (DROPPED_ELEMENTS.has(name)) return "";
    if (name === "iframe") return placeholder("Embed", attributes);
    if (PLAYERS.has(name) && src && !served.has(src))
      return `${placeholder(upperFirst(name), attributes)}<${name} hidden>`;
    // The sandbox allows no new windows, so the link does nothing and the preview stays in its frame.
    if (name === "a") return href.startsWith("#") ? typed : `<a target="_blank"${typed.slice(2)}`;
    if (name === "img" && !served.has(src) && !/^(?:data:|$)/i.test(src)) {
      remoteImages += Number(HTTPS.test(src));
      if (sources === "local" || !HTTPS.test(src)) return placeholder("Image", attributes);
    }
    const addresses = Object.entries(attributes)
      .filter(([key]) => ADDRESSES.has(key))
      .map(([key, value]) => {
        const address = value.replace(
          /[^\s,]+/g,
          (url) => served.get(url) ?? url.replace(/^\/\//, "https://"),
        );
        return ` ${key}="${escapeHtml(address)}"`;
      });
    // Of two attributes with one name, a browser keeps the first.
    return typed.slice(0, name.length + 1) + addresses.join("") + typed.slice(name.length + 1);
  };

  const source =
    (cover ? `<img class="cover" src="${escapeHtml(cover)}" alt="Cover">` : "") +
    body.replace(GATE, GATE_LINE);
  let [shown, prose, cursor, codeDepth] = ["", title, 0, 0];
  const parser: Parser = new Parser({
    onopentag(name, attributes, isImplied) {
      if (name === "code") codeDepth += 1;
      if (isImplied) return;
      const [start, end] = [source.indexOf("<", Math.max(cursor, parser.startIndex)), parser.endIndex + 1];
      shown += source.slice(cursor, start) + shownTag(name, attributes, source.slice(start, end));
      cursor = end;
    },
    ontext(text) {
      if (codeDepth === 0) prose += ` ${text}`;
    },
    onclosetag(name) {
      if (name === "code") codeDepth -= 1;
    },
  });
  parser.end(source);
  // The article takes the focus, so that the keyboard can scroll a post that has no links.
  const html = `<!doctype html>
<html dir="${directionOf(prose) ?? "ltr"}"><head><meta charset="utf-8"><title>Preview</title><style>${PREVIEW_STYLE}</style></head>
<body><article tabindex="0"><h1>${escapeHtml(title)}</h1>
${shown}${source.slice(cursor)}</article></body></html>`;
  return { html, remoteImages };
}
