// Writes several drafts as one: where one cannot be written, those before it are put back.
import type { Located } from "@draftwire/shared/drafts/folder/boundary";
import { conflict } from "@draftwire/shared/drafts/writing/files";
import type { Writer } from "@draftwire/shared/drafts/writing/writer";
import { messageOf, UserError } from "@draftwire/shared/errors";
import type { CallContext } from "@draftwire/shared/mcp/context";

export interface Rewrite {
  readonly draft: Located;
  readonly before: Buffer;
  readonly after: Buffer;
}

const PROGRESS_EVERY = 100;

export async function writeAll(
  writer: Writer,
  rewrites: readonly Rewrite[],
  { signal, progress }: Pick<CallContext, "signal" | "progress">,
): Promise<void> {
  for (const [index, rewrite] of rewrites.entries()) {
    if (index % PROGRESS_EVERY === 0) progress(`${index} of ${rewrites.length} drafts`);
    try {
      signal.throwIfAborted();
      await write(writer, rewrite, signal);
    } catch (error) {
      const stuck = await putBack(writer, rewrites.slice(0, index));
      const state =
        stuck.length === 0
          ? "No draft was changed"
          : `The others are as they were, but these could not be put back, and restore_draft lists their versions: ${stuck.join(", ")}`;
      throw new UserError(`Stopped at ${rewrite.draft.path}: ${messageOf(error)}\n${state}.`);
    }
  }
  writer.versions.prune();
}

async function write(writer: Writer, { draft, before, after }: Rewrite, signal: AbortSignal): Promise<void> {
  await writer.rewrite(draft, signal, (present) => {
    if (!present.equals(before)) throw conflict();
    return after;
  });
}

/** Gives the paths of those that stay changed. It also runs for a call that was cancelled. */
async function putBack(writer: Writer, written: readonly Rewrite[]): Promise<string[]> {
  const stuck: string[] = [];
  for (const { draft, before, after } of written) {
    await write(writer, { draft, before: after, after: before }, new AbortController().signal).catch(() =>
      stuck.push(draft.path),
    );
  }
  return stuck;
}
