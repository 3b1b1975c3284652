import { oneLine } from "@draftwire/shared/text/words";
import type { Commit } from "../git/commits.ts";
import { indented, shortId } from "./text.ts";

export function commitLine(id: string, author: string, message: string): string {
  const [subject = ""] = message.split("\n\n", 1);
  return `${id} ${oneLine(author, 60)}: ${oneLine(subject)}`;
}

/** The commit with its author and whole message. */
export function commitBlock(commit: Commit, id: string = commit.shortId): string {
  const { author, email, authoredAt, day, parents, message } = commit;
  const remarks = [
    ...(authoredAt.startsWith(day) ? [] : [`committed ${day}`]),
    ...(parents.length > 1 ? [`merge of ${parents.map(shortId).join(" ")}`] : []),
  ];
  const byline = `${oneLine(author, 100)} <${oneLine(email, 100)}> ${authoredAt}`;
  return `${[`commit ${id} ${byline}`, ...remarks].join(", ")}\n${indented(message)}`;
}
