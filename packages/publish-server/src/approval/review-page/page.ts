import { counted, oneLine } from "@draftwire/shared/text/words";
import { sortBy } from "es-toolkit";
import { html } from "hono/html";
import { linesOf } from "../../remarks/remark.ts";
import type { Fact, FactName } from "../facts.ts";
import { type BatchEntry, filesOf, nameOf, type PostProposal, type Proposal } from "../proposal.ts";
import { bannerView, memberBannerView } from "./banner.ts";
import { batchView } from "./batch-view.ts";
import { decisionBar, inclusionButton } from "./buttons.ts";
import { changesView, lossView } from "./changes-view.ts";
import { documentOf, type Html, isolated, named, SCRIPT_ELEMENT, TONES } from "./document.ts";
import { picturesOf, previewPage } from "./preview.ts";
import type { Review } from "./review.ts";

/** The sentence and the changes say these. */
const SAID_ELSEWHERE: readonly FactName[] = ["title", "changes"];
const WRITERS_LABELS: Partial<Record<FactName, string>> = {
  destination: "Blog",
  url: "Address",
  draft: "File",
};
const LONG_TITLE = 70;

export async function reviewPage(review: Review, previewBase: string): Promise<Html> {
  const { question, revision } = review;
  const { proposal } = question;
  const { verb, action, posts, batch } = proposal;
  const header = html`<header>${bannerView(review)}${headlineView(proposal)}${filesView(proposal)}</header>`;
  const bar = decisionBar(proposal);
  // A batch's buttons come before its list, so that the keyboard need not pass every post. The style puts them below.
  const body = batch
    ? html`${bar}${await batchView(batch, revision)}`
    : html`${posts[0] && (await postView(posts[0], 0, previewBase))}${bar}`;
  return documentOf(
    `${batch ? action : verb} ${nameOf(proposal)}`,
    html`<div class="review ${TONES[verb]} ${revision && "revised"}">
${header}
${body}
</div>
${SCRIPT_ELEMENT}`,
  );
}

/** One post of a batch, where the yes is not given, since that is to all of them. Undefined if it is not in the list. */
export function memberPage(review: Review, key: string, previewBase: string): Promise<Html> | undefined {
  const entries = review.question.proposal.batch?.entries ?? [];
  const index = entries.findIndex((entry) => entry.key === key);
  const entry = entries[index];
  if (!entry) return undefined;
  const step = (to: BatchEntry | undefined, label: string): Html | undefined =>
    to && html`<a class="button" href="?post=${to.key}">${label}</a>`;
  const header = html`<header>${memberBannerView(review, entry)}${headlineView(entry.headline)}</header>`;
  const bar = html`<form method="post" id="decision"><div class="bar"><p>Post ${index + 1} of ${entries.length}</p>
${step(entries[index - 1], "Previous")}${step(entries[index + 1], "Next")}${inclusionButton(entry)}
<a class="button" href="/${review.pageSecret}#post-${entry.key}">Back to all posts</a></div></form>`;
  return postView(entry.post, index, previewBase).then((view) =>
    documentOf(
      nameOf(entry.headline),
      html`<div class="review ${TONES[entry.headline.verb]}">${header}${view}${bar}</div>${SCRIPT_ELEMENT}`,
    ),
  );
}

function headlineView(headline: Pick<Proposal, "title" | "predicate" | "loss" | "batch">): Html {
  const { title, predicate, loss } = headline;
  return html`${loss ? html`<p class="loss-line">${loss}</p>` : html`<p class="brand">Draftwire</p>`}
<h1 class="${title.length > LONG_TITLE ? "long" : ""}">${named(headline)} ${predicate}</h1>`;
}

/** Files other than images, since the preview shows only a link to each. The notices name them all. */
function filesView(proposal: Proposal): Html | undefined {
  const files = filesOf(proposal);
  if (files.length === 0) return undefined;
  return html`<p class="loss-line">Goes public: ${oneLine(files.join(", "), 300)}</p>`;
}

async function postView(post: PostProposal, index: number, previewBase: string): Promise<Html> {
  const comparison = await post.compare();
  const preview = previewView(post, index, previewBase);
  const pictures = picturesOf(post.preview, previewBase);
  // Hiding or showing a post changes nothing that its details do not say.
  const isRewritten =
    post.editsAtStake ??
    comparison?.merge ??
    comparison?.changes.some(({ name }) => name !== "status" && name !== "date");
  const content =
    comparison && isRewritten
      ? html`<div class="tabs" role="radiogroup" aria-label="View">
<label><input type="radio" name="view-${index}" value="changes" checked>Changes</label>
<label><input type="radio" name="view-${index}" value="preview">Preview</label>
</div>
<div class="changes">${post.editsAtStake && lossView(comparison, post, pictures)}${changesView(comparison, post.editsAtStake !== undefined, pictures)}</div>
${preview}`
      : preview;
  return html`<main>${noticesView(post)}<div class="content">${content}</div>${factsView(post)}</main>`;
}

function noticesView({ notices }: PostProposal): Html | undefined {
  if (notices.length === 0) return undefined;
  return html`<section class="notices" tabindex="0" aria-label="Notices">
<h2>${counted(notices.length, "notice")}</h2>
<ul>${linesOf(notices, "person").map((notice) => html`<li>${notice}</li>`)}</ul>
</section>`;
}

function factsView({ facts }: PostProposal): Html {
  const hasAddress = facts.some(({ name }) => name === "url");
  const isNeeded = ({ name, isNone, isChanged }: Fact): boolean =>
    !SAID_ELSEWHERE.includes(name) && !isNone && !(name === "slug" && hasAddress && !isChanged);
  const rows = sortBy(facts.filter(isNeeded), [({ name }) => name === "destination"]).map(
    ({ name, label, value }) =>
      html`<dt>${WRITERS_LABELS[name] ?? label}</dt><dd>${name === "excerpt" ? isolated(value) : value}</dd>`,
  );
  return html`<dl tabindex="0" aria-label="Details">${rows}</dl>`;
}

function previewView({ preview }: PostProposal, index: number, base: string): Html {
  const { remoteImages } = previewPage(preview, base, "local");
  const frame = `preview${index || ""}`;
  const load = html`<a href="${base}${index}/remote" target="${frame}" referrerpolicy="no-referrer">Load ${counted(remoteImages, "image")} from other sites</a>`;
  return html`<section class="preview card" aria-label="Preview">
<p><span>Preview, without your site's theme</span>${remoteImages > 0 && load}</p>
<iframe name="${frame}" title="Preview of the post" sandbox referrerpolicy="no-referrer" src="${base}${index}/local"></iframe>
</section>`;
}
