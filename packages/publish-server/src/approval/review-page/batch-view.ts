import { counted } from "@draftwire/shared/text/words";
import { zip } from "es-toolkit";
import { html } from "hono/html";
import { groupLines } from "../../remarks/groups.ts";
import type { BatchProposal, PostProposal } from "../proposal.ts";
import { lossView } from "./changes-view.ts";
import { type Html, isolated, TONES } from "./document.ts";

/** Every post of a batch. Each has a page of its own, but what would be lost needs no click. */
export async function batchView(
  posts: readonly PostProposal[],
  { headlines, skipped, omissions, notices }: BatchProposal,
): Promise<Html> {
  const rows: Html[] = [];
  for (const [index, [post, { verb, action, title, effect, loss }]] of zip(posts, headlines).entries()) {
    const comparison = post.editsAtStake ? await post.compare() : undefined;
    const file = post.facts.find(({ name }) => name === "draft")?.value;
    const about = [
      action.replace(/ with$/, ""),
      file,
      post.notices.length > 0 && counted(post.notices.length, "notice"),
    ];
    rows.push(html`<li id="post-${index}" class="${TONES[verb]}">
<a href="?post=${index}"><span><b>${isolated(title)}</b><small>${about.filter(Boolean).join(" · ")}</small></span><em>${effect}</em></a>
${loss && html`<div class="changes"><p class="loss-line">${loss}</p>${comparison && lossView(comparison, post)}</div>`}
</li>`);
  }
  const asides = [
    remarksView(`Left out${skipped && `: ${skipped}`}`, groupLines(omissions, "person"), skipped !== ""),
    remarksView("Notices", groupLines(notices, "person"), false),
  ];
  return html`<main class="batch">${asides}<ol class="card" aria-label="Posts">${rows}</ol></main>`;
}

function remarksView(heading: string, lines: readonly string[], isShownEmpty: boolean): Html | undefined {
  if (lines.length === 0) return isShownEmpty ? html`<p class="note">${heading}.</p>` : undefined;
  return html`<section class="notices" tabindex="0" aria-label="${heading}">
<h2>${heading}</h2>
<ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>
</section>`;
}
