import {
  type Cell,
  type Column,
  isRequired,
  isSame,
  isUnique,
  literalDefault,
  type Row,
} from "../schema/schema.ts";
import { readsLikeBody } from "./body.ts";
import { isDate, isUnreadableDate } from "./dates.ts";
import { AUDIENCE } from "./state.ts";
import type { Survey } from "./survey.ts";

export const KIND = /^((content|record|item)_)?(type|kind)$|^(discriminator|dtype)$/;
/** A wrong value in one of these can change who finds the post. */
const SENSITIVE =
  /(^|_)(status|state|stage|privacy|visib\w+|access|audience|level|lang|language|locale|section|channel|scope|site|domain|expires?|expiry|expiration|until|end|unpublish|moderat\w+|review\w*|approv\w+|verified)(_|$)/;
const HARMLESS =
  /(^|_)(count|counter|num|views?|hits|visits|clicks|likes|votes|upvotes|score|rating|words?|reading|read|time|minutes|order|position|sort|weight|priority|rank|version|featured?|pinned|pin|sticky|top|highlight\w*|recommend\w*|comments?|ping|feed|toc|rtl|notif\w+|sent|newsletter|index|noindex|original|sponsored|template|layout|theme|appearance)(_|$)/;
const BYLINE = /^(author|user|owner|writer)(_?(name|email|login))?$|^(posted|written)_by$/;
const SINGLES_OUT = /featured|pinned|sticky|top|sent|highlight|recommend/;
const FROM_HEADER =
  /^(seo|meta|og)_(title|description|keywords|image)$|^(canonical(_url)?|subtitle|series|lang|language|locale|author(_name)?|keywords|featured|pinned)$/;
/** This many visible posts that agree outweigh a column's default. */
const CONVINCING_ROWS = 3;
const UNKNOWN = Symbol("unknown");

/** Settles a column that has no role: it is left alone, given a value, filled from the header, or asked about. */
export function inferSetting(survey: Survey, column: Column): void {
  const name = survey.nameOf(column);
  const place = `${survey.table.name}.${column.name}`;
  const isOfPost = survey.path[0] === "posts";
  const choices = isFlag(name, column) ? [true, false] : survey.knownValues(column).slice(0, 12);
  if (isOfPost && mayBeTheState(survey, column)) {
    const text = `Does ${place} decide whether a post is visible? If so, give the value that shows one; if not, set the column to "ignore" or give it a value.`;
    survey.ask(column, "published", text, choices);
    return;
  }
  const isFilled = survey.rows().length > 0 && survey.rows().every((row) => row[column.name]);
  if (isOfPost && column.default === undefined && isUnreadableDate(survey, column)) {
    const text = `${place} holds dates such as ${JSON.stringify(survey.specimens(column)[0])}, which Draftwire cannot write. Which key of a draft's header has the text to store?`;
    survey.ask(column, "header", text, [`${name}_text`]);
    return;
  }
  const isExpected =
    isRequired(column) || (isFilled && column.default === undefined && !/last|sent|sync|schedul/.test(name));
  if (isExpected && isDate(survey, column) && !SENSITIVE.test(name) && !/read/.test(name)) {
    survey.assign(column, { holds: "created" });
    return;
  }
  const value = settingOf(survey, column);
  if (value === UNKNOWN) {
    survey.ask(column, "value", `Which value goes into ${place} for a new row?`, choices);
    return;
  }
  const stored = value === undefined || isSame(value, literalDefault(column)) ? undefined : { value };
  if (isOfPost && FROM_HEADER.test(name) && column.type !== "other") {
    survey.assign(column, { holds: "header", header: name.replace("author_name", "author"), ...stored });
  } else if (stored) survey.assign(column, { holds: "constant", ...stored });
  if (
    isOfPost &&
    isFilled &&
    (value === "" || (value === undefined && column.default === undefined && BYLINE.test(name)))
  ) {
    const unless = survey.ruleOf(column).header
      ? ` unless its header has ${survey.ruleOf(column).header}`
      : "";
    survey.assume(
      column,
      `Every post has a ${place}, and a new one gets none${unless}. To give it one,`,
      "value",
    );
  }
}

function isFlag(name: string, { type }: Column): boolean {
  return (
    type === "boolean" ||
    (type === "integer" && /^(is|has|allow|show|enable)_|_(enabled|allowed|included)$/.test(name))
  );
}

function isSwitch(survey: Survey, column: Column): boolean {
  return (
    column.type === "integer" &&
    isSame(literalDefault(column), 0) &&
    survey.values(column).every((value) => value === 0 || value === 1)
  );
}

/** With no state found, a flag or a choice under a name that we do not know may well be it. */
function mayBeTheState(survey: Survey, column: Column): boolean {
  const name = survey.nameOf(column);
  const fallback = literalDefault(column);
  const shown = survey.rows().filter((row) => isShown(survey, row));
  // A date that can be null is a weaker sign than a default that no visible post keeps.
  const isAlwaysMoved =
    fallback !== undefined && shown.length > 0 && shown.every((row) => !isSame(row[column.name], fallback));
  const hasState =
    survey.holders("status").length > 0 ||
    (!isAlwaysMoved && survey.holders("date").some((date) => survey.ruleOf(date).hides));
  const isWord = column.type === "text" && /^\p{L}+$/u.test(`${fallback ?? ""}`);
  const isOverridden = isWord && survey.values(column).some((value) => !isSame(value, fallback));
  const isChoice =
    isFlag(name, column) || column.choices.length > 0 || isSwitch(survey, column) || isOverridden;
  const isAgreed = AUDIENCE.test(name) && survey.values(column).length === 1;
  return (
    !hasState && isChoice && !isAgreed && ![HARMLESS, FROM_HEADER, KIND].some((pattern) => pattern.test(name))
  );
}

/** Undefined leaves the column to the database. */
function settingOf(survey: Survey, column: Column): Cell | undefined | typeof UNKNOWN {
  const name = survey.nameOf(column);
  const rows = survey.rows().filter((row) => isShown(survey, row));
  const seen = survey.values(column, rows);
  const isAlwaysSet = rows.length > 0 && rows.every((row) => (row[column.name] ?? null) !== null);
  const shared = isAlwaysSet && seen.length === 1 && !isUnique(survey.table, column) ? seen[0] : undefined;
  const isHarmless = HARMLESS.test(name);
  const isSensitive = !isHarmless && (SENSITIVE.test(name) || KIND.test(name));
  const isChoice =
    (isFlag(name, column) || (isSwitch(survey, column) && !isHarmless) || column.choices.length > 0) &&
    !SINGLES_OUT.test(name);
  if (isDate(survey, column) && !/read/.test(name)) return isRequired(column) ? UNKNOWN : undefined;

  if (
    shared !== undefined &&
    (isSensitive || isChoice || BYLINE.test(name) || /^(template|layout)$/.test(name))
  ) {
    if (
      column.default === undefined ||
      literalDefault(column) === "" ||
      isSensitive ||
      rows.length >= CONVINCING_ROWS
    )
      return shared;
    // Too few to tell whether the site needs it, as with an approval, or these posts just happen to have it.
    if (isChoice && !isHarmless && survey.path[0] === "posts" && !isSame(shared, literalDefault(column)))
      return UNKNOWN;
  }
  if (!isRequired(column) && !(isAlwaysSet && column.default === undefined)) return undefined;
  if (isSensitive) return seen.includes("") ? "" : UNKNOWN;
  if (column.choices.length > 0) return UNKNOWN;
  if (isFlag(name, column)) {
    return (
      /discoverable|sitemap|comments?|feed|listed$/.test(name) &&
      !/dis(able|allow)|unlisted|closed|lock|no_/.test(name)
    );
  }
  const isNumber = column.type === "integer" || column.type === "number";
  if (isNumber && isHarmless) return 0;
  if (!isRequired(column)) return undefined;
  if (isUnique(survey.table, column) || readsLikeBody(survey, column)) return UNKNOWN;
  return (isNumber ? shared : blankOf(column, seen)) ?? UNKNOWN;
}

function blankOf({ type }: Column, seen: readonly Cell[]): Cell | undefined {
  const holdsJson = seen.length > 0 && seen.every((value) => /^[[{]/.test(String(value)));
  if (type === "json" || (type === "text" && holdsJson)) return String(seen[0]).startsWith("[") ? "[]" : "{}";
  if (type === "array") return "{}";
  return type === "text" ? "" : undefined;
}

/** Visible posts are the evidence for what a visible post needs. */
function isShown(survey: Survey, row: Row): boolean {
  return survey.table.columns.every((column) => {
    const { published, hides } = survey.ruleOf(column);
    if (hides) return row[column.name] !== null;
    return published === undefined || isSame(row[column.name], published);
  });
}
