import { counted } from "@draftwire/shared/text/words";
import { compact } from "es-toolkit";
import { html } from "hono/html";
import type { RemarkGroup } from "../../remarks/groups.ts";
import { groupLines } from "../../remarks/groups.ts";
import { linesOf } from "../../remarks/remark.ts";
import type { FactName } from "../facts.ts";
import { reasonLine } from "../outcome-text.ts";
import type { BatchEntry, BatchProposal } from "../proposal.ts";
import { DIFFERENCES } from "./banner.ts";
import { inclusionButton } from "./buttons.ts";
import { lossView } from "./changes-view.ts";
import { type Html, isolated, TONES } from "./document.ts";
import type { Difference, Revision } from "./revision.ts";

/** Every post of a batch. Each has a page of its own, but what would be lost needs no click. */
export async function batchView(batch: BatchProposal, revision: Revision | undefined): Promise<Html> {
  const differences = new Map(revision?.differences.map(({ subject, difference }) => [subject, difference]));
  const rows: Html[] = [];
  for (const entry of batch.entries) rows.push(await entryView(entry, differences.get(entry.subject)));
  const notices = batch.notices.length > 0 && asideView("Notices", batch.notices.map(noticeView));
  return html`<main class="batch">${unwrittenView(batch)}${notices}<ol class="card" aria-label="Posts">${rows}</ol></main>`;
}

async function entryView(entry: BatchEntry, difference: Difference | undefined): Promise<Html> {
  const { key, post, headline, whyLeftOut } = entry;
  const { verb, action, title, effect } = headline;
  const fact = (wanted: FactName): string | undefined =>
    post.facts.find(({ name }) => name === wanted)?.value;
  const undone = fact("undoes");
  const changes = fact("changes");
  const about = compact([
    undone ? `Takes back ${undone}` : action.replace(/ with$/, ""),
    fact("draft"),
    changes && `changes ${changes}`,
    post.files.length > 0 && `makes public ${post.files.join(", ")}`,
    post.notices.length > 0 && counted(post.notices.length, "notice"),
  ]);
  const loss = whyLeftOut ? undefined : headline.loss;
  const comparison = loss && post.editsAtStake ? await post.compare() : undefined;
  return html`<li id="post-${key}" class="${whyLeftOut ? "quiet left-out" : TONES[verb]}">
<div class="entry"><a href="?post=${key}"><span><b>${isolated(title)}</b>${difference && html`<mark>${DIFFERENCES[difference]}</mark>`}<small>${about.join(" · ")}</small></span><em>${whyLeftOut ? "Left out" : effect}</em></a>
${inclusionButton(entry)}</div>
${loss && html`<div class="changes"><p class="loss-line">${loss}</p>${comparison && lossView(comparison, post)}</div>`}
</li>`;
}

/** Names each draft that is blocked or left out, and counts those that are unchanged. */
function unwrittenView({ entries, skipped, blocked, omissions }: BatchProposal): Html | undefined {
  const leftOut = entries.flatMap(({ subject, whyLeftOut }) =>
    whyLeftOut ? reasonLine({ subject: `${subject} is left out`, remarks: [whyLeftOut] }, "person") : [],
  );
  const lines = [
    ...linesOf(omissions, "person"),
    ...blocked.map((row) => reasonLine(row, "person")),
    ...leftOut,
  ];
  const heading = `Not written${skipped && `: ${skipped}`}`;
  if (lines.length > 0)
    return asideView(
      heading,
      lines.map((line) => html`${line}`),
    );
  return skipped === "" ? undefined : html`<p class="note">${heading}.</p>`;
}

/** Notices of one kind are told once. The other drafts that have it are named on a click. */
function noticeView(group: RemarkGroup): Html {
  const [, ...others] = group.subjects;
  const [line] = groupLines([group], "person");
  return html`${line}${others.length > 0 && html`<details><summary>The others</summary>${others.join(", ")}</details>`}`;
}

function asideView(heading: string, items: readonly Html[]): Html {
  return html`<section class="notices" tabindex="0" aria-label="${heading}">
<h2>${heading}</h2>
<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>
</section>`;
}
