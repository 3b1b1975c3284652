import { counted, oneLine, quoted } from "@draftwire/shared/text/words";
import { compact, partition, upperFirst } from "es-toolkit";
import type { Reader } from "../remarks/entry.ts";
import { grouped, groupLines, recapLines } from "../remarks/groups.ts";
import { linesOf, wordsOf } from "../remarks/remark.ts";
import { tally } from "./batch-headline.ts";
import type { Outcome, PostResult, Report, Row } from "./outcome.ts";
import { isDone } from "./outcome.ts";

/** Lines of one kind that the model gets. A terminal has room for all. */
const MOST_FOR_MODEL = 20;

export function outcomeText(outcome: Outcome, reader: Reader): string {
  const { report, remarks } = outcome;
  const single = report?.isSingle ? report.rows[0] : undefined;
  const many = report && !single ? batchLines(report, reader) : [];
  const lines = [...(single ? singleLines(single, reader) : many), ...linesOf(remarks, reader)];
  if (reader === "model")
    return [...lines, ...noticeLines(outcome).map((line) => `Notice: ${line}`)].join("\n");
  // The plan of one post has only just been shown, but a long list scrolls away.
  const notices =
    reader === "terminal" && !single ? headed("Notices:", groupLines(outcome.notices, reader)) : [];
  return [...lines, ...notices].join("\n");
}

/** For a result about one post. It says all that the text does, since some hosts show the model only this. */
export function structuredOutcome(outcome: Outcome): Record<string, unknown> | undefined {
  const row = outcome.report?.isSingle ? outcome.report.rows[0] : undefined;
  if (!row?.result) return undefined;
  const note = linesOf([...row.remarks, ...outcome.remarks], "model").join(" ");
  const notices = noticeLines(outcome);
  return { ...row.result, ...(note && { note }), ...(notices.length > 0 && { notices }) };
}

/** An outcome has both a report and notices only after a yes, so the person has been told those already. */
function noticeLines({ notices, report }: Outcome): string[] {
  const lines = report ? recapLines(notices) : groupLines(notices, "model", true);
  return capped(lines, "model", "preview_publish");
}

function singleLines(row: Row, reader: Reader): string[] {
  if (row.state === "blocked") {
    const reasons = linesOf(row.remarks, reader).map((line) => `- ${oneLine(line, 1000)}`);
    return [`Nothing was written. ${row.subject} is blocked:`, ...reasons];
  }
  if (!row.result) return [whyNotWritten(row, reader)];
  return compact([
    resultText(row, row.result),
    row.result.preview && `Preview: ${row.result.preview}`,
    linesOf(row.remarks, reader).join(" "),
  ]);
}

function whyNotWritten({ state, remarks }: Row, reader: Reader): string {
  const causes = linesOf(remarks, reader).join(" ");
  if (state === "stale") return causes;
  if (state !== "unknown") return `Nothing was written. ${causes}`.trim();
  return `It is not known yet whether this was written. ${causes} The change is recorded: once the blog answers, the status shows what became of it, and it can be undone.`;
}

function resultText({ readers, isMerge }: Row, result: PostResult): string {
  const { action, id, type = "post", url, status, date, title, blog, path, version } = result;
  if (path !== undefined) {
    const pulled = isMerge
      ? `Merged the blog's edits of ${type} ${id} into ${path}.`
      : `Pulled ${type} ${id} into ${path}.`;
    const done = action === "unchanged" ? `Nothing to pull: ${path} has all edits of ${type} ${id}.` : pulled;
    return `${done}${readers ? ` It is for ${readers}.` : ""}\nversion: ${version}`;
  }
  const subject = `${type} ${id} ${quoted(title)} on ${blog}`;
  if (status === "deleted") return `Deleted ${subject}, which that publish had made.`;
  const states = {
    published: "live",
    pushed: "pushed",
    scheduled: `scheduled for ${date}`,
    draft: "hidden as a draft",
    private: "private",
  };
  const state = states[status];
  const what = action === "unchanged" ? "Nothing to write for" : upperFirst(action);
  const at = status === "pushed" ? ", expected at" : " at";
  const where = url !== undefined && isPublished(status) ? `${at} ${url}` : "";
  return `${what} ${subject}: ${state}${readers ? `, for ${readers},` : ""}${where}`.replace(/,$/, "");
}

function batchLines(report: Report, reader: Reader): string[] {
  const written = rowsIn(report, "written");
  const blocked = rowsIn(report, "blocked").map((row) => reasonLine(row, reader));
  const leftOut = rowsIn(report, "leftOut").map((row) => reasonLine(row, reader));
  const mishaps = capped(mishapLines(report, reader), reader, "publish_status");
  const omissions = linesOf(report.omissions, reader);
  if (reader === "terminal")
    return [
      ...mishaps,
      summaryOfBatch(report),
      ...headed("Blocked:", blocked),
      ...headed("Left out:", leftOut),
    ];
  return [
    summaryOfBatch(report),
    ...mishaps,
    ...omissions,
    ...capped(blocked, reader, "preview_publish").map((line) => `Blocked: ${line}`),
    ...capped(leftOut, reader, "publish_status").map((line) => `Left out: ${line}`),
    ...capped(written.map(writtenLine), reader, "publish_status"),
  ];
}

/** Names a draft that is not written, and says why. */
export function reasonLine({ subject, remarks }: Pick<Row, "subject" | "remarks">, reader: Reader): string {
  const reasons = compact(remarks.map((remark) => wordsOf(remark, reader, reader === "model")));
  return reasons.length > 0 ? `${subject}: ${oneLine(reasons.join(" "), 10_000)}` : subject;
}

/** What went wrong in a batch, or otherwise than planned. */
export function mishapLines(report: Report, reader: Reader): string[] {
  const untried = rowsIn(report, "untried").map(({ subject }) => subject);
  const [whole, flawed] = partition(rowsIn(report, "written"), isDone);
  // The advice that each hidden or merged post gets would drown the rest.
  const remarkable = whole.map(({ subject, remarks }) => ({
    subject,
    remarks: remarks.filter(({ code }) => code !== "isHidden" && code !== "canRestore"),
  }));
  return [
    ...flawed.map(({ subject, remarks }) => `${subject}: ${linesOf(remarks, reader).join(" ")}`),
    ...rowsIn(report, "stale", "failed", "unknown").map(
      (row) => `${row.subject}: ${whyNotWritten(row, reader)}`,
    ),
    ...(untried.length > 0 ? [`Not tried: ${untried.join(", ")}`] : []),
    ...groupLines(grouped(remarkable), reader),
  ];
}

function summaryOfBatch(report: Report): string {
  const count = (...states: Row["state"][]): number => rowsIn(report, ...states).length;
  const skipped = skippedTally(report.rows);
  if (report.kind !== "pull" && count("blocked", "leftOut", "unchanged") === report.rows.length)
    return `Nothing to write on ${report.blog}${skipped && `: ${skipped}`}.`;
  const written = rowsIn(report, "written");
  const rest = tally(
    [
      [written.filter((row) => !isDone(row)).length, "of them not as planned"],
      [count("failed", "stale"), "failed"],
      [count("unknown"), "not known yet"],
      [count("untried"), "not tried"],
    ],
    "; ",
  );
  if (report.kind === "pull") {
    const merged = written.filter(({ isMerge }) => isMerge).length;
    return `${counted(written.length - merged, "new draft")}, ${merged} merged, ${count("unchanged")} unchanged${rest && `; ${rest}`}.`;
  }
  const isUndo = report.kind === "undo";
  // A second undo would take the finished ones back one step more.
  const advice = isUndo ? "To go on, name only those that were not undone." : "Do the same again to go on.";
  const done = `${isUndo ? "Undid the last change to" : "Wrote"} ${counted(written.length, "post")}`;
  return `${done}${rest && `; ${rest}`}.${rest && ` ${advice}`} Blog: ${report.blog}.${skipped && ` Left as they were: ${skipped}.`}`;
}

/** `2 blocked, 1 left out, 7 unchanged`. */
export function skippedTally(rows: readonly Row[]): string {
  const count = (wanted: Row["state"]): number => rows.filter(({ state }) => state === wanted).length;
  return tally([
    [count("blocked"), "blocked"],
    [count("leftOut"), "left out"],
    [count("unchanged"), "unchanged"],
  ]);
}

function writtenLine({ subject, result, readers }: Row): string {
  const { action, status, date, url, preview } = result ?? {};
  const parts = [
    `${subject}: ${action}`,
    action !== status && status,
    readers && `for ${readers}`,
    date,
    isPublished(status) && url,
    preview && `preview: ${preview}`,
  ];
  return parts.filter(Boolean).join(", ");
}

function isPublished(status: PostResult["status"] | undefined): boolean {
  return status === "published" || status === "pushed" || status === "scheduled";
}

function rowsIn({ rows }: Report, ...states: Row["state"][]): Row[] {
  return rows.filter(({ state }) => states.includes(state));
}

export function headed(heading: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [heading, ...lines.map((line) => `  ${line}`)] : [];
}

/** `tool` gives the rest. */
function capped(lines: readonly string[], reader: Reader, tool: string): string[] {
  if (reader !== "model") return [...lines];
  const rest = lines.length - MOST_FOR_MODEL;
  const shown = lines.slice(0, MOST_FOR_MODEL).map((line) => oneLine(line, 500));
  return rest > 0 ? [...shown, `And ${rest} more; ${tool} lists all.`] : shown;
}
