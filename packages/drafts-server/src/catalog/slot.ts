import type { Located } from "@draftwire/shared/drafts/boundary";
import { decodeText } from "@draftwire/shared/drafts/encoding";
import { readDraftFile } from "@draftwire/shared/drafts/file";
import type { DraftFolder } from "@draftwire/shared/drafts/folder";
import { findHeader } from "@draftwire/shared/drafts/header-block";
import { withLineFeeds } from "@draftwire/shared/drafts/lines";
import { fold } from "../search/fold.ts";
import { type Entry, entryOf } from "./entry.ts";
import { isSameStamp, isSettled, type Stamp } from "./stamp.ts";

/** One file at one stamp. Parsing is most of the cost of a draft, so it waits until the draft is wanted. */
export class Slot {
  readonly located: Located;
  private readonly folder: DraftFolder;
  private readonly stamp: Stamp;
  private readonly isSettled: boolean;
  private parsed: Entry | undefined;
  /** The folded path and text of a file that has been read but not parsed. */
  private sketch: string | undefined;

  /** `stamp` is taken before the file is read, so that a save in between is seen next time. */
  constructor(folder: DraftFolder, located: Located, stamp: Stamp) {
    this.folder = folder;
    this.located = located;
    this.stamp = stamp;
    this.isSettled = isSettled(stamp);
  }

  isCurrent(stamp: Stamp): boolean {
    return this.isSettled && isSameStamp(this.stamp, stamp);
  }

  /** Undefined only when the draft is still unparsed and lacks one of the folded `words`. */
  entry(words: readonly string[]): Entry | undefined {
    if (this.parsed) return this.parsed;
    const text = words.length > 0 && this.sketch === undefined ? this.readSketch() : undefined;
    if (words.some((word) => this.sketch?.includes(word) === false)) return undefined;
    const { folder, located } = this;
    const draft = text === undefined ? folder.load(located).draft : folder.parse(located.path, () => text);
    this.sketch = undefined;
    this.parsed = entryOf(draft, located.file, this.stamp);
    return this.parsed;
  }

  /** Leaves no sketch where parsing can bring out words that the text does not spell, as escapes do. */
  private readSketch(): string | undefined {
    let text: string;
    try {
      text = decodeText(readDraftFile(this.located.file).bytes);
    } catch {
      // Loading it gives the reason, as a problem of the draft.
      return undefined;
    }
    const source = withLineFeeds(text);
    const top = source.slice(0, findHeader(source)?.end ?? source.indexOf("\n"));
    if (!/\\|''|&\w+;|&#/.test(top)) this.sketch = fold(`${this.located.path}\n${source}`);
    return text;
  }
}
