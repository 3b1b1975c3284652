import type { ConfirmationForm } from "@draftwire/shared/mcp/forms";
import { counted } from "@draftwire/shared/text/words";
import { compact, upperFirst } from "es-toolkit";
import { changeLines, lostLines } from "../../comparing/lines.ts";
import { linesOf } from "../../remarks/remark.ts";
import type { FactName } from "../facts.ts";
import type { BatchProposal, Proposal } from "../proposal.ts";
import { filesOf } from "../proposal.ts";
import { row } from "./row.ts";

/** Some hosts show only a long message's end, or let it push the choices off the screen. */
const MAX_DETAILS = 6;
const QUOTATION = 60;

/** The first three rows say all that decides, since Claude Code shows no more of a longer message. */
export async function formOf(proposal: Proposal): Promise<ConfirmationForm> {
  const { verb, action, title, effect, blog, loss, posts, batch } = proposal;
  const { length } = posts.flatMap(({ notices }) => notices);
  const notices = length > 0 ? ` ${counted(length, "notice")}.` : "";
  const [open, close] = batch ? ["", batch.skipped && `; not the ${batch.skipped}`] : ["“", "”"];
  const subject = (after: string): string => row(`${action} ${open}`, title, `${close}.${after}`);
  const files = filesOf(proposal);
  const warning = compact([loss, files.length > 0 && `Goes public: ${files.join(", ")}`]).join(". ");
  const rows = warning
    ? [row("", warning, "."), subject(notices), row("", `${effect}. Blog: ${blog}`, ".")]
    : [subject(""), row("", effect, `.${notices}`), row("Blog: ", blog, ".")];
  // No file goes public unnamed, however long that makes the form.
  const isCut = rows[0] !== row("", warning, ".", Number.POSITIVE_INFINITY);
  if (warning && isCut)
    rows.push(...files.map((file) => row("Goes public: ", file, "", Number.POSITIVE_INFINITY)));

  const details = batch ? batchDetails(batch) : await detailsOf(proposal);
  const shown = details.length > MAX_DETAILS ? details.slice(0, MAX_DETAILS - 1) : details;
  rows.push(...shown.map((line) => row("", line, "", 2)));
  if (shown.length < details.length) rows.push(`And ${details.length - shown.length} more.`);
  // Two spaces end a line in markdown too.
  return { message: rows.join("  \n"), label: `Yes, ${verb.toLowerCase()}` };
}

function batchDetails({ headlines }: BatchProposal): string[] {
  return headlines.map(
    ({ title, fate, loss }) => `${upperFirst(fate)}: “${title}”${loss ? `. ${loss}` : ""}`,
  );
}

/** Most important first. */
async function detailsOf({ posts }: Proposal): Promise<string[]> {
  const details = posts.map(async ({ compare, notices, facts }) => {
    const comparison = await compare();
    const names: FactName[] = comparison ? ["refresh"] : ["url", "tags", "draft", "refresh"];
    const named = facts.filter(({ name, isNone }) => names.includes(name) && !isNone);
    // The first rows have named the files.
    const others = notices.filter(({ code }) => code !== "publicFiles");
    return [
      ...(comparison ? lostLines(comparison, QUOTATION) : []),
      ...linesOf(others, "person").map((notice) => `Notice: ${notice}`),
      ...(comparison ? changeLines(comparison, QUOTATION) : []),
      ...named.map(({ label, value }) => `${label}: ${value}`),
    ];
  });
  return (await Promise.all(details)).flat();
}
