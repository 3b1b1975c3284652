import type { Git } from "../git/git.ts";

/** The costly part of the latest paged answer, kept for its later pages. A first page always asks git. */
export class CarriedWork<Value> {
  private latest: { readonly key: string; readonly value: Value } | undefined;

  /** `pins` must decide the value: commit ids, digests and paths. */
  keep(git: Git, pins: readonly string[], value: Value): void {
    this.latest = { key: keyOf(git, pins), value };
  }

  recall(git: Git, pins: readonly string[]): Value | undefined {
    const isLaterPage = git.paging.position !== undefined;
    return isLaterPage && this.latest?.key === keyOf(git, pins) ? this.latest.value : undefined;
  }
}

function keyOf(git: Git, pins: readonly string[]): string {
  return JSON.stringify([git.repository.gitDirectory, git.hasContents, pins]);
}
