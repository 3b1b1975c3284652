// Checks that all of a draft's body is in the article, or named by one of its findings. It compares the typed text with
// the stored HTML, and shares no code with the renderer, so that a fault there cannot hide here.
import path from "node:path";
import { unescape as decodeEscapes } from "node:querystring";
import { decodeHTML } from "entities/decode";
import type { Article } from "../../src/render/article.ts";

export interface Leftover {
  /** A `word` or a `file` is missing from the post. A `tag` or a relative `address` is in it, as typed. */
  readonly kind: "word" | "file" | "tag" | "address";
  readonly text: string;
  /** The lines of the draft's file on which it may be. */
  readonly lines: readonly number[];
}

interface TypedBody {
  readonly body: string;
  readonly bodyLine: number;
}

type Stored = Pick<Article, "html" | "media" | "findings">;

const WORD = /[\p{L}\p{N}]+/gu;
const CODE =
  /^[ \t>]*(`{3,}|~{3,})[^`\n]*\n([\s\S]*?)^[ \t>]*\1|(?<!`)(`{1,2})(?!`)((?:.|\n(?!\n))+?)\3(?!`)/gm;
const TEMPLATE_TAG = /\{\{[\s\S]{1,2000}?\}\}|\{%[\s\S]{1,2000}?%\}/g;
const MEDIA_FILE = /\.(?:a?png|jpe?g|gif|webp|avif|svg|mp4|mov|webm|mp3|m4a|wav|ogg|flac|pdf|vtt)$/i;

/** Private, so rightly absent. */
const COMMENTS = [
  /<!--[\s\S]*?-->/g,
  /%%[\s\S]*?%%/g,
  /\{\{? ?\/\*[\s\S]*?\*\/ ?\}\}?/g,
  /\{#\s[\s\S]*?#\}/g,
  /\{>>[\s\S]*?<<\}/g,
  /\{% comment %\}[\s\S]*?\{% endcomment %\}/g,
  /\{\{[<%] comment [>%]\}\}[\s\S]*?\{\{[<%] \/comment [>%]\}\}/g,
  /^\[[^\]\n]+\]: *(?:#|<>)(?: .*)?$/gm,
];

/** Each captures a path on this computer or this site, which the post spells in its own way. */
const LOCAL_ADDRESSES = [
  /\]\(\s*<(?![a-z]+:)([^<>\n]+)>/g,
  /\]\(\s*(?![a-z]+:|[#<{])((?:[^\s()]|\([^\s()]*\))+)/g,
  /^ {0,3}\[(?!\^)[^\]\n]+\]:\s+(?![a-z]+:|[#<{])(\S+)/gm,
  /\b(?:src|href|poster)=["'](?![a-z]+:|[#{])([^"'\n]+)/g,
  /\burl\((?![a-z]+:)([^()\n]+)/g,
  /!\[\[([^\]|#\n]+)/g,
  /\[\[([^\]|\n]+)\\?\|/g,
  /\[\[([^\]|#\n]+\/)/g,
  /\{(?:\{[<%] *(?:rel)?ref|% *(?:post_url|post_link|link|asset_\w+))\s+"?([^\s"]+)/g,
];

/** Words that are marks, and that no reader is meant to see. */
const MARKS = {
  "the name of a closing tag": /<\/[\w.-]+>/g,
  "the label by which a link, a footnote or an abbreviation is found":
    /(?<=\])\[[^[\]]+\]|\[\^[^\]\s]+\]|^[ \t>]*\*?\[[^\]]+\]:/gm,
  "the number of a list item, and a task's box": /^[ \t>*-]*\d+[.)](?=\s)|(?<=[-*+.] )\[x\]/gim,
  "an emoji's code": /(?<![a-z\d]):[\w+-]+:(?![a-z\d])/g,
  "the place for a table of contents":
    /^\[+_?toc_?\]+$|(?:^[*-] toc\n)?\{:toc\}|<TOCInline(?: toc=\{toc\})?/gim,
  "the import of a package in MDX": /^import .* from ["'][^./].*$/gm,
  "the name of a formula's fence": /(?<=^```)math$/gm,
  "the address of a YouTube page, for which the post has the player's":
    /(?<=!\[.*\]\()https:\/\/(?:www\.youtube\.com\/watch\?v=|youtu\.be\/)/g,
  "the key of a callout's option or a tab's label": /(?<=^(?::::|<TabItem).*)\b\w+=/gm,
};

/** In a template tag: its name, the keys of its arguments, and values that only switch something. */
const TAG_MARKS =
  /^\{[{%][<%-]?\s*(?:param +"?[\w.]+|\/?[\w./-]+)|[\w-]+\s*=|\blang:|\b(?:true|false|playlist|(?:relative|absolute)_url)\b/g;

/** Only these kinds say that something on their line is not in the post. Any other has to name it. */
const SAYS_ABSENT = /^(?:leftOut|removed|comment|unlinked|embeddedNote)$/;
/** These say that a file on their line was not copied. */
const SAYS_NOT_COPIED = /^(?:missingFile|siteFile|ambiguous|badFile|noMedia|unresolved|raw)$/;
/** What a finding on its first line covers whole: a script, a footnote, a link definition, MDX's code. */
const SEVERAL_LINES =
  /^(?:.*<script[\s\S]*?<\/script>|\[\^.*(?:\n+ {4}.*|\n(?!\[).+)*|\[.*\]:\s*\S+|(?:im|ex)port .*(?:\n.+)*)/;

function blank(text: string): string {
  return text.replace(/[^\n]/g, " ");
}

function percentDecode(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (escapes) => decodeEscapes(escapes));
}

function wordsOf(text: string): string[] {
  const decoded = percentDecode(decodeHTML(decodeHTML(text)));
  return decoded.normalize("NFC").toLowerCase().match(WORD) ?? [];
}

/** The body, split into what has to be in the post as words, and its local files. Offsets stay as they are. */
function demandsOf(body: string): { text: string; files: { name: string; offset: number }[] } {
  const outsideCode = (text: string) =>
    text.replace(CODE, (all, _fence, block, _ticks, span) => {
      const sample = block ?? span;
      const at = all.lastIndexOf(sample);
      return all.slice(0, at) + blank(sample) + all.slice(at + sample.length);
    });
  let prose = outsideCode(body);
  const characters = body.split("");
  const ignore = (start: number, length: number) => {
    for (let at = start; at < start + length; at++) if (characters[at] !== "\n") characters[at] = " ";
  };
  for (const pattern of COMMENTS) {
    prose = prose.replace(pattern, (comment, offset) => {
      ignore(offset, comment.length);
      return blank(comment);
    });
  }
  const files = [];
  for (const pattern of LOCAL_ADDRESSES) {
    for (const { 0: all, 1: address, index } of prose.matchAll(pattern)) {
      const offset = index + all.lastIndexOf(address);
      const name = path.posix.basename(percentDecode(address).replace(/[?#].*/, ""));
      ignore(offset, address.length);
      if (MEDIA_FILE.test(name) && !address.startsWith("/")) files.push({ name, offset });
    }
  }
  for (const pattern of Object.values(MARKS)) {
    for (const { 0: mark, index } of prose.matchAll(pattern)) ignore(index, mark.length);
  }
  for (const { 0: tag, index } of prose.matchAll(TEMPLATE_TAG)) {
    for (const mark of tag.matchAll(TAG_MARKS)) ignore(index + mark.index, mark[0].length);
  }
  // Generators take these out of code samples too.
  for (const { 0: mark, index } of body.matchAll(/\{%-? *(?:end)?raw *-?%\}/g)) ignore(index, mark.length);
  return { text: characters.join(""), files };
}

function coveredLines({ body, bodyLine }: TypedBody, { findings }: Stored): Set<number> {
  const lines = body.split("\n");
  const covered = new Set<number>();
  for (const { kind, line } of findings) {
    if (!SAYS_ABSENT.test(kind) || typeof line !== "number") continue;
    const whole = SEVERAL_LINES.exec(lines.slice(line - bodyLine).join("\n"))?.[0] ?? "";
    for (const index of whole.split("\n").keys()) covered.add(line + index);
  }
  return covered;
}

/** A word that is typed three times has to be stored or named three times. */
function missingWords(text: string, firstLine: number, stored: Stored, covered: Set<number>): Leftover[] {
  const supply = new Map<string, number>();
  const subjects = stored.findings.filter(({ kind }) => kind === "unknownTag").map(({ subject }) => subject);
  for (const word of wordsOf([stored.html, ...subjects].join(" ")))
    supply.set(word, (supply.get(word) ?? 0) + 1);
  const demand = new Map<string, number[]>();
  const definitions = new Set<string>();
  for (const [index, line] of text.split("\n").entries()) {
    if (covered.has(firstLine + index)) continue;
    // A link's definition that is typed twice is needed once.
    const isDefinition = /^ +https?:\S+ *$/.test(line);
    if (isDefinition && definitions.has(line)) continue;
    if (isDefinition) definitions.add(line);
    for (const word of wordsOf(line)) demand.set(word, [...(demand.get(word) ?? []), firstLine + index]);
  }
  return [...demand]
    .filter(([word, lines]) => lines.length > (supply.get(word) ?? 0))
    .map(([word, lines]) => ({ kind: "word", text: word, lines }));
}

/** Template tags and containers that readers would see, and addresses that lead nowhere on the blog. */
function typedLeftovers({ body }: TypedBody, { html, findings }: Stored): Leftover[] {
  const shown = html.replace(/<(pre|code|math|style)\b[\s\S]*?<\/\1>/g, "");
  const isNamed = (text: string) => findings.some(({ subject }) => subject.includes(text.slice(0, 40)));
  const meantAsTyped = (body.match(/\{% raw %\}[\s\S]*?\{% endraw %\}|\{\{[<%]\/\*.*/g) ?? []).join();
  const leftovers: Leftover[] = [];
  for (const [tag, name] of decodeHTML(shown).matchAll(
    /(?:\{\{[<%]?|\{%(?!\d)|(?<=^|<p>):::) *([\w./-]*)/gm,
  )) {
    const opener = name.replace(/^(?:\/|end)/, "");
    if (!isNamed(opener || tag.slice(0, 2)) && !meantAsTyped.includes(name || tag))
      leftovers.push({ kind: "tag", text: tag, lines: [] });
  }
  for (const [, address] of shown.matchAll(
    /<[^<>]* (?:src|href|poster)="(?![\w+-]+:|[/#?"]|%7B|\{)([^"]+)/g,
  )) {
    if (!isNamed(percentDecode(decodeHTML(address))))
      leftovers.push({ kind: "address", text: address, lines: [] });
  }
  return leftovers;
}

/** What a reader of the plan would not know about. It takes the local files to differ, since equal ones are copied once. */
export function leftoversOf(draft: TypedBody, stored: Stored): Leftover[] {
  const { text, files } = demandsOf(draft.body);
  const covered = coveredLines(draft, stored);
  const copied = new Set(stored.media.map(({ source }) => path.basename(source)));
  const missingFiles = files.flatMap(({ name, offset }): Leftover | [] => {
    const line = draft.bodyLine + draft.body.slice(0, offset).split("\n").length - 1;
    const isNamed = stored.findings.some(
      (finding) =>
        finding.subject.includes(name) || (finding.line === line && SAYS_NOT_COPIED.test(finding.kind)),
    );
    return copied.has(name) || covered.has(line) || isNamed
      ? []
      : { kind: "file", text: name, lines: [line] };
  });
  return [
    ...missingWords(text, draft.bodyLine, stored, covered),
    ...missingFiles,
    ...typedLeftovers(draft, stored),
  ];
}
