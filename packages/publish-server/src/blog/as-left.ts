import type { FieldName } from "./fields.ts";
import type { PostFields } from "./post.ts";

/** A post as Draftwire left it: the common ancestor of the blog's edits and the draft's. */
export interface AsLeft {
  readonly fields: PostFields;
  /** Edited on the blog since, with no copy of what they were. `fields` has them as they are now. */
  readonly unknown: readonly FieldName[];
}
