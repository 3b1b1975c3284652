import { uniqBy } from "es-toolkit";
import { isFuture } from "../../../blog/post.ts";
import { type Cell, type Column, columnNamed, isRequired, isSame, keyOf } from "../schema/schema.ts";
import { decodeDate } from "../values/dates.ts";
import { isRelative } from "../values/text.ts";
import { inferDateFormats } from "./date-formats.ts";
import { explain } from "./explanations.ts";
import { inferId, isOwnId } from "./ids.ts";
import { example } from "./inference.ts";
import { inferReference, isReference } from "./references.ts";
import { areXhtml, readingOf, spellingsOf } from "./spellings.ts";
import { AGREEING_ROWS, type TableRoles } from "./table-roles.ts";
import { natureOf } from "./wording.ts";

/** Where two of these read the same rows differently, the person knows which is right. */
const AMBIGUOUS = ["format", "separator", "language"] as const;

/**
 * Compares, column by column, what Draftwire would have written for the table's recent rows with what they hold.
 * Where the two differ, the rows are followed if one rule reproduces them, and otherwise the person is asked.
 */
export async function prove(roles: TableRoles): Promise<void> {
  const keys = [columnNamed(roles.table, roles.key), keyOf(roles.table)];
  const open = roles.free().filter(({ isSerial }) => !isSerial);
  for (const column of roles.table.columns) {
    const { holds, value, filter } = roles.ruleOf(column);
    if (holds !== "constant" || value === undefined) proveSpelling(roles, column);
    else if (!isReference(column)) proveConstant(roles, column, value);
    else if (filter === undefined) await inferReference(roles, column);
  }
  for (const column of open) {
    if (keys.includes(column) || isOwnId(roles, column)) inferId(roles, column, keys.includes(column));
    else if (isReference(column)) await inferReference(roles, column);
    else explain(roles, column);
    proveSpelling(roles, column);
  }
  await inferDateFormats(roles);
  for (const column of roles.holders("date")) proveHiddenDate(roles, column);
  const live = roles.isOfPosts ? roles.live() : [];
  for (const column of roles.holders("excerpt", "cover", "category", "header")) {
    const isTelling = live.length >= (isRequired(column) ? 1 : AGREEING_ROWS);
    if (isTelling && live.every((row) => row[column.name])) roles.assign(column, { expected: true });
  }
}

/** Takes the spelling by which most of the column's texts read as something that a draft says, and write back the same. */
function proveSpelling(roles: TableRoles, column: Column): void {
  const { holds, ...known } = roles.ruleOf(column);
  const isBody = holds === "markdown" || holds === "html";
  const [flags, forms] = isBody ? [roles.holders("format"), ["markdown", "html"]] : [[], [holds ?? null]];
  const alike = roles
    .rows()
    .filter((row) => flags.every((flag) => isSame(row[flag.name], roles.ruleOf(flag).value)));
  const texts = flags.length > 0 && alike.length === 0 ? [] : roles.written(column, alike);
  if (!holds || texts.length === 0) return;
  const given = roles.given.get(column.name);
  const trials = spellingsOf(roles, column, texts).map((spelling) => {
    const rule = { holds, ...known, ...spelling, ...given };
    const readings = texts.map((text) => readingOf({ column, rule }, text));
    return { spelling, rule, readings, score: readings.filter((each) => each !== undefined).length };
  });
  const best = Math.max(...trials.map(({ score }) => score));
  const leaders = trials.filter(({ score }) => score === best);
  const [winner, ...rivals] = uniqBy(leaders, ({ readings }) => readings.join("\n"));
  if (!winner) return;
  const odd = texts[winner.readings.indexOf(undefined)] ?? texts[0];
  const seen = `${roles.placeOf(column)} holds ${example(column, odd)}`;
  const unlike = `${seen}, unlike the ${holds} that Draftwire would write.`;
  const option = AMBIGUOUS.find((key) => rivals.some(({ rule }) => rule[key] !== winner.rule[key]));
  const choices = [winner, ...rivals].map(({ rule }) => (option && rule[option]) ?? null);
  if (best * 2 >= texts.length) {
    if (option) roles.ask(column, option, `${seen}. Which ${option} is that?`, choices);
    else roles.assign(column, winner.spelling);
  } else if (given?.holds) roles.assume(column, `${unlike} If that matters,`, "holds");
  else if (roles.isSettled(column)) roles.assign(column, { holds: "ignore" });
  else roles.ask(column, "holds", `${unlike} What is it?`, [...forms, "ignore"]);
  if (holds === "html" && areXhtml({ column, rule: winner.rule }, texts))
    roles.assign(column, { xhtml: true });
  if (holds === "cover" && !known.base && texts.every(isRelative))
    roles.assume(column, `${unlike} If the site puts a folder's address before it,`, "base");
}

/** The person's own value stands, but the plan says if no post has it. */
function proveConstant(roles: TableRoles, column: Column, value: Cell): void {
  const cells = roles.live().map((row) => row[column.name]);
  const isMet = cells.some((cell) => isSame(cell, value));
  if (isMet || cells.length < AGREEING_ROWS || /event|rank/.test(natureOf(roles.nameOf(column)))) return;
  const text = `${roles.placeOf(column)} holds ${example(column, cells[0])}, unlike what a new row gets.`;
  roles.assume(column, `${text} If that matters,`, "value");
}

/** A site may hide a post for its lack of a date, or take a hidden one with a date for scheduled, and publish it. */
function proveHiddenDate(roles: TableRoles, column: Column): void {
  const rule = { ...roles.ruleOf(column), holds: "date" } as const;
  const [live, hasStatus] = [roles.live(), roles.holders("status").length > 0];
  if (rule.hides !== undefined || rule.empty !== null || live.length === 0) return;
  const dates = roles.hidden().map((row) => decodeDate({ column, rule }, row[column.name], "UTC"));
  const isAlwaysDated = live.every((row) => row[column.name] !== null);
  const text = `Does a hidden post need an empty ${roles.placeOf(column)}, as the site shows or publishes any with one?`;
  if (hasStatus ? isAlwaysDated && dates.length === 0 : !isAlwaysDated)
    roles.ask(column, "hides", text, [true, false], hasStatus || roles.inference.isReviewed);
  else if (hasStatus && isAlwaysDated && dates.every((date) => !date || isFuture(date)))
    roles.assign(column, { hides: true });
}
