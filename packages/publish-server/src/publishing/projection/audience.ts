// Who may read a post. A limit that the blog cannot enforce blocks it, whatever status is asked for.

import type { AudienceMark } from "@draftwire/shared/drafts/draft";
import { keyIdentity } from "@draftwire/shared/drafts/header/keys";
import { once, uniq, uniqBy } from "es-toolkit";
import { GATE, isWider, readersOf } from "../../blog/audience.ts";
import type { Declaration, HeldAudiences } from "../../blog/declaration.ts";
import type { FieldName } from "../../blog/fields.ts";
import { type Audience, PUBLIC, type Tag } from "../../blog/post.ts";
import type { Request } from "./account.ts";
import { type Account, checkLength } from "./account.ts";

const MEMBERS: Audience = { kind: "members", tiers: [] };
const GATE_REASON = "its text has <!--members-only-->";

interface Choice {
  readonly audience: Audience;
  /** Undefined on a blog that has no passwords. */
  readonly password: string | undefined;
}

/** The blog's audiences, which are then read at most once. `usual` is read at once if a new post will need it. */
export async function readAudiences(
  { audiences }: Declaration,
  requests: readonly Request[],
): Promise<HeldAudiences> {
  const { usual, tiers } = audiences;
  const known = { ...audiences, usual: usual && once(usual), tiers: tiers && once(tiers) };
  if (requests.some(({ content, existing }) => !existing && content.audiences.length === 0))
    await known.usual?.();
  return known;
}

/** `extra` are the post's other fields, as planned. */
export async function chooseAudience(
  account: Account,
  extra: Readonly<Record<FieldName, string>>,
): Promise<Choice> {
  const { content, existing, holds, remarks } = account;
  const marks = content.audiences.filter((mark) => !isKeptInOwnField(account, mark, extra));
  const unchosen = async (): Promise<Audience> =>
    existing?.audience ?? (await holds.audiences.usual?.()) ?? PUBLIC;
  const named = await audienceNamed(account, marks, unchosen);
  const asked = named ?? (await unchosen());
  const audience = GATE.test(content.html) ? await behindGate(account, asked, marks[0]) : asked;
  if (holds.audiences.isFixed) {
    const fixed = await unchosen();
    if (isWider(audience, fixed) || isWider(fixed, audience))
      remarks.push({ code: "fixedAudience", readers: readersOf(audience), instead: readersOf(fixed) });
  }
  if (audience.kind === "private" && content.status === "published") remarks.push({ code: "staysPrivate" });
  const hasPasswords = holds.audiences.kinds.includes("password");
  return { audience, password: hasPasswords ? choosePassword(account, audience, marks) : undefined };
}

/** A mapping may send such a key to a column. The core cannot tell what that enforces, so it only leaves it as it is. */
function isKeptInOwnField(
  { existing, holds }: Account,
  { path }: AudienceMark,
  extra: Readonly<Record<FieldName, string>>,
): boolean {
  return Object.entries(holds.fields).some(
    ([name, held]) =>
      held?.key !== undefined &&
      keyIdentity(held.key) === keyIdentity(path.join(".")) &&
      Boolean(extra[name]) &&
      extra[name] === existing?.extra[name],
  );
}

/** Undefined where the draft does not say, or the plan is blocked. */
async function audienceNamed(
  account: Account,
  marks: readonly AudienceMark[],
  unchosen: () => Promise<Audience>,
): Promise<Audience | undefined> {
  const { content, existing, holds, remarks } = account;
  const [first] = marks;
  if (!first) return undefined;
  const { kind, reason } = first;
  if (marks.some((mark) => mark.kind !== kind)) {
    remarks.push({ code: "twoAudiences", reasons: uniq(marks.map((mark) => mark.reason)) });
    return undefined;
  }
  if (kind === "public") return PUBLIC;
  if (holds.audiences.kinds.includes(kind))
    return { kind, tiers: kind === "tiers" ? await tiersNamed(account, marks) : [] };
  // A blog that can set no such limit still keeps the one that the post has anyway.
  if (namesJust(marks, await unchosen())) return undefined;
  // To take a post down because it is private is what any blog can do.
  if (kind === "private" && existing && content.status === "draft") return undefined;
  const [word] = first.tiers ?? [];
  if (word === undefined) refuse(account, { kind, tiers: [] }, reason);
  else remarks.push({ code: "unknownTier", name: word, reason, choices: wordsFor(holds.audiences, []) });
  return undefined;
}

function namesJust(marks: readonly AudienceMark[], { kind, tiers }: Audience): boolean {
  const isOwnTier = (name: string): boolean => tierNamed(name, tiers) !== undefined;
  return marks.every((mark) => mark.kind === kind && !mark.password && (mark.tiers ?? []).every(isOwnTier));
}

function refuse({ existing, holds, remarks }: Account, audience: Audience, reason: string): void {
  const isLive = existing?.visibility === "live";
  remarks.push({
    code: "cannotLimitReaders",
    blog: holds.name,
    readers: readersOf(audience),
    reason,
    isLive,
  });
}

function wordsFor({ kinds }: HeldAudiences, tiers: readonly Tag[]): string[] {
  return ["public", ...kinds.filter((kind) => kind !== "tiers"), ...tiers.map(({ name }) => name)];
}

async function tiersNamed(
  { existing, holds, remarks }: Account,
  marks: readonly AudienceMark[],
): Promise<readonly Tag[]> {
  const asked = marks.flatMap(({ tiers = [], reason }) => tiers.map((name) => ({ name, reason })));
  const present = existing?.audience.tiers ?? [];
  if (asked.length === 0 && present.length > 0) return present;
  const known = (await holds.audiences.tiers?.()) ?? [];
  const choices = wordsFor(holds.audiences, known);
  if (asked.length === 0) remarks.push({ code: "noTiers", choices });
  const tiers = asked.flatMap(({ name, reason }) => {
    const tier = tierNamed(name, present) ?? tierNamed(name, known);
    if (!tier)
      remarks.push({
        code: "unknownTier",
        name,
        reason,
        choices: [...choices, ...known.map(({ slug }) => slug)],
      });
    return tier ?? [];
  });
  return uniqBy(tiers, ({ slug }) => slug);
}

/** Undefined also where several have that name, since only a slug tells those apart. */
function tierNamed(typed: string, tiers: readonly Tag[]): Tag | undefined {
  const named = tiers.filter(({ name }) => name.toLowerCase() === typed.toLowerCase());
  return named.length === 1 ? named[0] : tiers.find(({ slug }) => slug === typed.toLowerCase());
}

/** On a public post a gate hides nothing, so such a post becomes one for members. `mark` names the audience. */
async function behindGate(
  account: Account,
  audience: Audience,
  mark: AudienceMark | undefined,
): Promise<Audience> {
  const { existing, holds, remarks } = account;
  if (!holds.audiences.kinds.includes("members")) {
    refuse(account, MEMBERS, GATE_REASON);
    return audience;
  }
  if (audience.kind !== "public") return audience;
  if (mark?.kind !== "public") {
    const usual = (await holds.audiences.usual?.()) ?? PUBLIC;
    return isWider(usual, MEMBERS) ? MEMBERS : usual;
  }
  // A post that was opened to everyone on the blog may keep its gate.
  const isIdleAlready = existing?.audience.kind === "public" && GATE.test(existing.html ?? "");
  remarks.push(
    isIdleAlready ? { code: "idleGate" } : { code: "twoAudiences", reasons: [mark.reason, GATE_REASON] },
  );
  return audience;
}

function choosePassword(account: Account, audience: Audience, marks: readonly AudienceMark[]): string {
  const { existing, holds, remarks } = account;
  if (audience.kind !== "password") return "";
  const password = marks.find((mark) => mark.password)?.password ?? existing?.extra.password ?? "";
  const { takes, maxLength } = holds.fields.password ?? {};
  if (password === "") remarks.push({ code: "noPassword" });
  else if (takes && takes.read(password) === undefined)
    remarks.push({ code: "unfitValue", key: "password", place: takes.place });
  if (existing?.audience.kind === "password" && password !== existing.extra.password)
    remarks.push({ code: "newPassword" });
  checkLength(account, "password", password, maxLength);
  return password;
}
