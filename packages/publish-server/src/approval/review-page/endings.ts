import { html } from "hono/html";
import { REVIEW_ENDS } from "../../remarks/outcomes.ts";
import type { Remark } from "../../remarks/remark.ts";
import { linesOf } from "../../remarks/remark.ts";
import { canRetry, type Outcome, type PostResult, type Report, type Row, withRemarks } from "../outcome.ts";
import { mishapLines, outcomeText, reasonLine } from "../outcome-text.ts";
import { nameOf, type Verb } from "../proposal.ts";
import { readableUrl } from "../wording.ts";
import { documentOf, type Html, isolated, named, SCRIPT_ELEMENT } from "./document.ts";
import type { Ending, Review } from "./review.ts";

const DONE: Record<Verb, string> = {
  Publish: "Published",
  Schedule: "Scheduled",
  "Save hidden": "Saved hidden",
  "Take offline": "Taken offline",
  Overwrite: "Overwritten",
  Delete: "Deleted",
  Restore: "Restored",
  Undo: "Undone",
  Pull: "Pulled",
};
const MARKS = { go: "✓", stop: "!", quiet: "–" };
const CLOSE = html`<p class="note">You can close this tab.</p>`;
const RETRY = html`<form method="post"><button class="primary" name="decision" value="retry">Try again</button></form>`;

function page(tone: keyof typeof MARKS, heading: string, name: string | undefined, body: Html): Html {
  return documentOf(
    name === undefined ? heading : `${heading}: ${name}`,
    html`<main class="ending card ${tone}"><p class="mark" aria-hidden="true">${MARKS[tone]}</p><h1>${heading}</h1>${body}</main>`,
  );
}

export function messagePage(heading: string, message: string): Html {
  return page("quiet", heading, undefined, html`<p class="message">${message}</p>`);
}

/** The review stays open, since the writer may be in the middle of an edit. */
export function obstaclePage({ question, pageSecret, sitting }: Review, obstacle: Outcome): Html {
  const body = html`${messageView(linesOf(sitting.mergeRemarks, "person"))}<p class="message">${outcomeText(obstacle, "person")}</p>
<form method="post"><a class="button primary" href="/${pageSecret}">Check again</a><button name="decision" value="cancel">Cancel</button></form>${SCRIPT_ELEMENT}`;
  return page("stop", "Something has to be fixed first", nameOf(question.proposal), body);
}

/** What became of a review. */
export async function endingPage({ question, newest, sitting }: Review, ending: Ending): Promise<Html> {
  const { proposal } = question;
  const { verb, blog } = proposal;
  const name = nameOf(proposal);
  if (ending.kind === "replaced") {
    const link = html`<p><a class="button" href="/${newest.pageSecret}">See what became of it</a></p>`;
    return page(
      "quiet",
      "A newer review replaced this one",
      undefined,
      html`<p>This review changed nothing on ${blog}.</p>${link}`,
    );
  }
  if ("outcome" in ending) {
    const outcome = withRemarks(await ending.outcome, sitting.mergeRemarks);
    const view = outcome.report && reportView(outcome.report, outcome.remarks);
    if (!outcome.ok || !view) {
      const body = html`${view ?? failureView(outcome, named(proposal))}${canRetry(outcome) && RETRY}`;
      return page("stop", "This did not go as planned", name, body);
    }
    const done = proposal.batch ? "Done" : DONE[verb];
    const needless = sitting.merges.length > 0 ? "Edits kept, and nothing left to publish" : "Already done";
    return page("go", ending.kind === "approved" ? done : needless, name, html`${view}${CLOSE}`);
  }
  const merges = messageView(linesOf(sitting.mergeRemarks, "person"));
  const unwritten = (heading: string, more: Html): Html =>
    page(
      "quiet",
      heading,
      name,
      html`<p>This review of ${named(proposal)} changed nothing on ${blog}.</p>${merges}${more}`,
    );
  const again = html`<p class="note">To go ahead after all, ask again in your chat.</p>`;
  if (ending.kind === "withdrawn")
    return unwritten(
      "This review is over",
      html`<p>It ended because ${REVIEW_ENDS[ending.why]}.</p>${again}`,
    );
  return ending.kind === "expired" ? unwritten("This review expired", again) : unwritten("Cancelled", CLOSE);
}

function failureView(outcome: Outcome, subject: Html): Html {
  return html`<p>${subject}</p><p class="message">${outcomeText(outcome, "person")}</p>`;
}

function stateOf({ blog, status, date, path }: PostResult, readers: string | undefined): string {
  if (path !== undefined) return `is in the draft ${path}`;
  const state = {
    published: `is live on ${blog}`,
    pushed: `was pushed to ${blog}, and shows once that is built`,
    scheduled: `will go live on ${blog} at ${date}`,
    draft: `is on ${blog}, hidden from readers`,
    private: `is private on ${blog}`,
    deleted: `is no longer on ${blog}`,
  }[status];
  return readers ? `${state}, for ${readers}` : state;
}

/** A path from the site's root would lead to this server, so it gets no link. */
function linkOf({ status, url = "" }: PostResult): string | undefined {
  return status === "published" && /^https?:\/\//i.test(url) ? url : undefined;
}

/** Undefined for one post that was not written. `remarks` are about the request as a whole. */
function reportView(report: Report, remarks: readonly Remark[]): Html | undefined {
  if (!report.isSingle) return batchResultView(report, linesOf(remarks, "person"));
  const [row] = report.rows;
  return row?.result && resultView(row, row.result, linesOf([...row.remarks, ...remarks], "person"));
}

function messageView(lines: readonly string[]): Html | false {
  return lines.length > 0 && html`<p class="message">${lines.join("\n")}</p>`;
}

function resultView({ readers }: Row, result: PostResult, remarks: readonly string[]): Html {
  const { title, status, url } = result;
  const link = linkOf(result);
  return html`<p><b>“${isolated(title)}”</b> ${stateOf(result, readers)}.</p>
${(status === "published" || status === "pushed") && url && html`<p class="note">${readableUrl(url)}</p>`}
${messageView(remarks)}
${link && html`<p><a class="button primary" href="${link}" rel="noreferrer">View the post</a></p>`}`;
}

function batchResultView(report: Report, remarks: readonly string[]): Html {
  const rows = report.rows.flatMap(({ state, result, readers }) => {
    if (state !== "written" || !result) return [];
    const link = linkOf(result);
    const title = isolated(result.title);
    return html`<li><b>${link ? html`<a href="${link}" rel="noreferrer">${title}</a>` : title}</b> ${stateOf(result, readers)}.</li>`;
  });
  const unwritten = (heading: string, wanted: Row["state"]): Html | false => {
    const lines = report.rows.filter(({ state }) => state === wanted).map((row) => reasonLine(row, "person"));
    return lines.length > 0 && html`<p class="message"><b>${heading}</b>\n${lines.join("\n")}</p>`;
  };
  return html`${messageView([...mishapLines(report, "person"), ...remarks, ...linesOf(report.omissions, "person")])}
${unwritten("Blocked, and not written:", "blocked")}${unwritten("Left out:", "leftOut")}<ul>${rows}</ul>`;
}
