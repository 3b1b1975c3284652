// What a column's name says about who may read a post.
import { snakeCase } from "es-toolkit";
import type { Rule } from "../../../config/format.ts";
import { isSame } from "../schema/schema.ts";

export const AUDIENCE_NAME: RegExp = /^(?:post_)?(?:visibility|privacy|access|audience)(?:_level)?$/;

/** A column of this name limits a post whenever it is set. */
const LIMIT_NAMES: readonly (readonly [RegExp, Rule["limit"]])[] = [
  [/^(?:is_?)?private$/, "private"],
  [
    /^(?:is_?)?(?:(?:members?|subscribers?)_?only|login_required|requires_(?:login|auth)|gated|restricted)$/,
    "members",
  ],
  [/^(?:is_?|has_?)?(?:(?:paid|premium|patrons?)(?:_?only)?|paywall(?:ed)?)$/, "paid"],
  [/^(?:post_)?password(?:_hash|_digest)?$|^(?:is_?)?password_protected$/, "password"],
];

export function limitOfName(name: string): Rule["limit"] {
  return LIMIT_NAMES.find(([pattern]) => pattern.test(name))?.[1];
}

/**
 * Saved mappings may call a column of audiences a status that is the same for visible and hidden posts.
 * Read so, a limited post would pass for a draft, and showing it would lift its limit.
 */
export function withAudienceRole(columnName: string, rule: Rule): Rule {
  const { holds, published, draft } = rule;
  if (holds !== "status" || published === undefined || draft === undefined || !isSame(published, draft))
    return rule;
  const name = snakeCase(columnName);
  const limit = limitOfName(name);
  if (!limit && !AUDIENCE_NAME.test(name)) return rule;
  return {
    holds: "audience",
    public: published,
    ...(limit && { limit }),
    ...(rule.except && { except: rule.except }),
  };
}
