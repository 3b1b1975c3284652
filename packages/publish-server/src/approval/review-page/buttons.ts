import { html } from "hono/html";
import type { BatchEntry, Proposal } from "../proposal.ts";
import type { Html } from "./document.ts";

const CANCEL = html`<button name="decision" value="cancel">Cancel</button>`;

/** The page's one form: what is at stake, and the answers. */
export function decisionBar(proposal: Proposal): Html {
  const { loss, effect, mergeable } = proposal;
  const drafts = mergeable.length > 1 ? `${mergeable.length} drafts` : mergeable[0];
  const hint = drafts
    ? `To keep them, merge them into ${drafts}. You then see the new plan.`
    : "Nothing changes until you choose.";
  return html`<form method="post" id="decision"><div class="bar">
<p><b>${loss ?? effect}</b><span>${hint}</span></p>
${answers(proposal)}
</div></form>`;
}

/** Where edits can be kept, that is the first answer, and the one that destroys them only the second. */
function answers({ verb, posts, mergeable }: Proposal): Html {
  if (posts.length === 0) return CANCEL;
  if (mergeable.length === 0)
    return html`${CANCEL}\n<button class="primary" name="decision" value="approve">${verb}</button>`;
  return html`<button class="primary go" name="decision" value="keep">Keep the blog’s edits</button>
<button class="second" name="decision" value="approve">${verb}</button>
${CANCEL}`;
}

/** Takes effect at once, so that the headline and the yes are always those of the posts that stay. */
export function inclusionButton({ key, whyLeftOut, headline }: BatchEntry): Html {
  const [name, label] = whyLeftOut ? ["include", "Put back"] : ["leave", "Leave out"];
  return html`<button form="decision" aria-label="${label}: ${headline.title}" name="${name}" value="${key}">${label}</button>`;
}
