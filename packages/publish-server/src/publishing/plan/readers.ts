import type { Draft } from "@draftwire/shared/drafts/draft";
import { Revision } from "@draftwire/shared/drafts/markdown/revision";
import { covers } from "@draftwire/shared/drafts/markdown/spans";
import { lineAt } from "@draftwire/shared/text/lines";
import { oneLine } from "@draftwire/shared/text/words";
import { decodeHTML } from "entities/decode";
import { intersection, uniq } from "es-toolkit";
import { GATE, isWider, readersOf } from "../../blog/audience.ts";
import type { PostFields } from "../../blog/post.ts";
import type { Remark } from "../../remarks/remark.ts";

// What a plan would show to people who cannot read it now.

/** A comment that was surely meant as the gate, and would only be left out. */
const NEAR_GATE =
  /<!--\s*(?:(?:members?|paid|subscribers?)[\s_-]*only|pay[\s_-]?wall|members|paid)\s*-->|%%\s*members[\s_-]*only\s*%%/gi;
/** The end of a block, or of a line in one. */
const BLOCK_END = /<\/(?:p|li|h\d|pre|figure|td|th|div|blockquote)>|<br\b[^>]*>/i;

/** The remarks on a post that would have more readers, whole or in part. */
export function widenings(existing: PostFields | undefined, wanted: PostFields | undefined): Remark[] {
  if (!existing || !wanted || existing.audience.kind === "public") return [];
  const from = readersOf(existing.audience);
  if (isWider(wanted.audience, existing.audience))
    return [{ code: "widerAudience", from, to: readersOf(wanted.audience) }];
  const before = passagesAround(existing.html);
  const opened = passagesAround(wanted.html).free.find(
    (text) => !before.free.includes(text) && isAmong(text, before.gated),
  );
  return opened === undefined ? [] : [{ code: "gateOpens", from, words: oneLine(opened, 100) }];
}

/** A body's passages above its gate, and below. Without a gate, none is free. */
function passagesAround(html: string = ""): Record<"free" | "gated", string[]> {
  const gate = Math.max(0, html.search(GATE));
  const passagesOf = (part: string): string[] =>
    part
      .split(BLOCK_END)
      .map((block) => block.replace(/<img\b[^>]*?src="([^"]*)"[^>]*>/g, " $1 ").replace(/<[^>]*>/g, ""))
      .map((text) => decodeHTML(text).replace(/\s+/g, " ").trim())
      .filter(Boolean);
  return { free: passagesOf(html.slice(0, gate)), gated: passagesOf(html.slice(gate)) };
}

/** Whether most words of a passage are in one of the others, so that an edit does not hide its move. */
function isAmong(passage: string, others: readonly string[]): boolean {
  const words = uniq(passage.split(" "));
  return others.some((other) => intersection(words, other.split(" ")).length * 2 > words.length);
}

export function misspeltGates({ body, bodyLine }: Draft): Remark[] {
  const near = [...body.matchAll(NEAR_GATE)].filter(([typed]) => !GATE.test(typed));
  const code = near.length > 0 ? Revision.of(body).survey.code() : [];
  return near
    .filter(({ index }) => !covers(code, index))
    .map(({ 0: typed, index }) => ({
      code: "misspeltGate",
      line: bodyLine + lineAt(body, index) - 1,
      typed: oneLine(typed),
    }));
}
