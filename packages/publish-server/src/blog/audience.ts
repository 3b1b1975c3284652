import type { AudienceKind } from "@draftwire/shared/drafts/draft";
import type { Audience, PostFields } from "./post.ts";

/** What follows it is not for the public. */
export const GATE: RegExp = /<!-- *members-only *-->/i;

const READERS: Readonly<Record<Exclude<AudienceKind, "tiers">, string>> = {
  public: "everyone",
  members: "members",
  paid: "paying members",
  password: "those who have its password",
  private: "the blog's editors",
};

/** By kind: the others whose readers can all read a post of that kind. */
const INCLUDED: Readonly<Record<AudienceKind, readonly AudienceKind[]>> = {
  public: ["members", "paid", "tiers", "password", "private"],
  members: ["paid", "tiers", "private"],
  paid: ["tiers", "private"],
  tiers: ["private"],
  password: ["private"],
  private: [],
};

/** Whether someone who cannot read a post for `former` can read one for `audience`. */
export function isWider(audience: Audience, former: Audience): boolean {
  if (audience.kind !== former.kind) return !INCLUDED[former.kind].includes(audience.kind);
  return audience.tiers.some(({ slug }) => !former.tiers.some((tier) => tier.slug === slug));
}

/** Follows "for": `paying members`. */
export function readersOf({ kind, tiers }: Audience): string {
  if (kind !== "tiers") return READERS[kind];
  return tiers.length > 0
    ? `members of ${tiers.map(({ name }) => name).join(" or ")}`
    : "members of some tiers";
}

/** Follows "for", and says so where the limit spares the text above a gate. */
export function readersOfPost({ audience, html = "" }: Pick<PostFields, "audience" | "html">): string {
  const hasOpening = audience.kind !== "public" && GATE.test(html);
  return readersOf(audience) + (hasOpening ? " (opening for everyone)" : "");
}

/** As `visibility` in a header has it: `paid`, or the tiers' names. */
export function audienceWord({ kind, tiers }: Audience): string {
  return tiers.length > 0 ? tiers.map(({ name }) => name).join(", ") : kind;
}

/** For a list or a result, in which a post that says nothing is public. */
export function limitWord(audience: Audience): string | undefined {
  return audience.kind === "public" ? undefined : audienceWord(audience);
}
