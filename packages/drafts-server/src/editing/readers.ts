import type { AudienceKind } from "@draftwire/shared/drafts/draft";
import type { Readiness } from "@draftwire/shared/drafts/header/readiness";
import { uniq } from "es-toolkit";

const READERS: Readonly<Record<AudienceKind, string>> = {
  public: "everyone",
  members: "members",
  paid: "paying members",
  tiers: "some tiers",
  password: "those with its password",
  private: "its author",
};

/** Who may read a draft's post, in words that are equal when the readers are. */
export function readersOf({ hold, audiences }: Readiness): string {
  const names = audiences.map(({ kind, tiers }) =>
    tiers ? `the tier ${tiers.join(" or ")}` : READERS[kind],
  );
  const limit = names.length > 0 ? `for ${uniq(names).sort().join(" and ")}` : undefined;
  if (hold?.isPrivate) return "private";
  return limit ?? "neither private nor limited to some readers";
}

/** A line if a change lets others read a draft's post. A draft's status does not show that. */
export function readersNote(before: Readiness, after: Readiness): string[] {
  if (readersOf(before) === readersOf(after)) return [];
  return [`It was ${withReason(before)} and is now ${withReason(after)}.`];
}

function withReason(readiness: Readiness): string {
  const reason = readiness.hold?.isPrivate ? readiness.hold.reason : readiness.audiences[0]?.reason;
  return reason ? `${readersOf(readiness)} (${reason})` : readersOf(readiness);
}
