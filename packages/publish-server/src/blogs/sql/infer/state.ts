import { sql } from "kysely";
import { type Cell, type Column, isSame, tableNamed } from "../schema/schema.ts";
import { equals } from "../store.ts";
import { inferAudiences } from "./audiences.ts";
import { isDate, PUBLISHED } from "./dates.ts";
import type { Choice } from "./inference.ts";
import { choicesIn } from "./references.ts";
import type { TableRoles } from "./table-roles.ts";
import { truthsOf } from "./truths.ts";
import { english } from "./wording.ts";

const flag = (words: string): RegExp => new RegExp(`^(?:is_?|has_)?(?:${words})(?:_flag)?$`);
const STATUS = /^((publish(ed|ing)?|publication|pub|workflow|aasm|blog)_)?(status|state)(_id|_code)?$/;
const MAIN = flag("publish|published|live|posted|released|draft|unpublished");
const SHOWN = flag("visible|public|online|active|enabled|approved|show|shown|display|displayed");
const HIDDEN = flag("hidden|hide|private|disabled|offline|inactive|visibility|privacy|access|audience");
const NEGATIVE = flag("draft|unpublished|hidden|hide|private|disabled|offline|inactive|archived");
const PUBLISHED_WORDS = [/^publish(ed)?$/, /^(live|public|posted|released|online|visible|active|pub)$/];
const DRAFT_WORDS = [/^drafts?$/, /^(unpublish(ed)?|private|hidden|offline|inactive|wip)$/];

/** Finds every column that decides whether visitors see a post, and its values. */
export async function inferState(roles: TableRoles): Promise<void> {
  const named = (pattern: RegExp): Column[] => roles.free(pattern).filter((column) => !isDate(roles, column));
  const main = [...roles.holders("status"), ...named(STATUS), ...named(MAIN)];
  const [date] = roles.holders("date");
  if (main.length === 0 && date?.isNullable && PUBLISHED.test(roles.nameOf(date)))
    roles.assign(date, { hides: true });
  const states = [...main, ...named(SHOWN)];
  inferAudiences(roles, states);
  for (const column of states) await inferStateColumn(roles, column, false);
  for (const column of named(HIDDEN)) await inferStateColumn(roles, column, main.length > 0);
  const canHide = roles.holders("status").length > 0 || (date && roles.ruleOf(date).hides);
  for (const column of canHide ? named(flag("archived")) : []) await inferStateColumn(roles, column, true);
}

/** A secondary column must have its open value for a post to show, but another one hides drafts. */
async function inferStateColumn(roles: TableRoles, column: Column, isSecondary: boolean): Promise<void> {
  const { inference } = roles;
  const labelled = await choicesIn(inference, tableNamed(inference.schema, column.references?.table), column);
  const known = (): Choice[] =>
    labelled[0] ? labelled : roles.knownValues(column).map((value) => ({ value }));
  const find = (): (Cell | undefined)[] => byFlagName(roles, column) ?? byWords(known());
  const { holds, published: given = find()[0] } = roles.ruleOf(column);
  // The newest posts may all be live, and the hidden ones are evidence of their own.
  if (given !== undefined && !isSecondary) await roles.addRows(sql`not (${equals(column, given)})`);
  const [shown, hidden] = find();
  const { published = shown } = roles.ruleOf(column);
  // Its default, or the value that all posts share, is dealt with like any other column's.
  if (published === undefined && !holds && /visibility|privacy|access|audience/.test(roles.nameOf(column)))
    return;
  // MySQL's boolean is a small integer, which may hold a third state.
  const isYesOrNo = typeof published === "boolean" || (column.type === "boolean" && truthsOf(roles, column));
  const opposite = isYesOrNo && published !== undefined ? isSame(published, false) : undefined;
  const other = [hidden, opposite].find((value) => value !== undefined && !isSame(value, published));
  const draft = isSecondary ? published : other;
  roles.assign(column, { holds: "status", published, draft });

  const text = `Which value of ${roles.placeOf(column)}${column.comment?.trim() ? ` (${column.comment.trim()})` : ""}`;
  const choices = known().filter(({ value }) => !isSame(value, published ?? draft));
  if (published === undefined) roles.ask(column, "published", `${text} makes a post visible?`, choices);
  // Until the visible value is known, any that is offered for hiding could be that one.
  const hiding = published === undefined ? [] : choices;
  if (roles.ruleOf(column).draft === undefined && !isYesOrNo)
    roles.ask(column, "draft", `${text} hides a post?`, hiding, published !== undefined);
}

/** The values for a visible and a hidden post. */
function byFlagName(roles: TableRoles, column: Column): Cell[] | undefined {
  const name = roles.nameOf(column);
  if (NEGATIVE.test(name)) return truthsOf(roles, column)?.reverse();
  const isFlag = MAIN.test(name) || SHOWN.test(name) || (STATUS.test(name) && /^bool/.test(column.declared));
  return isFlag ? truthsOf(roles, column) : undefined;
}

function byWords(choices: readonly Choice[]): (Cell | undefined)[] {
  const matching = (test: (word: string) => boolean): Cell[] =>
    choices.filter(({ value, label }) => test(label ?? String(value))).map(({ value }) => value);
  const [live = [], hidden = []] = [PUBLISHED_WORDS, DRAFT_WORDS].map((patterns) =>
    patterns
      .map((pattern) => matching((word) => pattern.test(english(word))))
      .find((found) => found.length > 0),
  );
  const sole = (found: readonly Cell[]): Cell | undefined => (found.length === 1 ? found[0] : undefined);
  const short = (word: string, ...others: string[]): Cell | undefined =>
    sole(matching((code) => abbreviates(code, word) && !others.some((other) => abbreviates(code, other))));
  const published = sole(live) ?? short("published", "pending", "private", "planned", "paused");
  return [published, hidden[0] ?? short("draft", "deleted", "done")];
}

function abbreviates(code: string, word: string): boolean {
  return /^[a-z]{1,5}$/i.test(code) && new RegExp(`^${[...code].join(".*")}`, "i").test(word);
}
