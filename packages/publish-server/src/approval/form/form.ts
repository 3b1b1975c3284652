import type { ConfirmationForm } from "@draftwire/shared/mcp/forms";
import { counted, oneLine } from "@draftwire/shared/text/words";
import { difference, sumBy } from "es-toolkit";
import { changeLines, lostLines } from "../../comparing/lines.ts";
import type { FactName } from "../facts.ts";
import type { PostProposal, Proposal } from "../proposal.ts";
import { batchRows } from "./batch-rows.ts";
import { changeSummary } from "./change-summary.ts";
import { formNoticesOf } from "./notices.ts";
import { type FormRows, heightOf, isWhole, row, wholeRow } from "./row.ts";
import { warningOf, warningRows } from "./warnings.ts";

/** Some hosts show only a long message's end, or let it push the choices off the screen. */
const MAX_DETAILS = 6;
const MAX_DETAIL_ROWS = 9;
const QUOTATION = 60;
const BLOG_ROOM = 28;

/** The first three rows say all that decides, since Claude Code shows no more of a longer message. */
export async function formOf(proposal: Proposal, offersPage: boolean): Promise<ConfirmationForm> {
  const { verb, posts, batch } = proposal;
  const [post] = posts;
  const { first, details, hint } = post && !batch ? await postRows(proposal, post) : batchRows(proposal);
  const rows = [...first, ...fitted(details)];
  return {
    // Two spaces end a line in markdown too.
    message: rows.join("  \n"),
    label: `Yes, ${verb.toLowerCase()}`,
    hint,
    pageLabel: offersPage ? "Show me the page first" : undefined,
  };
}

/** As many of the first as there is room for, and a count of the rest. */
function fitted(details: readonly string[]): string[] {
  const linesFor = (count: number): string[] => [
    ...details.slice(0, count).map((line) => row("", line, "", 2)),
    ...(count < details.length ? [`And ${details.length - count} more.`] : []),
  ];
  const fits = (lines: readonly string[]): boolean =>
    lines.length <= MAX_DETAILS && sumBy(lines, heightOf) <= MAX_DETAIL_ROWS;
  let count = Math.min(details.length, MAX_DETAILS);
  while (!fits(linesFor(count))) count -= 1;
  return linesFor(count);
}

async function postRows(proposal: Proposal, post: PostProposal): Promise<FormRows> {
  const { action, title, effect, blog } = proposal;
  const comparison = await post.compare();
  const { disclosures, omissions, others, count } = formNoticesOf(proposal);
  const noticeCount = count > 0 ? ` ${counted(count, "notice")}.` : "";
  const subject = row(`${action} “`, title, `”.${noticeCount}`);
  const effectAndBlog = row("", `${effect}. Blog: ${blog}`, ".");
  const noticeRows = [...omissions, ...others].map((notice) => row("Notice: ", notice, ""));
  const omissionRows = omissions.map((notice) => wholeRow(`Notice: ${notice}`));

  const names: FactName[] = comparison
    ? ["undoes", "refresh"]
    : ["url", "tags", "categories", "draft", "refresh"];
  const facts = post.facts.filter(({ name, isNone }) => names.includes(name) && !isNone);
  const changes = comparison ? changeLines(comparison, QUOTATION) : [];
  /** Most important first, without what a row above has said whole. */
  const detailsAfter = (first: readonly string[]): string[] =>
    [
      ...(comparison ? lostLines(comparison, QUOTATION) : []),
      ...others.map((notice) => `Notice: ${notice}`),
      ...changes,
      ...facts.map(({ label, value }) => `${label}: ${value}`),
    ].filter((line) => !first.includes(row("", line, "", 2)));
  const rowsOf = (first: readonly string[]): FormRows => ({
    first: [...first, ...difference(omissionRows, first)],
    details: detailsAfter(first),
    hint: noticeRows.find((notice) => !first.includes(notice)),
  });

  const warnings = [...post.losses.map((loss) => warningOf(loss)), ...disclosures];
  if (warnings.length > 0) {
    const { lead, overflow } = warningRows(warnings);
    return rowsOf([lead, subject, effectAndBlog, ...overflow]);
  }
  const news = (comparison && changeSummary(comparison, post.slug)) || noticeRows[0];
  if (!news) return rowsOf([subject, row("", effect, "."), row("Blog: ", blog, ".")]);
  // The blog's name must not be what a long date pushes out of the row.
  if (isWhole(`${effect}. Blog: ${blog}.`)) return rowsOf([subject, effectAndBlog, news]);
  const shortBlog = oneLine(blog, BLOG_ROOM);
  const subjectOnBlog = row(`${action} “`, title, `” on ${shortBlog}.${noticeCount}`);
  const wholeBlog = shortBlog === blog ? [] : [row("Blog: ", blog, ".")];
  return rowsOf([subjectOnBlog, row("", effect, "."), news, ...wholeBlog]);
}
