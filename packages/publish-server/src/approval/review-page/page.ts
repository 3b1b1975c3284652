import { counted } from "@draftwire/shared/text/words";
import { sortBy } from "es-toolkit";
import { html, raw } from "hono/html";
import { linesOf } from "../../remarks/remark.ts";
import type { Fact, FactName } from "../facts.ts";
import { nameOf, type PostProposal, type Proposal } from "../proposal.ts";
import { batchView } from "./batch-view.ts";
import { changesView, lossView } from "./changes-view.ts";
import { documentOf, type Html, isolated, named, PAGE_SCRIPT, TONES } from "./document.ts";
import { CAUSES } from "./endings.ts";
import { previewPage } from "./preview.ts";
import type { Review } from "./review.ts";

/** The sentence and the changes say these. */
const SAID_ELSEWHERE: readonly FactName[] = ["title", "changes"];
const WRITERS_LABELS: Partial<Record<FactName, string>> = {
  destination: "Blog",
  url: "Address",
  draft: "File",
};
const LONG_TITLE = 70;

export async function reviewPage({ question, cause, expiresAt }: Review, previewBase: string): Promise<Html> {
  const { proposal } = question;
  const { verb, effect, loss, posts, batch } = proposal;
  const until = new Date(expiresAt).toLocaleTimeString("en", { timeStyle: "short", hourCycle: "h23" });
  return documentOf(
    `${verb} ${nameOf(proposal)}`,
    html`<div class="review ${TONES[verb]} ${cause && "revised"}">
<header>
${cause && html`<p class="banner" role="status"><b>${CAUSES[cause]}.</b> Nothing was written. This is the new version to review.</p>`}
${headlineView(proposal)}
</header>
${batch ? await batchView(posts, batch) : posts[0] && (await postView(posts[0], 0, previewBase))}
<form method="post"><div class="bar">
<p><b>${loss ?? effect}</b><span>Nothing changes until you choose. Open until ${until}.</span></p>
<button name="decision" value="cancel">Cancel</button>
<button class="primary" name="decision" value="approve">${verb}</button>
</div></form>
</div>
<script>${raw(PAGE_SCRIPT)}</script>`,
  );
}

/** One post of a batch. It has no button, since a yes is to all of them. */
export async function memberPage(
  { question, pageSecret }: Review,
  index: number,
  previewBase: string,
): Promise<Html | undefined> {
  const { posts, batch } = question.proposal;
  const [post, headline] = [posts[index], batch?.headlines[index]];
  if (!post || !headline) return undefined;
  const step = (to: number, label: string): Html | undefined =>
    posts[to] && html`<a class="button" href="?post=${to}">${label}</a>`;
  return documentOf(
    nameOf(headline),
    html`<div class="review ${TONES[headline.verb]}">
<header>${headlineView(headline)}</header>
${await postView(post, index, previewBase)}
<nav><div class="bar"><p>Post ${index + 1} of ${posts.length}</p>${step(index - 1, "Previous")}${step(index + 1, "Next")}
<a class="button" href="/${pageSecret}#post-${index}">Back to all posts</a></div></nav>
</div>`,
  );
}

function headlineView(headline: Omit<Proposal, "posts">): Html {
  const { title, predicate, loss } = headline;
  return html`${loss ? html`<p class="loss-line">${loss}</p>` : html`<p class="brand">Draftwire</p>`}
<h1 class="${title.length > LONG_TITLE ? "long" : ""}">${named(headline)} ${predicate}</h1>`;
}

async function postView(post: PostProposal, index: number, previewBase: string): Promise<Html> {
  const comparison = await post.compare();
  const preview = previewView(post, index, previewBase);
  // Hiding or showing a post changes nothing that its details do not say.
  const isRewritten =
    post.editsAtStake ?? comparison?.changes.some(({ name }) => name !== "status" && name !== "date");
  const content =
    comparison && isRewritten
      ? html`<div class="tabs" role="radiogroup" aria-label="View">
<label><input type="radio" name="view-${index}" value="changes" checked>Changes</label>
<label><input type="radio" name="view-${index}" value="preview">Preview</label>
</div>
<div class="changes">${post.editsAtStake && lossView(comparison, post)}${changesView(comparison, post.editsAtStake !== undefined)}</div>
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
