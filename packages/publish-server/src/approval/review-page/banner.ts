// What has happened since the person last saw the page.
import { html } from "hono/html";
import { linesOf, type Remark } from "../../remarks/remark.ts";
import type { BatchEntry } from "../proposal.ts";
import type { Html } from "./document.ts";
import type { Review } from "./review.ts";
import type { Difference, Revision } from "./revision.ts";

export const DIFFERENCES: Record<Difference, string> = {
  joined: "New in this list",
  blocked: "Now blocked",
  gone: "No longer in this list",
  draft: "Draft changed",
  blog: "Changed on the blog",
  rewritten: "Its links or settings changed",
};
const NEW_VERSION = "Nothing was written. This is the new version to review.";

export function bannerView(review: Review): Html {
  const { revision, question } = review;
  const news = revision && (question.proposal.batch ? batchNews(revision) : postNews(revision));
  return html`${mergeNews(review)}${news}`;
}

/** For one post's own page within a batch. */
export function memberBannerView({ revision }: Review, { subject, whyLeftOut }: BatchEntry): Html {
  const own = revision?.differences.find((each) => each.subject === subject);
  return html`${own && html`<p class="banner" role="status"><b>${DIFFERENCES[own.difference]}.</b> This is the new version.</p>`}
${whyLeftOut && html`<p class="banner"><b>This post is left out.</b> What follows happens only if you put it back.</p>`}`;
}

function mergeNews({ sitting, question }: Review): Html | undefined {
  const { unmergeable } = question.proposal;
  const remaining: Remark[] = unmergeable.length > 0 ? [{ code: "editsRemain", paths: unmergeable }] : [];
  const lines = linesOf([...sitting.mergeRemarks, ...remaining], "person");
  if (lines.length === 0) return undefined;
  return html`<p class="banner" role="status">${lines.join(" ")} The blog has not changed yet.</p>`;
}

function postNews({ cause, differences }: Revision): Html | undefined {
  if (cause === "merge") return undefined;
  const headings: Partial<Record<Difference, string>> = {
    draft: "You changed the draft",
    blog: "The post changed on the blog",
  };
  const own = differences[0] && cause !== "request" ? headings[differences[0].difference] : undefined;
  const heading =
    own ?? (cause === "request" ? "A newer review replaced the earlier one" : "The plan has changed");
  return html`<p class="banner" role="status"><b>${heading}.</b> ${NEW_VERSION}</p>`;
}

function batchNews({ cause, differences }: Revision): Html | undefined {
  const items = Object.entries(DIFFERENCES).flatMap(([wanted, label]) => {
    const subjects = differences
      .filter(({ difference }) => difference === wanted)
      .map(({ subject }) => subject);
    return subjects.length > 0 ? html`<li>${label}: ${subjects.join(", ")}</li>` : [];
  });
  const isRelinked = differences.some(({ difference }) => difference === "rewritten");
  const heading = {
    edit: html`<b>The list has changed.</b> ${NEW_VERSION}`,
    request: html`<b>A newer review replaced the earlier one.</b> ${NEW_VERSION}`,
    merge: html`<b>The merge changed the list.</b>`,
    choice: html`<b>Other posts have changed too.</b> ${isRelinked && "A link to a post that is not published is left as plain text."}`,
  }[cause];
  if (items.length === 0 && (cause === "choice" || cause === "merge")) return undefined;
  return html`<div class="banner" role="status">${heading}<ul>${items}</ul></div>`;
}
