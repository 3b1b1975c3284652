import { realpathSync } from "node:fs";
import path from "node:path";
import type { Draft } from "@draftwire/shared/drafts/draft";
import { codeOf } from "@draftwire/shared/errors";
import type { Link } from "../ledger/records.ts";
import { similarity, sketchOf } from "./sketch.ts";

/** Whether the file that a link was made from is gone. */
export function isOrphan(link: Pick<Link, "folder" | "path">): boolean {
  const file = path.join(link.folder, link.path);
  try {
    // Where the file system ignores case, a file renamed to another case still opens under its old name.
    const actual = realpathSync.native(file);
    return actual !== file && actual.toLowerCase() === file.toLowerCase();
  } catch (error) {
    return codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR";
  }
}

export interface Ancestry {
  readonly link: Link;
  /** False when the texts are alike but the draft may as well be a new post on the same pattern. */
  readonly isCertain: boolean;
}

/** Pairs drafts that have no link with links whose file is gone. No link is certain for two drafts. */
export function traceRenames(drafts: readonly Draft[], orphans: readonly Link[]): Map<string, Ancestry> {
  const traced = new Map<string, Ancestry>();
  if (orphans.length === 0) return traced;

  // A moved folder orphans every link at once; matching unchanged files first keeps that linear.
  const unclaimed = new Set(orphans);
  const byVersion = new Map(orphans.map((link) => [`${link.draft.version} ${link.draft.slug}`, link]));
  for (const draft of drafts) {
    const link = byVersion.get(`${draft.version} ${draft.slug}`);
    if (link && unclaimed.delete(link)) traced.set(draft.path, { link, isCertain: true });
  }

  const candidates = drafts
    .filter((draft) => unclaimed.size > 0 && !traced.has(draft.path))
    .flatMap((draft) => {
      const sketch = sketchOf(draft.body);
      return [...unclaimed].flatMap((link) => weigh(draft, sketch, link) ?? []);
    });
  for (const { draft, link, isCertain } of candidates.sort((a, b) => b.score - a.score)) {
    if (traced.has(draft.path) || !unclaimed.has(link)) continue;
    traced.set(draft.path, { link, isCertain });
    if (isCertain) unclaimed.delete(link);
  }
  return traced;
}

/** Weekly notes and release posts share most of their text, so likeness counts only with the same date. */
function weigh(
  draft: Draft,
  sketch: string,
  link: Link,
): (Ancestry & { draft: Draft; score: number }) | undefined {
  const overlap = similarity(sketch, link.draft.sketch);
  const sameSlug = draft.slug === link.draft.slug;
  const sameTitle = draft.title === link.draft.title;
  const sameDate = draft.date?.text === link.draft.date;
  const isCertain =
    draft.version === link.draft.version ||
    (sameSlug && (draft.hasOwnSlug || (sameTitle && sameDate))) ||
    (sketch === link.draft.sketch && overlap > 0 && (sameDate || sameTitle)) ||
    (sameDate && overlap >= (sameSlug || sameTitle ? 0.3 : 0.8));
  if (!isCertain && overlap < 0.5 && !sameTitle) return undefined;
  return {
    draft,
    link,
    isCertain,
    score: overlap + Number(sameSlug) + Number(sameTitle) + 4 * Number(isCertain),
  };
}
