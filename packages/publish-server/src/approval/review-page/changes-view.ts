import { counted, oneLine } from "@draftwire/shared/text/words";
import { html } from "hono/html";
import type { Comparison, Section } from "../../comparing/compare.ts";
import type { Passage, Run } from "../../comparing/passages.ts";
import { linesOf } from "../../remarks/remark.ts";
import type { PostProposal } from "../proposal.ts";
import { readableUrl } from "../wording.ts";
import { directionOf } from "./direction.ts";
import type { Html } from "./document.ts";

type Labels = Partial<Record<Passage["change"], string>>;

const OWN: Labels = { added: "Added", removed: "Removed", moved: "Moved here" };
const THEIRS: Labels = {
  added: "Added on the blog",
  removed: "Removed on the blog",
  moved: "Moved on the blog",
  edited: "Changed on the blog",
};

/** What the blog's side would lose, quoted. */
export function lossView(
  { lost, isMixed, keepsWording }: Comparison,
  { losses, editsAtStake }: PostProposal,
): Html {
  const isExposed = editsAtStake === "shown";
  const withoutDraft = (passage: Passage): Passage => ({
    ...passage,
    runs: passage.runs.filter(({ mark }) => mark !== "removed"),
  });
  const sections = isMixed
    ? lost.map((section) => ({ ...section, passages: section.passages.map(withoutDraft) }))
    : lost;
  const explanation = isMixed
    ? "The marked words are on the blog now. Draftwire has no earlier copy of this post, so it cannot tell who wrote them."
    : `These edits were made on the blog${isExposed ? " while the post was hidden" : ". To keep them, copy them into your draft"}.`;
  const unquoted = keepsWording
    ? "None of its wording: the new version has all that was written on the blog. Formatting may be lost."
    : linesOf(losses, "person").join(" ");
  return html`<section class="card loss">
<h2>${isExposed ? "What readers would now see" : "What the blog would lose"}</h2>
<p class="note">${lost.length > 0 ? explanation : unquoted}</p>
${sections.map((section) => sectionView(section, isMixed ? {} : THEIRS))}
</section>`;
}

export function changesView({ changes, isMixed }: Comparison, followsLoss: boolean): Html | undefined {
  if (changes.length === 0) return undefined;
  return html`<section class="card own" aria-label="Changes">
${followsLoss && html`<h2>${isMixed ? "All changes" : "Your changes"}</h2>`}
${changes.map((section) => sectionView(section, section.isBody ? OWN : {}))}
</section>`;
}

function sectionView({ label, isBody, passages }: Section, labels: Labels): Html {
  const direction = directionOf(passages.map(proseOf).join(" ")) ?? "ltr";
  const view = (passage: Passage): Html => passageView(passage, direction);
  const stretches: Passage[][] = [];
  for (const passage of passages) {
    const last = stretches.at(-1);
    if (last?.[0]?.change === passage.change) last.push(passage);
    else stretches.push([passage]);
  }
  const views = stretches.map((stretch, index) => {
    const { change = "same", runs = [] } = stretch[0] ?? {};
    if (change === "same") return foldView(stretch, index === stretches.length - 1, view);
    const isReformatted = change === "edited" && runs.every(({ mark }) => mark === "same");
    const tag = isReformatted ? "Formatting changed" : labels[change];
    return html`<div class="stretch ${change}" dir="${direction}">${tag && html`<p class="tag">${tag}</p>`}${stretch.map(view)}</div>`;
  });
  return html`<div class="field ${isBody ? "body" : ""}"><h3>${isBody ? "Text" : label}</h3><div>${views}</div></div>`;
}

/** The last heading stays in view, to say where the next change is. */
function foldView(stretch: readonly Passage[], isLast: boolean, view: (passage: Passage) => Html): Html {
  const fold = (some: readonly Passage[]): Html | undefined => {
    if (some.length === 0) return undefined;
    const unit = some.every(({ kind }) => kind === "code") ? "line" : "paragraph";
    return html`<details><summary>${counted(some.length, `unchanged ${unit}`)}</summary>${some.map(view)}</details>`;
  };
  const at = isLast ? -1 : stretch.findLastIndex(({ kind }) => kind === "heading");
  const heading = stretch[at];
  return html`<div class="same">${fold(stretch.slice(0, Math.max(at, 0)))}${heading && view(heading)}${fold(stretch.slice(at + 1))}</div>`;
}

function proseOf({ kind, runs }: Passage): string {
  return kind === "code"
    ? ""
    : runs.map(({ text, style }) => (/address|code/.test(style) ? " " : text)).join("");
}

function passageView(passage: Passage, fallback: string): Html {
  const direction = passage.kind === "code" ? "ltr" : (directionOf(proseOf(passage)) ?? fallback);
  return html`<p class="passage ${passage.kind}" dir="${direction}">${passage.runs.map(runView)}</p>`;
}

function runView({ text, style, mark }: Run, index: number, runs: readonly Run[]): Html | undefined {
  const isAddress = style === "address";
  if (isAddress && mark === "same") return undefined;
  const words = style
    ? html`<span class="${style}">${isAddress ? oneLine(readableUrl(text), 200) : text}</span>`
    : html`${text}`;
  if (mark === "same") return words;
  if (mark === "removed") return html`<del>${words}</del>`;
  // Arabic letters would join across the two words.
  return html`${runs[index - 1]?.mark === "removed" && "\u2009"}<ins>${words}</ins>`;
}
