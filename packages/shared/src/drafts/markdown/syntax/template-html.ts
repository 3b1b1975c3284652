import { escapeUTF8 as escapeHtml } from "entities/escape";
import { attributes, player, youtube } from "./embeds.ts";
import type { TagArguments } from "./tag-arguments.ts";
import type { TemplateTag } from "./template-tags.ts";

/** Renders the markdown of an argument, such as a caption. */
export interface Inline {
  html(markdown: string): string;
  /** Without markup and formulas. */
  words(markdown: string): string;
}

/** Undefined when the arguments make no sense, so that the tag stays as typed. */
type TagRenderer = (args: TagArguments, inline: Inline) => string | undefined;

/** Writers add parameters to a video's id, as in `abc?start=30`. */
const VIDEO_ID = /^[\w/?=&-]+$/;
const SECONDS = /^\d+$/;
const GIST_PART = /^[\w/-]+$/;

function link(href: string | undefined, html: string): string {
  return href ? `<a${attributes({ href })}>${html}</a>` : html;
}

function figure(args: TagArguments, inline: Inline): string | undefined {
  const src = args.take("src", 0);
  if (!src) return undefined;
  const title = args.take("title");
  const caption = args.take("caption") ?? "";
  const credit = inline.html(args.take("attr", "credits", "credit") ?? "");
  const alt = args.take("alt") ?? inline.words(caption);
  const size = { width: args.take("width"), height: args.take("height") };
  const image = link(args.take("link"), `<img${attributes({ src, alt, ...size })}>`);
  const words = [
    title && `<strong>${escapeHtml(title)}</strong>`,
    inline.html(caption),
    credit && link(args.take("attrlink"), credit),
  ];
  const text = words.filter(Boolean).join(" ");
  const figcaption = text && `<figcaption>${text}</figcaption>`;
  const html = `<figure${attributes({ class: args.take("class") })}>${image}${figcaption}</figure>`;
  return html.replace(/\s*\n\s*/g, " ");
}

function details(args: TagArguments, inline: Inline): string {
  const summary = inline.html(args.take("summary", 0) ?? "Details");
  const open = args.takeMatching("open", /^(?:true|false)$/) ?? args.takeMatching(1, /^open$/);
  const isOpen = open !== undefined && open !== "false";
  return `<details${isOpen ? " open" : ""}><summary>${summary}</summary>`;
}

function videoId(args: TagArguments): string | undefined {
  return args.takeMatching("id", VIDEO_ID) ?? args.takeMatching(0, VIDEO_ID);
}

function youtubeTag(args: TagArguments): string | undefined {
  const id = videoId(args);
  if (!id) return undefined;
  const [video = "", ...query] = id.split(/[?&]/);
  const parameters = new URLSearchParams(query.join("&"));
  // Hexo says what the id names.
  const isPlaylist = args.takeMatching(1, /^(?:video|playlist)$/) === "playlist";
  if (isPlaylist) parameters.set("list", video);
  for (const key of ["start", "end"]) {
    const seconds = args.takeMatching(key, SECONDS);
    if (seconds) parameters.set(key, seconds);
  }
  return youtube(isPlaylist ? "videoseries" : video, parameters, args.take("title"));
}

function vimeo(args: TagArguments): string | undefined {
  const id = videoId(args);
  return id && player(`https://player.vimeo.com/video/${id}`, args.take("title"));
}

/** For what the generator embeds by script. */
function address(url: string): string {
  return link(url, escapeHtml(url));
}

/** Hugo has `user id`; Jekyll has `id` or `user/id`. A file's name may follow. */
function gist(args: TagArguments): string | undefined {
  const first = args.takeMatching(0, GIST_PART);
  if (!first) return undefined;
  const second = first.includes("/") ? undefined : args.takeMatching(1, GIST_PART);
  return address(`https://gist.github.com/${second ? `${first}/${second}` : first}`);
}

function tweet(args: TagArguments): string | undefined {
  const user = args.take("user");
  const id = args.take("id", 0);
  return user && id ? address(`https://x.com/${user}/status/${id}`) : undefined;
}

const RENDERERS: ReadonlyMap<string, TagRenderer> = new Map<string, TagRenderer>([
  ["raw", () => ""],
  ["endraw", () => ""],
  ["figure", figure],
  ["details", details],
  ["/details", () => "</details>"],
  ["youtube", youtubeTag],
  ["vimeo", vimeo],
  ["gist", gist],
  ["x", tweet],
  ["tweet", tweet],
  ["twitter", tweet],
]);

/** What the generators' own tags give. Undefined for any other. It takes the arguments that it uses. */
export function templateHtml({ name, args }: TemplateTag, inline: Inline): string | undefined {
  return RENDERERS.get(name)?.(args, inline);
}
