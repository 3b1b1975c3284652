// Keys that were most likely meant to hide or limit a note, and do not.
import { isMistyped } from "../../text/nearest.ts";
import { keyIdentity } from "./keys.ts";
import { isLimiting, isMarkKey, marksIn } from "./marks.ts";
import { type HeaderValues, isTable } from "./values.ts";

export interface NearMark {
  readonly key: string;
  /** With its table, if it stands in one: `ghost.visibility`. */
  readonly typed: string;
  readonly meant: string;
}

/** Not every mark: one letter turns `status`, `share` or `protected` into another usual word. */
const LIKELY_KEYS = [
  ...["visibility", "password", "private", "confidential", "draft", "publish", "published", "hidden"],
  ...["unlisted", "members_only", "subscribers_only", "paid_only", "premium", "paywall"],
];
const BLOG_NAME = /^(?:wp|wordpress|ghost)$/i;
const AFTER_BLOG_NAME = /^(?:wp|wordpress|ghost)[-_. ]?(.+)/i;

export function nearMarksIn(values: HeaderValues): NearMark[] {
  return Object.entries(values).flatMap(([key, value]): NearMark[] => {
    if (isTable(value) && BLOG_NAME.test(key))
      return Object.entries(value).flatMap(([inner, own]) => nearMark(inner, `${key}.${inner}`, inner, own));
    if (isMarkKey(key)) return [];
    return nearMark(key, key, AFTER_BLOG_NAME.exec(key)?.[1] ?? key, value);
  });
}

/** Empty unless the value would hide or limit the note under the key that `name` is, or nearly spells. */
function nearMark(key: string, typed: string, name: string, value: unknown): NearMark[] {
  const meant = isMarkKey(name)
    ? name
    : LIKELY_KEYS.find((each) => isMistyped(keyIdentity(name), keyIdentity(each)));
  if (meant === undefined) return [];
  const wouldLimit = marksIn({ [meant]: value }).some((mark) => isLimiting(mark) && mark.fix === undefined);
  return wouldLimit ? [{ key, typed, meant }] : [];
}
