import { counted } from "@draftwire/shared/text/words";
import { compact, upperFirst } from "es-toolkit";
import { readersOf } from "../../blog/audience.ts";
import { PUBLIC } from "../../blog/post.ts";
import type { BatchEntry, Proposal } from "../proposal.ts";
import { formNoticesOf } from "./notices.ts";
import { type FormRows, row, wholeRow } from "./row.ts";
import { warningOf, warningRows } from "./warnings.ts";

/** A batch comes to a form only where no page can open. Its warnings and its posts are named first. */
export function batchRows(proposal: Proposal): FormRows {
  const { action, title, effect, blog, batch } = proposal;
  const { entries = [], skipped = "", blocked = [] } = batch ?? {};
  const covered = entries.filter(({ whyLeftOut }) => !whyLeftOut);
  const titles = covered.map(({ headline }) => `“${headline.title}”`).join(", ");
  const { disclosures, omissions, others, count } = formNoticesOf(proposal);
  const subject = row(`${action} ${title}: `, titles, count > 0 ? `. ${counted(count, "notice")}.` : ".");
  const [firstNotice] = [...omissions, ...others];
  const hint = firstNotice && row("Notice: ", firstNotice, "");

  const unwritten = [...blocked, ...entries.filter(({ whyLeftOut }) => whyLeftOut)].map(
    (each) => each.subject,
  );
  const notWritten =
    skipped && `Not written: ${skipped}${unwritten.length > 0 ? ` (${unwritten.join(", ")})` : ""}`;
  const details = compact([notWritten, ...covered.map(entryLine)]);
  const warnings = [
    ...covered.flatMap(({ headline, post }) => post.losses.map((loss) => warningOf(loss, headline.title))),
    ...disclosures,
  ];
  const omissionRows = omissions.map((notice) => wholeRow(`Notice: ${notice}`));
  if (warnings.length === 0)
    return {
      first: [subject, row("", effect, "."), row("Blog: ", blog, "."), ...omissionRows],
      details,
      hint,
    };
  const { lead, overflow } = warningRows(warnings);
  return {
    first: [lead, subject, row("", `${effect}. Blog: ${blog}`, "."), ...overflow, ...omissionRows],
    details,
    hint,
  };
}

function entryLine({ headline: { title, fate, readers }, post }: BatchEntry): string {
  const undone = post.facts.find(({ name }) => name === "undoes")?.value;
  const limit = readers && readers !== readersOf(PUBLIC) ? `, for ${readers}` : "";
  return `${upperFirst(fate)}: “${title}”${limit}${undone ? `, taking back ${undone}` : ""}`;
}
