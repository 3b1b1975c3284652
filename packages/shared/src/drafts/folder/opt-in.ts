import { closeSync, openSync, readSync } from "node:fs";
import { decodeText } from "../../text/encoding.ts";
import { withLineFeeds } from "../../text/lines.ts";
import { MARKDOWN } from "../file-kinds.ts";
import { Header } from "../header/header.ts";
import { type Mark, marksIn } from "../header/marks.ts";
import { OPT_IN_KEYS } from "../header/readiness.ts";
import type { Boundary, Located } from "./boundary.ts";
import { readDraftFile } from "./file.ts";
import { type FileStamp, isOldEnoughToTrust, isSameStamp, stampOf } from "./stamp.ts";

/** A note that asks to be published, and so shows that the others do not. */
export interface OptIn {
  readonly path: string;
  readonly key: string;
}

const MAY_OPT_IN = /(?:publish|share)["']?\s*[:=]/i;
const TYPED_OPT_IN = /^\W*((?:dg[-_]?)?publish|share)["']?\s*[:=]\W*(?:true|yes)\b/im;
/** Headers are far shorter, and a search reads no more of most files. */
const START_LENGTH = 8192;
const start = Buffer.alloc(START_LENGTH);

export function optInAmong(path: string, marks: readonly Mark[]): OptIn | undefined {
  const mark = marks.find(({ identity, hidesFrom }) => hidesFrom > 0 && OPT_IN_KEYS.includes(identity));
  return mark && { path, key: mark.key };
}

/** Parses only the few headers that mention such a key. */
export function optInOf(path: string, text: string): OptIn | undefined {
  if (!MAY_OPT_IN.test(text.slice(0, START_LENGTH))) return undefined;
  const { isBroken, values } = new Header(withLineFeeds(text));
  if (!isBroken) return optInAmong(path, marksIn(values));
  // A slip in the one header that opts in must not make the other notes public.
  const key = TYPED_OPT_IN.exec(text.slice(0, START_LENGTH))?.[1];
  return key === undefined ? undefined : { path, key };
}

/** Finds a note that opts in. It tries the last one found first, and rereads no file that is unchanged. */
export class OptInSearch {
  private readonly boundary: Boundary;
  private readonly without: Map<string, FileStamp> = new Map();
  private last: Located | undefined;

  constructor(boundary: Boundary) {
    this.boundary = boundary;
  }

  find(): OptIn | undefined {
    const again = this.last && this.look(this.last);
    if (again) return again;
    for (const note of this.boundary.walk(MARKDOWN)) {
      const found = this.look(note);
      this.last = found && note;
      if (found) return found;
    }
    return undefined;
  }

  private look({ path, file }: Located): OptIn | undefined {
    const stamp = stampOf(file);
    const known = this.without.get(file);
    if (known && isSameStamp(known, stamp)) return undefined;
    const isTrusted = isOldEnoughToTrust(stamp);
    try {
      const found = mayOptIn(file) ? optInOf(path, decodeText(readDraftFile(file).bytes)) : undefined;
      if (!found && isTrusted) this.without.set(file, stamp);
      return found;
    } catch {
      // A file that cannot be read is reported as a draft of its own.
      return undefined;
    }
  }
}

function mayOptIn(file: string): boolean {
  const descriptor = openSync(file, "r");
  try {
    // Without its zeros, UTF-16 spells the keys as ASCII does.
    return MAY_OPT_IN.test(start.toString("latin1", 0, readSync(descriptor, start)).replaceAll("\0", ""));
  } finally {
    closeSync(descriptor);
  }
}
