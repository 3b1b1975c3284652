// A post's mark is its link in short. So a machine that has no link, or an older one, can go by the mark.
import type { Draft } from "@draftwire/shared/drafts/draft";
import { hashOf, isSameHash } from "../../blog/fingerprint.ts";
import { hashIn, type Mark, withHashes } from "../../blog/mark.ts";
import { fingerprintsIn, withFingerprints } from "../../blog/marked-fields.ts";
import type { StoredPost } from "../../blog/post.ts";
import type { Link } from "../../ledger/records.ts";
import { factsOf } from "./matching.ts";

const DRAFT_FACTS = ["version", "title", "slug", "date", "status", "textDigest"] as const;
type DraftFact = (typeof DRAFT_FACTS)[number];

const STATUSES = ["draft", "ready", "private"] as const;

/** Stands for a value that the draft had, and has no longer. The mark cannot say which. */
const ANOTHER = "(another)";

/** `blank` has the mark's source and time. */
export function markOf(link: Link, blank: Mark): Mark {
  const facts = DRAFT_FACTS.map((name) => [`draft ${name}`, hashOf(link.draft[name] ?? "")]);
  const flags = [
    ...(link.wasLive ? [] : ["never live"]),
    ...(link.pulled ? ["pulled"] : []),
    ...(link.pulled?.rendersAnew ? ["renders anew"] : []),
  ];
  const marked = withHashes(blank, {
    ...Object.fromEntries(facts),
    ...Object.fromEntries(flags.map((flag) => [flag, ""])),
    ...Object.fromEntries(link.addedTags.map((slug) => [`added ${slug}`, hashOf(slug)])),
  });
  return withFingerprints(marked, link);
}

/** Whether the draft that made the mark had this value. */
export function hadFact(mark: Mark, name: DraftFact, value: string | undefined): boolean {
  return isSameHash(hashIn(mark, `draft ${name}`), hashOf(value ?? ""));
}

/** Whether the post was written after all that this link knows of. */
export function isNewerThan(mark: Mark, link: Link | undefined): boolean {
  return mark.writtenAt > (link?.markedAt ?? 0);
}

/** The link that the machine which made the mark has, as far as the mark tells it. */
export function linkFromMark(mark: Mark, post: StoredPost, draft: Draft, root: string): Link {
  const present = factsOf(draft);
  const former = (name: DraftFact): string =>
    hadFact(mark, name, present[name]) ? (present[name] ?? "") : ANOTHER;
  const has = (flag: string): boolean => hashIn(mark, flag) !== undefined;
  return {
    postId: post.id,
    folder: root,
    path: draft.path,
    draft: {
      version: former("version"),
      title: former("title"),
      slug: former("slug"),
      date: hadFact(mark, "date", undefined) ? undefined : former("date"),
      status: STATUSES.find((status) => hadFact(mark, "status", status)) ?? present.status,
      textDigest: former("textDigest"),
    },
    addedTags: post.tags
      .map(({ slug }) => slug)
      .filter((slug) => isSameHash(hashIn(mark, `added ${slug}`), hashOf(slug))),
    media: [],
    ...fingerprintsIn(mark, post),
    creationStamp: post.creationStamp,
    wasLive: !has("never live"),
    pulled: has("pulled") ? { rendersAnew: has("renders anew") } : undefined,
    markedAt: mark.writtenAt,
    isFromMark: true,
  };
}
