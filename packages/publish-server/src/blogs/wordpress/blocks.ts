import { compact } from "es-toolkit";
import { linesOfNotes, NOTES_SECTION, notesSection } from "../../blog/footnotes.ts";
import {
  attribute,
  codeOf,
  commentJson,
  delimitedBlocks,
  descendants,
  type Element,
  embedOf,
  escaped,
  every,
  htmlOf,
  isBlank,
  isElement,
  isOnly,
  itemsOf,
  type Node,
  parse,
  pictureOf,
  sole,
  splitBlocks,
  tag,
  textOf,
  withoutFalseMarkers,
} from "../site/html.ts";

const DELIMITER = /<!--\s+(?<closes>\/)?wp:[a-z][\w/-]*\s+(?:\{[^<>]*\}\s+)?(?<isVoid>\/)?-->/g;
const LOOKALIKE = /<!--(?=\s*\/?wp:)/g;
/** What the editor keeps inside a line of text. */
const INLINE =
  /^(a|abbr|b|bdi|bdo|br|cite|code|del|em|i|img|ins|kbd|mark|q|s|samp|small|span|strong|su[bp]|time|u|var)$/;
const CODE = /^(pre|code|kbd|samp|tt)$/;
const ALIGNMENT_CLASS = /^align(?:left|center|right|wide|full)$/;
const SHORTCODE = /^\[([a-z][\w-]*)(?:\s[^\]]*)?\](?:.*\[\/\1\])?$/s;
/** In code too, WordPress runs shortcodes, embeds an address that has a line to itself, and respells its name. */
const FILTERED_IN_CODE = /\[|(?<=^[ \t]{0,200}https?):|(?<=Word)p(?=ress)/gm;
/** A noncharacter. It stands for the `&#` of a character that has to stay escaped. */
const ESCAPE = "\ufdd0";

/** The blocks that not every WordPress has. */
export interface Offer {
  readonly hasDetails?: boolean;
}

/** HTML in the editor's own markup. What is in blocks already stays as it is. */
export function toBlocks(typed: string, offer: Offer = {}): string {
  const html = withoutFalseMarkers(typed, DELIMITER, LOOKALIKE);
  const parts: string[] = [];
  let done = 0;
  for (const { start, end } of delimitedBlocks(html, DELIMITER)) {
    parts.push(convert(html.slice(done, start), offer), html.slice(start, end));
    done = end;
  }
  return [...parts, convert(html.slice(done), offer)].filter(Boolean).join("\n\n");
}

function convert(html: string, offer: Offer): string {
  // Half a block would swallow those after it.
  const nodes = parse(html.replace(DELIMITER, "").replace(/&(#0*91|#x0*5b|lsqb|lbrack);/gi, `${ESCAPE}091;`));
  for (const node of descendants(nodes)) {
    if (!isElement(node) || !CODE.test(node.tagName)) continue;
    for (const text of descendants(node.childNodes)) {
      if (!("value" in text)) continue;
      text.value = text.value.replace(
        FILTERED_IN_CODE,
        (sign) => `${ESCAPE}${String(sign.charCodeAt(0)).padStart(3, "0")};`,
      );
    }
  }
  return withoutFalseMarkers(blocksOf(nodes, offer).replaceAll(ESCAPE, "&#"), DELIMITER, LOOKALIKE);
}

function blocksOf(nodes: readonly Node[], offer: Offer): string {
  return splitBlocks(nodes)
    .map((run) => blockOf(run, offer))
    .join("\n\n");
}

function blockOf(run: readonly Node[], offer: Offer): string {
  const node = sole(run);
  const native = node && nativeBlock(node, offer);
  if (native !== undefined && hasAllText(native, run)) return native;
  return block("html", {}, withUnwrappedNotes(fitted(run).trim()));
}

/** Whatever a converter has no place for is missed here, such as the text inside a video. */
function hasAllText(converted: string, nodes: readonly Node[]): boolean {
  const lettersOf = (some: readonly Node[]): string => [...textOf(some).replace(/\s+/g, "")].sort().join("");
  return lettersOf(parse(converted)) === lettersOf(nodes);
}

/** The list of footnotes may become WordPress's own, whose editor would show its line breaks. */
function withUnwrappedNotes(html: string): string {
  const notes = html.startsWith(NOTES_SECTION) ? linesOfNotes(html) : undefined;
  return notes ? notesSection(notes.map(unwrapped)) : html;
}

function block(name: string, attributes: Record<string, unknown>, content: string): string {
  const json = commentJson(attributes);
  return `<!-- wp:${name} ${json === "{}" ? "" : `${json} `}-->\n${content}\n<!-- /wp:${name} -->`;
}

/** Undefined where a block of the editor's would lose something. */
function nativeBlock(node: Node, offer: Offer): string | undefined {
  if ("data" in node) return node.data.trim() === "more" ? block("more", {}, "<!--more-->") : undefined;
  if (!isElement(node)) return undefined;
  const { tagName: name, childNodes } = node;
  if (name === "ul" || name === "ol") return list(node);
  if (name === "pre") return code(node);
  if (/^h\d$/.test(name)) return heading(node);
  if (name === "img") return image([node]);
  if (name === "video" || name === "audio") return player(node);
  if (isOnly(node, "figure", "class"))
    return image(childNodes, attribute(node, "class")?.match(/\S+/g) ?? []);
  const className = /^callout[\w -]*$/.exec(attribute(node, "class") ?? "")?.[0];
  if (name === "details") return offer.hasDetails ? details(node, className, offer) : undefined;
  if (node.attrs.length > (className ? 1 : 0)) return undefined;
  if (name === "blockquote") {
    const opening = tag(name, { class: `wp-block-quote ${className ?? ""}`.trim() });
    return block("quote", { className }, `${opening}${blocksOf(childNodes, offer)}</blockquote>`);
  }
  if (className) return name === "p" ? paragraph(childNodes, className) : undefined;
  if (name === "p")
    return embed(node) ?? image(childNodes) ?? player(sole(childNodes)) ?? paragraph(childNodes);
  if (name === "table") return table(node);
  return name === "hr"
    ? block("separator", {}, '<hr class="wp-block-separator has-alpha-channel-opacity">')
    : undefined;
}

/** Themes keep only the images of image blocks inside the column. */
function fitted(nodes: readonly Node[]): string {
  for (const node of descendants(nodes)) {
    if (isElement(node) && node.tagName === "img" && attribute(node, "style") === undefined)
      node.attrs.push({ name: "style", value: "max-width:100%;height:auto" });
  }
  return htmlOf(nodes);
}

/** Without its line breaks, which the editor would show. */
function line(nodes: readonly Node[]): string | undefined {
  // The editor drops an empty element. A save takes the one in a footnote's mark away.
  const mayBeEmpty = (node: Element): boolean =>
    /^(br|img)$/.test(node.tagName) || attribute(node, "class") === "footnote-anchor";
  const isKept = (node: Node): boolean =>
    isElement(node)
      ? INLINE.test(node.tagName) && (node.childNodes.length > 0 || mayBeEmpty(node))
      : "value" in node;
  return [...descendants(nodes)].every(isKept) ? unwrapped(fitted(nodes)) : undefined;
}

function unwrapped(html: string): string {
  return html
    .replaceAll("<br>\n", "<br>")
    .replaceAll("\n", " ")
    .replace(/^ +|(?<! ) +$/g, "");
}

function paragraph(childNodes: readonly Node[], className?: string): string | undefined {
  if (SHORTCODE.test(htmlOf(childNodes))) return block("shortcode", {}, htmlOf(childNodes));
  const text = line(childNodes);
  return text && block("paragraph", { className }, `${tag("p", { class: className })}${text}</p>`);
}

function details(node: Element, className: string | undefined, offer: Offer): string | undefined {
  const isPlain = isOnly(node, "details", "open", ...(className ? ["class"] : []));
  const summary = node.childNodes.find((child) => !isBlank(child));
  if (!isPlain || !isOnly(summary, "summary", ...(className ? ["class"] : []))) return undefined;
  const title = line(summary.childNodes);
  if (!title) return undefined;
  // Its text need not be in a paragraph.
  const blocks = splitBlocks(node.childNodes.filter((child) => child !== summary)).map(
    (run) => paragraph(run) ?? blockOf(run, offer),
  );
  const showContent = attribute(node, "open") !== undefined || undefined;
  const classes = `wp-block-details ${className ?? ""}`.trim();
  const opening = tag("details", { class: classes, open: showContent && "" });
  return block(
    "details",
    { showContent, className },
    `${opening}<summary>${title}</summary>${blocks.join("\n\n")}</details>`,
  );
}

function heading(node: Element): string | undefined {
  const name = node.tagName;
  const text = isOnly(node, name, "id") ? line(node.childNodes) : undefined;
  const level = name === "h2" ? undefined : Number(name[1]);
  return (
    text &&
    block("heading", { level }, `${tag(name, { id: attribute(node, "id") || undefined })}${text}</${name}>`)
  );
}

function code(node: Element): string | undefined {
  const sample = codeOf(node);
  if (!sample) return undefined;
  const className = sample.language ? `language-${sample.language}` : undefined;
  const pre = tag("pre", { class: `wp-block-code ${className ?? ""}`.trim() });
  return block(
    "code",
    { className },
    `${pre}<code>${escaped(textOf([sample.code]).replace(/\n$/, ""))}</code></pre>`,
  );
}

function list(node: Node): string | undefined {
  const items = itemsOf(node);
  const blocks = every(items ?? [], (item) => {
    const [text, below] = [line(item.line), item.below ? list(item.below) : ""];
    return text === undefined || below === undefined
      ? undefined
      : block("list-item", {}, `<li>${text}${below}</li>`);
  });
  if (!blocks?.length || !isElement(node)) return undefined;
  const [name, first] = [node.tagName, attribute(node, "start")];
  const start = first === undefined ? undefined : Number.parseInt(first, 10) || 0;
  return block(
    "list",
    { ordered: name === "ol" || undefined, start },
    `${tag(name, { start })}${blocks.join("\n\n")}</${name}>`,
  );
}

function table({ childNodes }: Element): string | undefined {
  const within = (
    nodes: readonly Node[],
    convert: (node: Element) => string | undefined,
  ): string | undefined =>
    every(
      nodes.filter((node) => !isBlank(node)),
      (node) => (isElement(node) ? convert(node) : undefined),
    )?.join("");
  const wrap = (open: string, inner: string | undefined, { tagName }: Element): string | undefined =>
    inner === undefined ? undefined : `${open}${inner}</${tagName}>`;
  const cell = (node: Element): string | undefined => {
    const style = attribute(node, "align") ?? attribute(node, "style") ?? "";
    const [isKnown, align] = /^$|^(?:text-align: ?)?(left|center|right);?$/.exec(style) ?? [];
    if (isKnown === undefined || !isOnly(node, node.tagName, "style", "align")) return undefined;
    const open = tag(node.tagName, { class: align && `has-text-align-${align}`, "data-align": align });
    return wrap(open, line(node.childNodes), node);
  };
  const row = (node: Element): string | undefined =>
    isOnly(node, "tr") ? wrap("<tr>", within(node.childNodes, cell) || undefined, node) : undefined;
  const section = (node: Element): string | undefined =>
    node.attrs.length === 0
      ? wrap(`<${node.tagName}>`, within(node.childNodes, row) || undefined, node)
      : undefined;
  const order = childNodes.flatMap((node) => (isBlank(node) ? [] : node.nodeName)).join(" ");
  const sections = /^(thead|(thead )?tbody( tfoot)?)$/.test(order) ? within(childNodes, section) : undefined;
  return (
    sections &&
    block(
      "table",
      { hasFixedLayout: false },
      `<figure class="wp-block-table"><table>${sections}</table></figure>`,
    )
  );
}

/** `classes` are those of the figure around it. */
function image(nodes: readonly Node[], classes: readonly string[] = []): string | undefined {
  const alignment = classes.find((name) => ALIGNMENT_CLASS.test(name));
  const styles = classes.filter((name) => name.startsWith("is-style-"));
  const kept = compact(["wp-block-image", alignment, ...styles]);
  if (!classes.every((name) => kept.includes(name))) return undefined;
  const picture = pictureOf(nodes);
  const caption = picture && line(picture.caption);
  if (!picture || caption === undefined) return undefined;
  const { src, alt, title, width, href } = picture;
  const img = tag("img", { src, alt, width, title: title || undefined });
  const parts = [
    tag("figure", { class: [...kept, ...(width ? ["is-resized"] : [])].join(" ") }),
    href ? `${tag("a", { href })}${img}</a>` : img,
    caption && `<figcaption class="wp-element-caption">${caption}</figcaption>`,
  ];
  return block(
    "image",
    {
      width,
      linkDestination: href ? "custom" : undefined,
      align: alignment?.slice("align".length),
      className: styles.join(" ") || undefined,
    },
    `${parts.join("")}</figure>`,
  );
}

function player(node: Node | undefined): string | undefined {
  const name = node?.nodeName === "audio" ? "audio" : "video";
  if (!isOnly(node, name, "src", "controls", "preload", ...(name === "video" ? ["poster"] : [])))
    return undefined;
  const [src, poster] = [attribute(node, "src"), attribute(node, "poster") || undefined];
  if (!src || attribute(node, "controls") === undefined || node.childNodes.some(isElement)) return undefined;
  return block(
    name,
    {},
    `<figure class="wp-block-${name}">${tag(name, { controls: "", poster, src })}</${name}></figure>`,
  );
}

function embed(node: Element): string | undefined {
  const url = embedOf(node);
  if (url === undefined) return undefined;
  // These classes make a player as wide as the column.
  const className = /youtu|vimeo|dailymotion|ted\.com/.test(new URL(url).host)
    ? "wp-embed-aspect-16-9 wp-has-aspect-ratio"
    : undefined;
  const figure = tag("figure", { class: `wp-block-embed ${className ?? ""}`.trim() });
  return block(
    "embed",
    { url, className },
    `${figure}<div class="wp-block-embed__wrapper">\n${escaped(url)}\n</div></figure>`,
  );
}
