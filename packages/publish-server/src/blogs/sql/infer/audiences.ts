import { AUDIENCE_NAME, limitOfName } from "../mapping/audience-names.ts";
import { type Cell, type Column, isRequired, isSame } from "../schema/schema.ts";
import { limitNamedBy, namesPublic } from "../values/audiences.ts";
import type { Choice } from "./inference.ts";
import type { TableRoles } from "./table-roles.ts";
import { truthsOf } from "./truths.ts";

/** These may as well say that the author was paid, or who may edit the post. */
const DOUBTFUL_NAME = /(?:paid|restricted)$/;
const AS_AUDIENCE: Choice = { value: "audience", label: "it says who may read a post" };
const AS_STATUS: Choice = { value: "status", label: "it says whether a post is published" };
const AS_NOTHING: Choice = { value: "ignore", label: "it limits no reader" };

/** Finds the columns that say who may read a post, so that none is taken for its state. `states` are the surer state columns. */
export function inferAudiences(roles: TableRoles, states: readonly Column[]): void {
  const hasState = states.length > 0;
  for (const column of roles.holders("audience")) complete(roles, column);
  for (const column of roles.free().filter((each) => !states.includes(each) && !each.references)) {
    if (limitOfName(roles.nameOf(column))) inferByName(roles, column, hasState);
    else inferByValues(roles, column, hasState);
  }
}

function inferByValues(roles: TableRoles, column: Column, hasState: boolean): void {
  const values = roles.knownValues(column);
  const [hasPublic, hasLimit] = [values.some(namesPublic), values.some(limitNamedBy)];
  if (!AUDIENCE_NAME.test(roles.nameOf(column))) {
    if (hasPublic && hasLimit && !roles.isSettled(column)) askForRole(roles, column, hasState);
  } else if (hasState && (hasPublic || hasLimit)) complete(roles, column);
  else if (hasLimit) askForRole(roles, column, hasState);
}

/** A switch such as `members_only`, or a password. */
function inferByName(roles: TableRoles, column: Column, hasState: boolean): void {
  const name = roles.nameOf(column);
  const open = openValueOf(roles, column);
  // With no other state, a switch called `private` is what hides a post.
  if (open === undefined || (limitOfName(name) === "private" && !hasState)) return;
  const isInUse = roles.values(column).some((cell) => cell !== "" && !isSame(cell, open));
  if (!DOUBTFUL_NAME.test(name)) complete(roles, column);
  else if (isInUse && !roles.isSettled(column)) askForRole(roles, column, true);
}

/** What the column holds for a post that anyone may read. */
function openValueOf(roles: TableRoles, column: Column): Cell | undefined {
  const name = roles.nameOf(column);
  if (!limitOfName(name)) return roles.knownValues(column).find(namesPublic);
  if (!/password/.test(name) || column.type !== "text") return truthsOf(roles, column)?.[1];
  const cells = roles.rows().map((row) => row[column.name]);
  // Where every post has a password, a new one may need it too.
  if (cells.length > 0 && cells.every(Boolean)) return undefined;
  return isRequired(column) || !column.isNullable || cells.includes("") ? "" : null;
}

function complete(roles: TableRoles, column: Column): void {
  const open = openValueOf(roles, column);
  roles.assign(column, { holds: "audience", public: open, limit: limitOfName(roles.nameOf(column)) });
  if (roles.ruleOf(column).public !== undefined) return;
  const isSecret = roles.ruleOf(column).limit === "password";
  const others = isSecret ? [] : roles.knownValues(column).filter((cell) => !limitNamedBy(cell));
  roles.ask(column, "public", `Which value of ${roles.placeOf(column)} lets anyone read a post?`, others);
}

function askForRole(roles: TableRoles, column: Column, hasState: boolean): void {
  const text = `${roles.placeOf(column)} seems to keep posts from some readers. What is it?`;
  roles.ask(column, "holds", text, [AS_AUDIENCE, hasState ? AS_NOTHING : AS_STATUS]);
}
