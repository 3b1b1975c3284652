import { UserError } from "../../errors.ts";
import { decodeText } from "../../text/encoding.ts";
import { withLineFeeds } from "../../text/lines.ts";
import { Header } from "../header/header.ts";
import { type Mark, marksIn } from "../header/marks.ts";
import type { Readiness } from "../header/readiness.ts";
import { readDraftFile } from "./file.ts";

/** Who may read the parts of a bundle. */
export type Limits = Pick<Readiness, "hold" | "audiences">;

/** What a bundle's note hands down to its parts. `weigh` gives the readiness of that note, from its marks. */
export function limitsBy(file: string, name: string, weigh: (marks: readonly Mark[]) => Readiness): Limits {
  const marks = marksOf(file);
  if (!marks) {
    const reason = `it belongs to ${name}, whose header cannot be read`;
    return { hold: { reason, isPrivate: true }, audiences: [] };
  }
  const { hold, audiences } = weigh(marks);
  const because = (reason: string): string => `it belongs to ${name}, which is not public because ${reason}`;
  return {
    hold: hold?.isPrivate ? { ...hold, reason: because(hold.reason) } : undefined,
    audiences: audiences
      .filter(({ kind }) => kind !== "public")
      .map((audience) => ({ ...audience, reason: because(audience.reason) })),
  };
}

/** Undefined if nobody can tell whom the note is for. */
function marksOf(file: string): Mark[] | undefined {
  try {
    const header = new Header(withLineFeeds(decodeText(readDraftFile(file).bytes)));
    return header.isBroken || header.misreadMarks().length > 0 ? undefined : marksIn(header.values);
  } catch (error) {
    if (error instanceof UserError) return undefined;
    throw error;
  }
}
