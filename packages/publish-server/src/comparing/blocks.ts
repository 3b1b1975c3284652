import { Parser } from "htmlparser2";

/** The styles `value`, `address` and `object` (an image, a video, an embed) are compared whole, and the rest word by word. */
export interface Span {
  readonly text: string;
  /** Such as `strong link`. */
  readonly style: string;
}

/** A paragraph, heading, list item or table row, or one line of code. How it was wrapped is forgotten. */
export interface Block {
  readonly kind: "text" | "heading" | "item" | "quote" | "code";
  readonly spans: readonly Span[];
  /** Equal for blocks that a reader could not tell apart. */
  readonly key: string;
}

const KINDS: ReadonlyMap<string, Block["kind"]> = new Map([
  ...["pre", "script", "style"].map((name) => [name, "code"] as const),
  ...["h1", "h2", "h3", "h4", "h5", "h6"].map((name) => [name, "heading"] as const),
  ["li", "item"],
  ["blockquote", "quote"],
  ...["ul", "ol", "tr"].map((name) => [name, "text"] as const),
]);
const OTHER_BLOCKS = /^(?:p|div|section|aside|figure|figcaption|details|summary|caption|d[td]|hr)$/;
const STYLES: ReadonlyMap<string, string> = new Map(
  Object.entries({ b: "strong", strong: "strong", i: "em", em: "em", a: "link", code: "code", math: "code" }),
);
const OBJECTS: ReadonlyMap<string, string> = new Map(
  Object.entries({ img: "Image", video: "Video", audio: "Audio", source: "File", iframe: "Embed" }),
);
/** Chinese and Japanese have no spaces, so a line break between their characters is none. */
const BREAK_IN_CJK =
  /(?<=[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef])\r?\n(?=[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef])/g;

function blockOf(kind: Block["kind"], given: readonly Span[], shape: string = ""): Block[] {
  const spans: Span[] = [];
  for (const { text, style } of given) {
    const flat = text.replace(BREAK_IN_CJK, "").replace(/[ \t\r\n]+/g, " ");
    const kept = (spans.at(-1)?.text ?? " ").endsWith(" ") ? flat.replace(/^ /, "") : flat;
    if (kept) spans.push({ text: kept, style });
  }
  const last = spans.pop();
  if (last?.text.trim()) spans.push({ ...last, text: last.text.trimEnd() });
  const key = shape + spans.map(({ text, style }) => (style ? `\0${style}\0${text}\0` : text)).join("");
  return spans.length > 0 ? [{ kind, spans, key }] : [];
}

export function plainBlocks(text: string): Block[] {
  return text.split("\n").flatMap((line) => blockOf("text", [{ text: line, style: "" }]));
}

export function valueBlocks(text: string): Block[] {
  return blockOf("text", [{ text, style: "value" }]);
}

export function codeBlocks(text: string): Block[] {
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  return lines.map((line) => ({ kind: "code", spans: [{ text: line, style: "" }], key: `code ${line}` }));
}

/** The source as it was typed, for where there is no HTML of it. */
export function markdownBlocks(markdown: string): Block[] {
  const parts = markdown.replaceAll("\r\n", "\n").split(/^( *(?:```|~~~).*\n[\s\S]*?^ *(?:```|~~~)+$)/m);
  return parts.flatMap((part, index) =>
    index % 2 === 1
      ? codeBlocks(part)
      : part
          .replace(/^(?:> ?)+/gm, "")
          .split(/\n(?= *(?:\n|[-*+] |\d+[.)] |\||#+ ))/)
          .flatMap((text) => blockOf(/^\s*#+ /.test(text) ? "heading" : "text", [{ text, style: "" }])),
  );
}

/** What a reader would see, and where its links and images lead. */
export function htmlBlocks(html: string): Block[] {
  const blocks: Block[][] = [];
  const open: {
    name: string;
    href: string | undefined;
    shape: string;
    kind: Block["kind"];
    style: string;
  }[] = [];
  let spans: Span[] = [];
  let formulaStart = 0;
  const flushAt = (name: string): void => {
    const { kind = "text", shape = "" } = open.at(-1) ?? {};
    if (spans.length === 0 || !(KINDS.has(name) || (kind !== "code" && OTHER_BLOCKS.test(name)))) return;
    blocks.push(
      kind === "code" ? codeBlocks(spans.map(({ text }) => text).join("")) : blockOf(kind, spans, shape),
    );
    spans = [];
  };
  const addAddress = (address: string | undefined): void => {
    if (address && !address.startsWith("#") && address !== spans.at(-1)?.text)
      spans.push({ text: address, style: "address" });
  };
  new Parser({
    onopentag(name, { href, src, alt, title }) {
      flushAt(name);
      const { kind = "text", shape = "", style = "" } = open.at(-1) ?? {};
      const own = STYLES.get(name);
      open.push({
        name,
        href,
        kind: KINDS.get(name) ?? kind,
        shape: KINDS.has(name) ? `${shape.slice(-40)}<${name}>` : shape,
        style: own && !style.includes(own) ? `${style} ${own}`.trim() : style,
      });
      if (name === "br") spans.push({ text: "\n", style: "" });
      if (/^t[dh]$/.test(name) && spans.some(({ text }) => text.trim()))
        spans.push({ text: " | ", style: "" });
      if (name === "math") formulaStart = spans.length;
      // A formula's TeX says more than its symbols in a row.
      if (name === "annotation") spans = spans.slice(0, formulaStart);
      const object = OBJECTS.get(name);
      if (object) spans.push({ text: alt || title ? `${object}: ${alt || title}` : object, style: "object" });
      addAddress(src);
    },
    ontext(text) {
      const style = open.at(-1)?.style ?? "";
      const last = spans.at(-1);
      // Entities arrive as texts of their own.
      if (last?.style === style) spans[spans.length - 1] = { text: last.text + text, style };
      else spans.push({ text, style });
    },
    onclosetag(name) {
      flushAt(name);
      addAddress(open.pop()?.href);
    },
  }).end(html);
  flushAt("p");
  return blocks.flat();
}
