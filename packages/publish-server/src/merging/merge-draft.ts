// Takes the edits that were made on the blog into a draft's file. Every other byte of it stays.
import type { Dialect } from "@draftwire/shared/drafts/markdown/dialect";
import { EditableText, type Splice } from "@draftwire/shared/text/editable-text";
import { diffLines } from "diff";
import type { BodyFormat } from "../blog/body-format.ts";
import type { FieldName } from "../blog/fields.ts";
import { parted } from "../pulling/header.ts";
import { ownMarkdown } from "../pulling/pieces.ts";
import type { LinkedBody } from "../render/renderer.ts";
import { htmlMedium } from "./html-medium.ts";
import { markdownMedium } from "./markdown-medium.ts";
import { type BodyVersions, type MergedBody, mergeBody } from "./merge-body.ts";
import { type HeaderSides, mergeHeader } from "./merge-header.ts";

export interface Sides extends HeaderSides {
  /** True where the writer has not changed the body since the post was as `left`. */
  readonly isUntouched: boolean;
}

export interface MergeSetting {
  readonly format: BodyFormat;
  readonly dialect: Dialect;
  /** Of the post's address, where it is known. */
  readonly origin: string | undefined;
  read(body: string): Promise<LinkedBody>;
}

export interface MergedDraft {
  /** The file, with both sides of each conflict. */
  readonly text: string;
  /** The file with the blog's side of each conflict in the body, and no marks. */
  readonly settled: string;
  /** The fields that both sides changed in the header. */
  readonly disputed: readonly FieldName[];
  /** True where the blog stores markdown and HTML, and its HTML had edits that its markdown lacks. */
  readonly isHtmlAhead: boolean;
}

/** A site's renderer may curl quotation marks and join hyphens and dots. */
const TYPOGRAPHY: readonly (readonly [RegExp, string])[] = [
  [/[‘’]|&[lr]squo;|&#821[67];/g, "'"],
  [/[“”]|&[lr]dquo;|&#822[01];/g, "&quot;"],
  [/…|&hellip;/g, "..."],
  [/[–—]|&[nm]dash;|(?<![!-])---?(?![->])/g, "--"],
];

export async function mergeDraft(sides: Sides, setting: MergeSetting): Promise<MergedDraft> {
  const file = new EditableText(sides.draft.text);
  const disputes = mergeHeader(file, sides);
  const [header, rest] = parted(file.source);
  const start = header.length + (/^\s*\n/.exec(rest)?.[0].length ?? 0);
  const body = await mergeBodies(file.source.slice(start), sides, setting);
  return {
    text: withBody(file.raw, start, [...disputes.map(({ line }) => line), body.text].join("\n\n")),
    settled: withBody(file.raw, start, body.settled),
    disputed: disputes.map(({ field }) => field),
    isHtmlAhead: body.isHtmlAhead,
  };
}

/** The markdown's edits come first, where the blog stores that. Then come those that only its HTML has. */
async function mergeBodies(
  draft: string,
  { left, post, isUntouched }: Sides,
  { format, dialect, origin, read }: MergeSetting,
): Promise<MergedBody & { isHtmlAhead: boolean }> {
  const versionsOf = (name: "markdown" | "html", text: string): BodyVersions => ({
    draft: text,
    base: left.unknown.includes(name) ? undefined : (left.fields[name] ?? ""),
    theirs: post[name] ?? "",
  });
  const isEdited = (name: "markdown" | "html"): boolean =>
    left.unknown.includes(name) || left.fields[name] !== post[name];
  const hasMarkdown = ownMarkdown(post) !== undefined;
  const isMarkdownEdited = hasMarkdown && isEdited("markdown");
  const first = isMarkdownEdited
    ? await mergeBody(markdownMedium(read, dialect), versionsOf("markdown", draft), {
        isUntouched,
        isCautious: false,
      })
    : { text: draft, settled: draft };
  // What the HTML has besides stays on the list of losses until the conflicts are settled.
  if (!isEdited("html") || first.text !== first.settled) return { ...first, isHtmlAhead: false };

  // On saving the markdown, the site's own renderer may have made all the HTML anew.
  const evened = (html: string): string => {
    const relative = origin ? html.replaceAll(`="${origin}/`, '="/') : html;
    return isMarkdownEdited ? withPlainTypography(relative) : relative;
  };
  const medium = htmlMedium(read, { format, dialect, evened });
  const second = await mergeBody(medium, versionsOf("html", first.text), {
    isUntouched,
    isCautious: isMarkdownEdited,
  });
  return { ...second, isHtmlAhead: hasMarkdown && second.text !== first.text };
}

export function withPlainTypography(html: string): string {
  return TYPOGRAPHY.reduce((text, [signs, plain]) => text.replace(signs, plain), html);
}

/** Line by line, so that each line that stays keeps its line end. */
function withBody(raw: string, start: number, body: string): string {
  const file = new EditableText(raw);
  const splices: Splice[] = [];
  let at = start;
  for (const { value, added, removed } of diffLines(file.source.slice(start), body)) {
    const end = added ? at : at + value.length;
    if (added || removed) splices.push({ start: at, end, text: added ? value : "" });
    at = end;
  }
  file.applyAll(splices);
  return file.raw;
}
