export type DraftStatus = "draft" | "ready";

/** Why a draft is not ready. */
export interface Hold {
  /** The note counts as private only because a file that would tell cannot be read. */
  readonly isInDoubt?: boolean;
  /** A clause: `its header has draft: true`. */
  readonly reason: string;
  /** True for a note that is not meant for the blog at all, as against one that is unfinished. */
  readonly isPrivate: boolean;
}

/** The keys, and places in lists, that lead from a header's top to one value. */
export type KeyPath = readonly string[];

export const AUDIENCE_KINDS = ["public", "members", "paid", "tiers", "password", "private"] as const;
export type AudienceKind = (typeof AUDIENCE_KINDS)[number];

/** What one header key asks for. */
export interface AskedAudience {
  readonly kind: AudienceKind;
  /** Their names, as typed. `visibility: tiers` names none. */
  readonly tiers?: readonly string[];
  /** Never to be shown. `visibility: password` gives none. */
  readonly password?: string;
}

/** A mark that says who may read a draft's post. */
export interface AudienceMark extends AskedAudience {
  /** A clause: `its header has visibility: paid`. It holds no password. */
  readonly reason: string;
  /** Of its key, in the header or in the file that hands it down. */
  readonly path: KeyPath;
}

/** What a header key was read as. `marks` say whether a draft is ready, and for whom. */
export type KeyUse = "title" | "slug" | "date" | "excerpt" | "cover" | "tags" | "categories" | "marks";

export interface UsedKey {
  readonly use: KeyUse;
  readonly path: KeyPath;
}

export interface DraftDate {
  readonly instant: Date;
  /** As typed, or as it stands in the file name. */
  readonly text: string;
  /** False when the text names no zone. `instant` then reads it as UTC, whatever the machine's zone. */
  readonly hasZone: boolean;
  readonly hasTime: boolean;
}

export interface DraftProblem {
  /** An `error` blocks publishing; a `warning` is shown to the person first. */
  readonly severity: "error" | "warning";

  /** Names the cause, the value and the fix. */
  readonly message: string;
  /** From 1, in the file as written. */
  readonly line?: number;
}

/** A problem that was met while the file was read. */
export interface FileProblem extends DraftProblem {
  /** Equal for problems that one kind of fix cures, such as `noTitle`. */
  readonly kind: string;
}

/** A markdown file as both drafts-server and publish-server understand it. */
export interface Draft {
  /** Relative to the folder, with forward slashes. */
  readonly path: string;
  /** Changes whenever the file's bytes do. */
  readonly version: string;
  /** The whole file as written, decoded. Empty when the file cannot be read; `problems` then says why. */
  readonly text: string;
  /** The markdown after the header, with LF line ends, and without a first heading that is the title. */
  readonly body: string;
  /** The line of the file on which `body` starts. */
  readonly bodyLine: number;
  /** Plain text. */
  readonly title: string | undefined;
  readonly slug: string;
  /** True when the header names the slug; false when it comes from the path. */
  readonly hasOwnSlug: boolean;
  readonly date: DraftDate | undefined;
  readonly tags: readonly string[];
  readonly categories: readonly string[];
  readonly status: DraftStatus;
  /** Undefined when it is ready. */
  readonly hold: Hold | undefined;
  /** Its own, or else those that its site hands down. Empty when it does not say. */
  readonly audiences: readonly AudienceMark[];
  /** Plain text. */
  readonly excerpt: string | undefined;
  /** False when the excerpt is only the body's opening. */
  readonly hasOwnExcerpt: boolean;
  /** The cover image's path or URL, as typed. */
  readonly cover: string | undefined;
  /** Every header key, with its value as parsed, but for comments. */
  readonly header: Readonly<Record<string, unknown>>;
  /** The keys that the values above were read from. */
  readonly usedKeys: readonly UsedKey[];
  readonly problems: readonly FileProblem[];
}
