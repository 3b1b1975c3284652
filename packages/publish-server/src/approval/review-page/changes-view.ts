import { counted } from "@draftwire/shared/text/words";
import { compact } from "es-toolkit";
import { html } from "hono/html";
import type { Comparison, Section } from "../../comparing/compare.ts";
import { isChange, type Passage } from "../../comparing/passages.ts";
import { linesOf } from "../../remarks/remark.ts";
import type { PostProposal } from "../proposal.ts";
import type { Html } from "./document.ts";
import { type Labels, type Pictures, passagesView, stretchesOf, valuesView } from "./passages-view.ts";

const OWN: Labels = { added: "Added", removed: "Removed", moved: "Moved here" };
const THEIRS: Labels = {
  added: "Added on the blog",
  removed: "Removed on the blog",
  moved: "Moved on the blog",
  edited: "Changed on the blog",
};

/** What the blog's side would lose, quoted. */
export function lossView(
  { lost, isMixed }: Comparison,
  { losses, editsAtStake }: PostProposal,
  pictures?: Pictures,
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
    : `These edits were made on the blog${isExposed ? " while the post was hidden" : ""}.`;
  return html`<section class="card loss">
<h2>${isExposed ? "What readers would now see" : "What the blog would lose"}</h2>
<p class="note">${lost.length > 0 ? explanation : linesOf(losses, "person").join(" ")}</p>
${sections.map((section) => sectionView(section, isMixed ? {} : THEIRS, pictures))}
</section>`;
}

export function changesView(
  { changes, isMixed, merge }: Comparison,
  followsLoss: boolean,
  pictures: Pictures,
): Html | undefined {
  if (!merge)
    return cardView(followsLoss && (isMixed ? "All changes" : "Your changes"), changes, OWN, pictures);
  const file = merge.file.some(isChange)
    ? passagesView(merge.file, {}, undefined)
    : html`<p class="note">It stays as it is.</p>`;
  return html`${cardView("The blog's edits", changes, THEIRS, pictures)}
${cardView("Your changes, not published yet", merge.own, OWN, pictures)}
<section class="card own"><h2>The draft as it will be</h2><div class="field body"><div>${file}</div></div></section>`;
}

function cardView(
  heading: string | false,
  sections: readonly Section[],
  labels: Labels,
  pictures: Pictures,
): Html | undefined {
  if (sections.length === 0) return undefined;
  return html`<section class="card own" aria-label="${heading || "Changes"}">
${heading && html`<h2>${heading}</h2>`}${countView(sections)}
${sections.map((section) => sectionView(section, section.isBody ? labels : {}, pictures))}
</section>`;
}

/** So that no change further down is overlooked. One change needs no count. */
function countView(sections: readonly Section[]): Html | undefined {
  const passages = sections.flatMap((section) => (section.isBody ? section.passages : []));
  const count = (change: Passage["change"]): number =>
    passages.filter((each) => each.change === change).length;
  const moves = stretchesOf(passages).filter(({ kind }) => kind === "moved").length;
  const [edited, added, removed] = [count("edited"), count("added"), count("removed")];
  if (edited + added + removed + moves < 2) return undefined;
  const counts = compact([
    edited > 0 && `${edited} changed`,
    added > 0 && `${added} added`,
    removed > 0 && `${removed} removed`,
    moves > 0 && counted(moves, "move"),
  ]);
  return html`<p class="note count">In the text: ${counts.join(", ")}.</p>`;
}

function sectionView(
  { name, label, isBody, passages }: Section,
  labels: Labels,
  pictures: Pictures | undefined,
): Html {
  const content = isBody
    ? passagesView(passages, labels, pictures)
    : valuesView(passages, name === "cover" ? pictures : undefined);
  return html`<div class="field ${isBody ? "body" : ""}"><h3>${isBody ? "Text" : label}</h3><div>${content}</div></div>`;
}
