import type { Located } from "@draftwire/shared/drafts/folder/boundary";
import type { DraftFolder } from "@draftwire/shared/drafts/folder/folder";
import { type OptIn, optInAmong, optInOf } from "@draftwire/shared/drafts/folder/opt-in";
import { type FileStamp, isOldEnoughToTrust, isSameStamp } from "@draftwire/shared/drafts/folder/stamp";
import { findHeader } from "@draftwire/shared/drafts/header/block";
import { withLineFeeds } from "@draftwire/shared/text/lines";
import { type Entry, entryOf } from "./entry.ts";
import { foldBeyondAscii } from "./fold.ts";
import { textOf } from "./text-of.ts";

/** One file at one stamp. Parsing is most of the cost of a draft, so it waits until the draft is wanted. */
export class Slot {
  readonly located: Located;
  /** Known once `entry` has been called. */
  optIn: OptIn | undefined;
  private readonly folder: DraftFolder;
  private readonly stamp: FileStamp;
  private readonly isOldEnoughToTrust: boolean;
  private parsed: Entry | undefined;

  /** `stamp` is taken before the file is read, so that a save in between is seen next time. */
  constructor(folder: DraftFolder, located: Located, stamp: FileStamp) {
    this.folder = folder;
    this.located = located;
    this.stamp = stamp;
    this.isOldEnoughToTrust = isOldEnoughToTrust(stamp);
  }

  isCurrent(stamp: FileStamp): boolean {
    return this.isOldEnoughToTrust && isSameStamp(this.stamp, stamp);
  }

  /** Undefined only when the draft is still unparsed and lacks one of the `words`. */
  entry(words: readonly RegExp[]): Entry | undefined {
    if (this.parsed) return this.parsed;
    const { folder, located } = this;
    const text = words.length > 0 ? textOf(located.file) : undefined;
    if (text !== undefined && !mayHold(located.path, text, words)) {
      if (folder.traits().isVault) this.optIn = optInOf(located.path, text);
      return undefined;
    }
    const draft = text === undefined ? folder.load(located).draft : folder.parse(located.path, () => text);
    const isBroken = draft.problems.some(({ kind }) => kind === "brokenHeader");
    this.optIn = isBroken
      ? optInOf(located.path, text ?? textOf(located.file) ?? "")
      : optInAmong(located.path, draft.ownReadiness.marks);
    this.parsed = entryOf(draft, located.file, this.stamp);
    return this.parsed;
  }
}

/** Parsing can bring out words that the header or the first line does not spell, as escapes do. */
function mayHold(path: string, text: string, words: readonly RegExp[]): boolean {
  const source = withLineFeeds(text);
  if (/\\|''|&\w+;|&#/.test(source.slice(0, findHeader(source)?.end ?? source.indexOf("\n")))) return true;
  const [foldedPath, foldedText] = [foldBeyondAscii(path), foldBeyondAscii(source)];
  return words.every((word) => word.test(foldedText) || word.test(foldedPath));
}
