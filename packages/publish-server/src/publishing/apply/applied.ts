import type { Draft } from "@draftwire/shared/drafts/draft";
import type { StoredPost } from "../../blog/post.ts";
import type { StaleCause } from "../../remarks/outcomes.ts";
import type { Remark } from "../../remarks/remark.ts";
import type { Plan } from "../plan/plan.ts";

/** What is true after a plan was applied. */
export type Applied = { readonly plan: Plan; readonly remarks: readonly Remark[] } & (
  | {
      readonly kind: "written";
      /** Undefined once it is removed. */
      readonly post: StoredPost | undefined;
      /** The one that a pull wrote. */
      readonly draft?: Draft;
    }
  | { readonly kind: "stale" }
  /** `failed` wrote nothing. `isOwnFault` is true when that says nothing of the blog's reach, so others may succeed. */
  | { readonly kind: "failed" | "unknown"; readonly isOwnFault: boolean }
);

export function staleAs(plan: Plan, cause: StaleCause): Applied {
  return { plan, kind: "stale", remarks: [{ code: "stale", cause }] };
}

export interface ApplyOptions {
  readonly signal?: AbortSignal | undefined;
  onProgress?(done: number, total: number): void;
}
