// Posts from before Ghost's present editor are stored as Mobiledoc, which Ghost turns into nodes at their next edit.
import { parseJson } from "@draftwire/shared/text/json";
import * as z from "zod";
import { FORMATS, type LexicalNode, parent } from "./lexical.ts";

/** Its kind (0 for text, 1 for a line break), the markups that it opens, how many it closes, and its text. */
const markerSchema = z.tuple([
  z.number(),
  z.array(z.number()),
  z.number(),
  z.union([z.string(), z.number()]),
]);
type Marker = z.infer<typeof markerSchema>;

const textSection = z.tuple([z.literal(1), z.string(), z.array(markerSchema)], z.unknown());
const listSection = z.tuple([z.literal(3), z.string(), z.array(z.array(markerSchema))], z.unknown());
const cardSection = z.tuple([z.literal(10), z.number()]);

const mobiledocSchema = z.object({
  /** Each is a tag's name, and its attributes' names and values by turns. */
  markups: z.array(z.tuple([z.string(), z.array(z.string()).optional()])),
  cards: z.array(z.tuple([z.string(), z.record(z.string(), z.unknown())])),
  sections: z.array(z.union([textSection, listSection, cardSection])),
});
type Mobiledoc = z.infer<typeof mobiledocSchema>;
type Markup = Mobiledoc["markups"][number];

/** These go out with the newsletter alone, so the post's HTML has no trace of them. */
const EMAIL_CARD = /^email(-cta)?$/;
/** What the present editor calls otherwise. */
const RENAMED: Readonly<Record<string, string>> = {
  p: "paragraph",
  blockquote: "quote",
  b: "strong",
  i: "em",
  code: "codeblock",
  hr: "horizontalrule",
  "card-markdown": "markdown",
};

/** The nodes of a body that its HTML would not give in full. Undefined for any other. */
export function nodesBeyondHtml(mobiledoc: string): LexicalNode[] | undefined {
  const document = mobiledocSchema.safeParse(parseJson(mobiledoc)).data;
  if (!document?.cards.some(([name]) => EMAIL_CARD.test(name))) return undefined;
  return document.sections.flatMap((section) => {
    if (section[0] === 10) return cardOf(document.cards[section[1]]);
    if (section[0] === 3) return listOf(section[1], section[2], document.markups);
    const [, tag, markers] = section;
    const children = inlineNodes(markers, document.markups);
    return /^h\d$/.test(tag) ? parent("heading", children, { tag }) : parent(RENAMED[tag] ?? tag, children);
  });
}

function cardOf(card: Mobiledoc["cards"][number] | undefined): LexicalNode[] {
  if (!card) return [];
  const [name, { type: embedType, ...payload }] = card;
  return [{ type: RENAMED[name] ?? name, ...payload, ...(name === "embed" && { embedType }) }];
}

function listOf(tag: string, items: readonly Marker[][], markups: readonly Markup[]): LexicalNode {
  const children = items.map((item, index) =>
    parent("listitem", inlineNodes(item, markups), { value: index + 1 }),
  );
  return parent("list", children, { tag, listType: tag === "ul" ? "bullet" : "number", start: 1 });
}

function inlineNodes(markers: readonly Marker[], markups: readonly Markup[]): LexicalNode[] {
  const nodes: LexicalNode[] = [];
  const open: Markup[] = [];
  /** The children of the link that is open. */
  let linked: LexicalNode[] | undefined;
  for (const [kind, opened, closed, text] of markers) {
    for (const markup of opened.map((index) => markups[index]).filter((each) => each !== undefined)) {
      open.push(markup);
      if (markup[0] !== "a") continue;
      linked = [];
      nodes.push(
        parent("link", linked, { url: attributeOf(markup, "href"), rel: attributeOf(markup, "rel") }),
      );
    }
    (linked ?? nodes).push(kind === 0 ? textNode(String(text), open) : { type: "linebreak", version: 1 });
    if (open.splice(open.length - closed).some(([tag]) => tag === "a")) linked = undefined;
  }
  return nodes;
}

function attributeOf([, attributes = []]: Markup, name: string): string | null {
  const at = attributes.findIndex((each, index) => index % 2 === 0 && each === name);
  return at < 0 ? null : (attributes[at + 1] ?? null);
}

function textNode(text: string, open: readonly Markup[]): LexicalNode {
  const format = open.reduce((bits, [tag]) => bits | (FORMATS[tag] ?? FORMATS[RENAMED[tag] ?? ""] ?? 0), 0);
  return { type: "text", version: 1, text, format, detail: 0, mode: "normal", style: "" };
}
