import type { AudienceMark, DraftStatus, Hold } from "../draft.ts";
import type { Header } from "./header.ts";
import { type Mark, marksIn } from "./marks.ts";
import { nearMarksIn } from "./near-marks.ts";
import { privateFolderOn } from "./private-folders.ts";

export interface Readiness {
  readonly status: DraftStatus;
  readonly hold: Hold | undefined;
  readonly audiences: readonly AudienceMark[];
}

/** What a note's header and path say, before the files around it are looked at. */
export interface OwnReadiness {
  readonly path: string;
  readonly marks: readonly Mark[];
  /** What holds the note back whatever its marks say. */
  readonly fixedHold: Hold | undefined;
}

/** Obsidian Publish's and Quartz's, Digital Garden's, and Enveloppe's. */
export const OPT_IN_KEYS = ["publish", "dgpublish", "share"];
const PRIVATE_KEYS = [
  ...OPT_IN_KEYS,
  "private",
  "secret",
  "confidential",
  "public",
  "visibility",
  "access",
  "audience",
];

/** Also reports the marks that cannot be read, or that the blog will not honour. */
export function ownReadiness(path: string, header: Header, holdsOnlyDrafts: boolean): OwnReadiness {
  const marks = marksIn(header.values);
  for (const { identity, key, path: keyPath, typed, hidesFrom, fix } of marks) {
    // Any `permalink` but `false` is an address, of which a blog may store nothing.
    if (identity !== "permalink" || hidesFrom < 0) header.use("marks", keyPath);
    if (fix)
      header.report(
        "warning",
        "badMark",
        { key },
        `${typed} cannot be read, so this counts as a draft. Write ${fix}.`,
      );
    if (hidesFrom > Date.now() && hidesFrom < Infinity)
      header.report(
        "warning",
        "expiry",
        { key },
        `The blog does not act on ${typed}. Publish again after that, to hide the post.`,
      );
  }
  for (const { key, typed, meant } of nearMarksIn(header.values))
    header.report(
      "error",
      "nearMark",
      { key },
      `The key ${typed} keeps no reader out. Did you mean "${meant}"? Write that as a key of its own, or remove this one if anyone may read all of the post.`,
    );
  const misread = header.misreadMarks();
  for (const keyPath of misread)
    header.report(
      "error",
      "misreadMark",
      { key: keyPath.at(-1) ?? "" },
      `The value of ${keyPath.join(".")} is not read as it was typed, and it decides who sees this note. Put the whole value in quotes.`,
    );
  const reason =
    header.isBroken || misread.length > 0
      ? "its header cannot be read"
      : holdsOnlyDrafts && "it is in a _drafts folder";
  return { path, marks, fixedHold: holdByPath(path) ?? (reason ? { reason, isPrivate: false } : undefined) };
}

/** The served folder's own name does not count: people call it `drafts`. */
export function holdByPath(path: string): Hold | undefined {
  const secret = privateFolderOn(path);
  const folder = secret ?? /(?:^|\/)(_?drafts?)\//i.exec(path)?.[1];
  if (folder) return { reason: `it is in a ${folder} folder`, isPrivate: secret !== undefined };
  const name = path.slice(path.lastIndexOf("/") + 1);
  if (!name.startsWith("_")) return undefined;
  const reason = /^_index\./i.test(name)
    ? "an _index file is a section's page, not a post"
    : "its name starts with _";
  return { reason, isPrivate: false };
}

/** `source` is where the marks stand: `its header`. */
export function holdsBy(marks: readonly Mark[], source: string): Hold[] {
  return marks
    .filter(({ hidesFrom }) => hidesFrom <= Date.now())
    .map(({ identity, typed, audiences }) => ({
      reason: `${source} has ${typed}`,
      isPrivate: PRIVATE_KEYS.includes(identity) || audiences.some(({ kind }) => kind === "private"),
    }));
}

export function audiencesBy(marks: readonly Mark[], source: string): AudienceMark[] {
  return marks.flatMap(({ audiences, typed, path }) =>
    audiences.map((asked) => ({ ...asked, path, reason: `${source} has ${typed}` })),
  );
}

/** `others` and `inherited` come from the note's surroundings. */
export function readinessOf(
  { marks, fixedHold }: OwnReadiness,
  others: readonly Hold[] = [],
  inherited: readonly AudienceMark[] = [],
): Readiness {
  const holds = [...(fixedHold ? [fixedHold] : []), ...holdsBy(marks, "its header"), ...others];
  const hold = holds.find(({ isPrivate }) => isPrivate) ?? holds[0];
  const audiences = [...audiencesBy(marks, "its header"), ...inherited];
  return { status: hold ? "draft" : "ready", hold, audiences };
}
