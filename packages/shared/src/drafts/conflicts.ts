import { lineAt } from "../text/lines.ts";
import type { FileProblem } from "./draft.ts";

/** They are named, so that a post about git can show git's own. */
export const MARKS = { ours: "<<<<<<< this draft", between: "=======", theirs: ">>>>>>> the blog" } as const;
const MARKED = new RegExp(`^(?:${MARKS.ours}|${MARKS.theirs})`, "m");

/** What the writer has to do before a draft that the blog's edits were merged into can be published. */
export function conflictIn(text: string): FileProblem | undefined {
  const at = text.includes("<<<<<<<") || text.includes(">>>>>>>") ? MARKED.exec(text)?.index : undefined;
  if (at === undefined) return undefined;
  const message =
    "The draft and the blog changed the same words. Keep the text that is wanted, and delete the lines that start with <<<<<<<, ======= and >>>>>>>.";
  return { severity: "error", kind: "conflict", message, line: lineAt(text, at) };
}
