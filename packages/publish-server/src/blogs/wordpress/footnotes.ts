// WordPress keeps its footnotes' text beside the body, in `meta.footnotes`. A read folds that into the body, and a save
// takes it out again, so whatever compares, merges or restores a body covers the notes too.
import { randomUUID } from "node:crypto";
import { parseJson } from "@draftwire/shared/text/json";
import * as z from "zod";
import { linesOfNotes, NOTE_MARK, NOTES_RULE, noteMark, notesSection } from "../../blog/footnotes.ts";

const notesSchema = z.array(z.object({ id: z.string(), content: z.string().catch("") }));
type Note = z.infer<typeof notesSchema>[number];

/** A body, and the value of `meta.footnotes` that goes with it. */
export interface PartedBody {
  readonly content: string;
  readonly footnotes: string;
}

/** Where WordPress shows the notes. */
const OWN_BLOCK = /<!-- wp:footnotes (?:\{[^<>]*\} )?\/-->/;
/** The group is the note's id. */
const OWN_MARK = /<sup (?=[^<>]*class="fn")[^<>]*><a [^<>]*?href="#([^"]+)"[^<>]*>[^<>]*<\/a><\/sup>/g;
/** The two blocks that stand for `OWN_BLOCK`. The group is the list of notes. */
const FOLDED_BLOCKS = new RegExp(
  `${htmlBlock(NOTES_RULE)}\\s*${htmlBlock('(<section class="footnotes">[^]*?</section>)')}`,
);
/** The editor drops a link that has no text, so a mark in a paragraph is one link with both jobs. */
const ONE_LINK_MARK =
  /<sup class="footnote-ref"><a (?=[^<>]*href="#footnote(\d+)")(?=[^<>]*id="footnote-ref\1((?::\d+)?)")[^<>]*>\[\1\2\]<\/a><\/sup>/g;
const TWO_LINK_MARK =
  /(?<=<sup class="footnote-ref"><a href="#footnote\d+")(>[^<>]*<\/a>)<a class="footnote-anchor"( id="[^"]*")><\/a>/g;
const DELIMITER_OR_MARK =
  /<!-- (?<closes>\/)?wp:(?<name>[\w/-]+) (?:\{[^<>]*\} )?(?<isVoid>\/)?-->|<sup class="footnote-ref"><a href="#footnote(?<number>\d+)">/g;
/** The editor does not look for marks in these, and deletes a note whose mark it does not find. */
const OPAQUE_BLOCK = /^(?:html|shortcode|freeform)$/;
/** A plugin's block, or a shortcode around some text. Either may be a paywall, which would not cover the notes. */
const MAY_HIDE_TEXT = /<!--\s+wp:[\w-]+\/|\[\/[\w-]+\]/;

function htmlBlock(html: string): string {
  return `<!-- wp:html -->\n${html}\n<!-- /wp:html -->`;
}

function notesIn(footnotes: string): Note[] {
  return notesSchema.safeParse(parseJson(footnotes)).data ?? [];
}

/** Of a post as the API gives it. */
export function bodyOf(content: string | undefined, meta: Readonly<Record<string, unknown>>): PartedBody {
  return { content: content ?? "", footnotes: typeof meta.footnotes === "string" ? meta.footnotes : "" };
}

/** Whether readers get notes from beside this body. */
export function hasOwnNotes({ content, footnotes }: PartedBody): boolean {
  return OWN_BLOCK.test(content) && notesIn(footnotes).length > 0;
}

/** Whether it holds notes that no block shows. */
export function hasLeftoverNotes(body: PartedBody): boolean {
  return !hasOwnNotes(body) && notesIn(body.footnotes).length > 0;
}

/** Whether this HTML has a list of notes in it. */
export function hasNotesInside(html: string): boolean {
  return FOLDED_BLOCKS.test(html);
}

/** The same text with nothing kept beside it, which the API would give to visitors who lack a password. */
export function withNotesMovedIn(body: PartedBody): PartedBody {
  return { content: withNotesAsHtml(withNotesInside(body)), footnotes: "" };
}

/** The body with its notes in it, as a draft's are rendered. */
export function withNotesInside(body: PartedBody): string {
  const content = body.content.replace(ONE_LINK_MARK, (_mark, number: string, repeat: string) =>
    noteMark(Number(number)).replace(/(?=\]<\/a>|"><\/a>)/g, repeat),
  );
  if (!hasOwnNotes(body)) return content;
  const notes = notesIn(body.footnotes);
  const section = notesSection(notes.map((note) => note.content));
  let last = -1;
  return content
    .replace(OWN_MARK, (mark, id: string) => {
      // A mark that was copied in the editor has a copy of its note, under the same id.
      const next = notes.findIndex((note, index) => note.id === id && index > last);
      const index = next >= 0 ? next : notes.findIndex((note) => note.id === id);
      last = Math.max(last, index);
      return index < 0 ? mark : noteMark(index + 1);
    })
    .replace(OWN_BLOCK, () => `${htmlBlock(NOTES_RULE)}\n\n${htmlBlock(section)}`);
}

/** For a site or a post on which the notes stay in the body. */
export function withNotesAsHtml(html: string): string {
  return html.replace(TWO_LINK_MARK, "$2$1");
}

/** The body with WordPress's own footnotes. Undefined if it has none, or they would lose or disclose something. */
export function withOwnNotes(html: string, present: PartedBody): PartedBody | undefined {
  const [, section = ""] = FOLDED_BLOCKS.exec(html) ?? [];
  const lines = linesOfNotes(section);
  if (!lines?.length || marksSeenByEditor(html).join() !== lines.map((_, index) => index + 1).join())
    return undefined;
  const wasSoBefore = hasOwnNotes(present) && MAY_HIDE_TEXT.test(present.content);
  if (MAY_HIDE_TEXT.test(html) && !wasSoBefore) return undefined;

  const notes = withIds(lines, notesIn(present.footnotes));
  const block = OWN_BLOCK.exec(present.content)?.[0] ?? "<!-- wp:footnotes /-->";
  const content = html
    .replace(FOLDED_BLOCKS, () => block)
    .replace(NOTE_MARK, (_mark, number: string) => {
      const id = notes[Number(number) - 1]?.id;
      return `<sup data-fn="${id}" class="fn"><a href="#${id}" id="${id}-link">${number}</a></sup>`;
    });
  return { content, footnotes: JSON.stringify(notes.map(({ id, content }) => ({ content, id }))) };
}

/** The numbers of the body's marks, with 0 for each that the editor would not find. */
function marksSeenByEditor(html: string): number[] {
  const open: string[] = [];
  const numbers: number[] = [];
  for (const { groups: { closes, name, isVoid, number } = {} } of html.matchAll(DELIMITER_OR_MARK)) {
    if (closes) open.pop();
    else if (name && !isVoid) open.push(name);
    else if (number) numbers.push(OPAQUE_BLOCK.test(open.at(-1) ?? "freeform") ? 0 : Number(number));
  }
  return numbers;
}

/** A note keeps its id, so that links to it hold. One that was reworded is known by its place. */
function withIds(lines: readonly string[], present: readonly Note[]): Note[] {
  const free = new Set(present.filter(({ id }) => /^[\w-]+$/.test(id)));
  const take = (note: Note | undefined): string | undefined =>
    note && free.delete(note) ? note.id : undefined;
  const unchanged = lines.map((line) => take([...free].find(({ content }) => content === line)));
  return lines.map((content, index) => ({
    content,
    id: unchanged[index] ?? take(present[index]) ?? randomUUID(),
  }));
}
