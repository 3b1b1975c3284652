import { UserError } from "@draftwire/shared/errors";
import type { Batch } from "../publishing/plan/batch.ts";
import type { PublishOptions } from "../publishing/plan/publish.ts";
import type { Publisher } from "../publishing/publisher.ts";

interface Selection {
  readonly path?: string | undefined;
  readonly paths?: readonly string[] | undefined;
}

export function subjectsOf({ path, paths = [] }: Selection): readonly string[] {
  if ((path === undefined) === (paths.length === 0))
    throw new UserError("Pass either path, for one draft, or paths, for several.");
  return path === undefined ? paths : [path];
}

/** `path` is never read as a glob. */
export async function planFor(publisher: Publisher, input: Selection & PublishOptions): Promise<Batch> {
  const subjects = subjectsOf(input);
  const { MOST_IN_A_CALL, planBatch } = await import("../publishing/plan/batch.ts");
  return planBatch(
    publisher,
    input.path === undefined ? subjects : [publisher.folder.locate(input.path).path],
    input,
    MOST_IN_A_CALL,
  );
}
