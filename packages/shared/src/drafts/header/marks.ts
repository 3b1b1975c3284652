import { quoted } from "../../text/words.ts";
import { parseDate } from "../dates.ts";
import type { AskedAudience, AudienceKind, KeyPath } from "../draft.ts";
import { audienceKindOf, audiencesNamed, wordsIn } from "./audiences.ts";
import { keyIdentity } from "./keys.ts";
import { isPasswordKey, PASSWORD_IDENTITIES } from "./secrets.ts";
import type { HeaderField } from "./values.ts";
import { type HeaderValues, isTable } from "./values.ts";

/** A header key that says whether a note is shown, or to whom. */
export interface Mark {
  readonly identity: string;
  readonly key: string;
  readonly path: KeyPath;
  /** For people: `draft: true`. */
  readonly typed: string;
  /** The time from which it hides the note; one of the infinities unless it is an expiry date. */
  readonly hidesFrom: number;
  /** What to write, when its value cannot be read. It then hides the note: nothing goes live on a guess. */
  readonly fix: string | undefined;
  readonly audiences: readonly AskedAudience[];
}

/** Whether a value hides the note, or from when; how to correct it; who may read it; or undefined if it is no mark. */
type Verdict = boolean | Date | { readonly fix: string } | AskedAudience[] | undefined;
type Rule = (text: string, value: unknown) => Verdict;

const YES = /^(?:true|yes|y|on|1)$/i;
const NO = /^(?:false|no|n|off|0)$/i;
const NO_LIMIT = /^(?:none|never|disabled|free|public|open)$/i;
const UNFINISHED =
  /\b(?:draft(?:ing)?|wip|idea|todo|progress|review|pending|hidden|unlisted|unpublished|skip|trash)\b/i;
const PRIVATE_STATUS = /(?<![a-z])(?:private|secret|confidential)(?![a-z])/i;
/** Also the stages of a digital garden, all of which are public. */
const FINISHED =
  /^(?:publish(?:ed)?|public|live|ready(?: to (?:publish|post))?|done|final|finished|completed?|posted|released|scheduled|future|active|approved|accepted|stable|true|1|seed(?:ling)?|sapling|budding|evergreen)$/i;
/** A value, or a list of them, that is clear in a sentence without quotes. */
const PLAIN_VALUE = /^(?:[\w .:+-]{1,30}|\[[\p{L}\p{N} ,.:&+_-]{1,80}\])$/u;
/** What Substack, beehiiv and Buttondown call some of their readers. */
const USUAL_TIER = /^(?:premium|founding|only[ _-]?free|patrons)$/i;
const UNSEEN = /^(?:hidden|unlisted|draft)$/i;
const FINISHED_SIGN = /^[✅✔🟢🌱🌿🌲🌳]\ufe0f?$/u;

const choice =
  (hiding: RegExp, showing: RegExp, fix: string): Rule =>
  (text) =>
    hiding.test(text) || (showing.test(text) ? false : { fix });
const ifTrue = choice(YES, NO, "true or false");
const ifFalse = choice(NO, YES, "true or false");
/** MkDocs lists under `hide` the parts of a page to leave out, and themes list networks under `share`. */
const unlessList =
  (rule: Rule): Rule =>
  (text, value) =>
    Array.isArray(value) || isTable(value) ? undefined : rule(text, value);
const published: Rule = (text, value) => typeof parseDate(text) === "string" && ifFalse(text, value);
const eachItem =
  (rule: Rule): Rule =>
  (text, value) =>
    (wordsIn(value) ?? [text]).map((word) => rule(word, word)).find(Boolean) ?? false;
const stage = eachItem((text) => {
  const words = text.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
  if (FINISHED.test(words) || FINISHED_SIGN.test(text)) return false;
  return UNFINISHED.test(words) || { fix: "published or draft" };
});
/** WordPress keeps `private` among its statuses, and means by it what others mean by that visibility. */
const status: Rule = (text, value) =>
  PRIVATE_STATUS.test(text) ? [{ kind: "private" }] : stage(text, value);
const expiry: Rule = (text) => {
  const date = text === "" ? undefined : parseDate(text);
  return typeof date === "string" ? { fix: "a date such as 2024-01-31" } : date?.instant;
};

const visibility: Rule = (_text, value) => {
  const words = wordsIn(value);
  if (!words || words.some((word) => YES.test(word) || NO.test(word))) return { fix: "public or private" };
  return words.some((word) => UNSEEN.test(word)) || audiencesNamed(words);
};
/** Ghost's exports have `access: true` beside their `visibility`. `free` asks for no limit, as under `paywall`. */
const access: Rule = (text, value) => {
  if (YES.test(text)) return undefined;
  return /^free$/i.test(text) ? false : visibility(text, value);
};
/** Newsletters say here who may read, and others for whom a text is written. */
const audience: Rule = (_text, value) => {
  const words = (wordsIn(value) ?? []).filter((word) => audienceKindOf(word) || USUAL_TIER.test(word));
  const asked = audiencesNamed(words);
  return asked.length > 0 ? asked : undefined;
};
const tiers: Rule = (_text, value) => {
  const names = wordsIn(value);
  return names?.length ? [{ kind: "tiers", tiers: names }] : undefined;
};
/** Any value but a no asks for the limit, as `paywall: hard` does. */
const limitsTo =
  (kind: AudienceKind): Rule =>
  (_text, value) => {
    const words = wordsIn(value);
    if (words?.length === 0) return undefined;
    return words?.every((word) => NO.test(word) || NO_LIMIT.test(word)) ? false : [{ kind }];
  };
/** For a key that has other uses, as `members: [Ann, Bo]` has. */
const limitsIf =
  (answer: RegExp, kind: AudienceKind): Rule =>
  (text) =>
    answer.test(text) ? [{ kind }] : undefined;
const password: Rule = (text, value) => {
  if (text === "" || text === "false") return false;
  // `true`, a list or a table asks for a password, and does not spell one.
  const isSpelt = typeof value === "string" || typeof value === "number" || typeof value === "bigint";
  return [{ kind: "password", ...(isSpelt && { password: text }) }];
};

const RULES: ReadonlyMap<string, Rule> = new Map(
  Object.entries<Rule>({
    "draft isdraft private secret confidential hidden unlisted unpublished headless": ifTrue,
    hide: unlessList(ifTrue),
    "published publish ispublished": published,
    "dgpublish public visible": ifFalse,
    share: unlessList(ifFalse),
    "status poststatus": status,
    visibility,
    access,
    audience,
    "tier tiers": tiers,
    "membersonly memberonly subscribersonly subscriberonly loginrequired": limitsTo("members"),
    "gated requiresauth requireauth authrequired requireslogin requirelogin": limitsTo("members"),
    "members subscribers restricted": limitsIf(YES, "members"),
    "patronsonly patrononly supportersonly sponsorsonly": limitsTo("paid"),
    // schema.org's and Buttondown's.
    accessibleforfree: limitsIf(NO, "paid"),
    emailtype: limitsIf(/^premium$/i, "paid"),
    "paid paidonly premium premiumonly paywall paywalled": limitsTo("paid"),
    "protected passwordprotected encrypt encrypted": limitsTo("password"),
    [PASSWORD_IDENTITIES]: password,
    "expirydate unpublishdate": expiry,
    // Eleventy's and Zola's ways to write no page.
    "permalink render": (text) => /^false$/i.test(text),
    "build.render": choice(/^(?:never|link|false)$/i, /^(?:always|true)$/i, "always or never"),
    "build.list": choice(/^(?:never|false)$/i, /^(?:always|local|true)$/i, "always or never"),
  }).flatMap(([identities, rule]) => identities.split(" ").map((identity) => [identity, rule])),
);

/** Hugo and Zola keep a theme's own keys in these. */
const THEME_TABLES = ["params", "extra"];

/** `isPremium` is `premium`. */
function ruleIdentity(key: string, prefix: string = ""): string {
  const identity = prefix + keyIdentity(key);
  return RULES.has(identity) ? identity : identity.replace(/^is/, "");
}

/** Whether a key of this name is a mark in some place. */
export function isMarkKey(key: string): boolean {
  return RULES.has(ruleIdentity(key)) || RULES.has(ruleIdentity(key, "build."));
}

/** Whether it holds its note back, now or later, or keeps it from some readers. */
export function isLimiting({ hidesFrom, audiences }: Mark): boolean {
  return hidesFrom < Infinity || audiences.some(({ kind }) => kind !== "public");
}

/** Whether `marksIn` looks at the value at this path. */
export function isMarkPath(path: KeyPath): boolean {
  const names = path.map(keyIdentity).filter((name) => !THEME_TABLES.includes(name));
  return RULES.has(ruleIdentity(names.join(".")));
}

/** The marks among a header's values, or among those that a site hands down to its pages. */
export function marksIn(values: HeaderValues, parent: KeyPath = [], prefix: string = ""): Mark[] {
  return Object.entries(values).flatMap(([key, value]) => {
    const identity = ruleIdentity(key, prefix);
    if (isTable(value) && identity === "build") return marksIn(value, [...parent, key], "build.");
    if (isTable(value) && THEME_TABLES.includes(identity)) return marksIn(value, [...parent, key]);
    return RULES.has(identity)
      ? (markOf(identity, { key, value, path: [...parent, key] }, prefix) ?? [])
      : [];
  });
}

function markOf(identity: string, { key, value, path }: HeaderField, prefix: string): Mark | undefined {
  const text = textOf(value);
  const verdict = RULES.get(identity)?.(text, value);
  if (verdict === undefined) return undefined;
  const shown = PLAIN_VALUE.test(text) ? text : quoted(text);
  return {
    identity,
    key,
    path,
    typed: isPasswordKey(identity) ? "a password" : `${prefix}${key}: ${shown}`,
    hidesFrom: hidesFrom(verdict),
    fix: typeof verdict === "object" && "fix" in verdict ? verdict.fix : undefined,
    audiences: Array.isArray(verdict) ? verdict : [],
  };
}

function hidesFrom(verdict: Verdict): number {
  if (verdict instanceof Date) return verdict.getTime();
  const hides = Array.isArray(verdict) ? verdict.some(({ kind }) => kind === "private") : verdict;
  return hides ? -Infinity : Infinity;
}

function textOf(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(textOf).join(", ")}]`;
  if (value instanceof Date) return value.toISOString();
  return isTable(value) ? "{…}" : String(value ?? "").trim();
}
