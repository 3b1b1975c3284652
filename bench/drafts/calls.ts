import { connect, type Session } from "@draftwire/shared/testing/client";
import type { Scratch } from "@draftwire/shared/testing/files";

export function connectDrafts(folder: string, scratch: Scratch): Promise<Session> {
  return connect("drafts", [folder, "--write", "--data", scratch.folder()]);
}

/** A call's text. A failed call must never pass for a fast one. */
export async function ask(
  session: Session,
  tool: string,
  input: Record<string, unknown> = {},
): Promise<string> {
  const { text, isError } = await session.call(tool, input);
  if (isError) throw new Error(`${tool} failed: ${text}`);
  return text;
}

export async function using<Result>(
  starting: Promise<Session>,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const session = await starting;
  try {
    return await work(session);
  } finally {
    await session.close();
  }
}
