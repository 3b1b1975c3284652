import { escapeUTF8 as escapeHtml } from "entities/escape";
import type { MarkdownIt, StateCore, Token } from "markdown-it";
import { pathOfUrl } from "../../../text/urls.ts";
import { AUDIO, PDF, VIDEO } from "../../file-kinds.ts";
import { noteUnused } from "../unused.ts";

const SIZE = /(?:^|\\?\|) ?(\d{1,4})(?:x(\d{1,4}))? ?$/;
const YOUTUBE = /^https:\/\/(?:(?:www\.)?youtube\.com\/watch\?v=|youtu\.be\/)([\w-]+)[?&]?(.*)/;
/** The `t` of a YouTube address: `90`, `90s` or `1h2m3s`. */
const TIME = /^(?:(\d+)h)?(?:(\d+)m)?(?:(\d+)s?)?$/;
/** In a description, these are shown as they were typed. */
const TYPED_IN_ALT = /^(?:emoji|math|template|wikilink|shortcode|attributes)$/;

export interface Sized {
  readonly alt: string;
  readonly width?: string | undefined;
  readonly height?: string | undefined;
}

/** Obsidian's `A map|240` and `240x160`. */
export function sized(label: string): Sized {
  const [size = "", width, height] = SIZE.exec(label) ?? [];
  return { alt: label.slice(0, label.length - size.length).trim(), width, height };
}

/** Leaves out those without a value. */
export function attributes(values: Readonly<Record<string, string | undefined>>): string {
  const present = Object.entries(values).filter(([, value]) => value !== undefined);
  return present.map(([name, value = ""]) => ` ${name}="${escapeHtml(value)}"`).join("");
}

export function player(src: string, title: string = "Video"): string {
  return `<iframe${attributes({ src, width: "560", height: "315", title })} allowfullscreen></iframe>`;
}

export function youtube(id: string, parameters: URLSearchParams, title?: string): string {
  const query = parameters.size > 0 ? `?${parameters}` : "";
  return player(`https://www.youtube-nocookie.com/embed/${id}${query}`, title);
}

/** The player takes the parameters of a video's page, but wants the time to start at in seconds. */
function playerParameters(query: string): URLSearchParams {
  const parameters = new URLSearchParams(query.replace("#", "&"));
  const [time, hours = 0, minutes = 0, seconds = 0] = TIME.exec(parameters.get("t") ?? "") ?? [];
  if (!time) return parameters;
  parameters.delete("t");
  parameters.set("start", String(Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)));
  return parameters;
}

/** The HTML for something that is embedded like an image and is none. `name` is its file's. */
export function embedHtml(
  src: string,
  name: string,
  { alt, width, height }: Sized,
  typedTitle?: string,
): string | undefined {
  const file = pathOfUrl(name);
  // A player has no `alt`, so its title holds both.
  const title = [alt, typedTitle].filter(Boolean).join(": ") || undefined;
  if (VIDEO.test(file)) return `<video${attributes({ src, title, width, height })} controls></video>`;
  if (AUDIO.test(file)) return `<audio${attributes({ src, title })} controls></audio>`;
  if (PDF.test(file))
    return `<a${attributes({ href: src, title: typedTitle })}>${escapeHtml(alt || file.replace(/.*\//, ""))}</a>`;
  const [, id, query = ""] = YOUTUBE.exec(src) ?? [];
  return id && youtube(id, playerParameters(query), title);
}

/** The size in an embed's label, if it is for a sound or a PDF, which have none. */
export function unusedSize(name: string, label: string): string | undefined {
  const file = pathOfUrl(name);
  return AUDIO.test(file) || PDF.test(file) ? SIZE.exec(label)?.[0].replace(/^\\?\|?/, "|") : undefined;
}

export function titleOf(link: Token): string | undefined {
  return link.attrGet("title")?.toString();
}

/** A description is plain text, so a link or an image inside one loses its address and title. Not every embed has a size. */
function noteUnusedInAlt({ tokens, src }: StateCore): void {
  if (!src.includes("![")) return;
  const noteInside = (image: Token, { children }: Token): void => {
    for (const child of children ?? []) {
      const address = child.attrGet("href") ?? child.attrGet("src");
      if (address && child.info !== "auto") noteUnused(image, String(address), titleOf(child));
      noteInside(image, child);
    }
  };
  for (const { children } of tokens) {
    for (const child of children ?? []) {
      if (child.type !== "image") continue;
      noteInside(child, child);
      noteUnused(child, unusedSize(String(child.attrGet("src")), child.content));
    }
  }
}

export function embeds(md: MarkdownIt): void {
  md.core.ruler.after("inline", "unused_in_alt", noteUnusedInAlt);
  md.renderer.rules.image = (tokens, index, options, env, renderer) => {
    const token = tokens[index];
    if (!token) return "";
    const words = (token.children ?? []).map((child) =>
      TYPED_IN_ALT.test(child.type) ? child.content : renderer.renderInlineAsText([child], options, env),
    );
    const label = words.join("");
    // Outside Obsidian, `![2024](a.png)` is a description.
    const size = label.includes("|") || env?.dialect?.isVault ? sized(label) : { alt: label };
    token.attrSet("alt", size.alt);
    if (size.width) token.attrSet("width", size.width);
    if (size.height) token.attrSet("height", size.height);
    const src = String(token.attrGet("src"));
    const embed = /^(?:https?:|\/)/.test(src) ? embedHtml(src, src, size, titleOf(token)) : undefined;
    if (embed) return embed;
    if (!token.meta?.isCaptioned) return renderer.renderToken(tokens, index, options);
    const attrs = (token.attrs ?? []).filter(([name]) => name !== "title");
    return `<img${renderer.renderAttrs({ attrs })}>`;
  };
}
