import type { MathFormat } from "@draftwire/shared/drafts/body/formulas";
import type { DraftFolder } from "@draftwire/shared/drafts/folder/folder";
import type { Blog } from "../blog/blog.ts";
import type { Refresh } from "../config/refresh.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { Change } from "../ledger/records.ts";

/** A folder of drafts, the blog that they go to, and what Draftwire remembers of the two, for one call. */
export interface Publisher {
  readonly folder: DraftFolder;
  readonly blog: Blog;
  readonly ledger: Ledger;
  /** What the person calls the blog. */
  readonly name: string | undefined;
  /** How formulas are stored. */
  readonly math: MathFormat;
  /** The blog's name and place, for people. */
  readonly destination: string;
  /** Its name or else its place, short enough for a sentence. */
  readonly shortName: string;
  /** Where a merge keeps the version of a draft that it replaces. */
  readonly dataDirectory: string;
  /** The `draftwire.json` in use. */
  readonly configFile: string | undefined;
  readonly refresh: Refresh | undefined;
  /** Changes that got no answer from the blog, and may still arrive there. */
  readonly unsettled: readonly Change[];
  /** Has the ledger know this blog, with its mapping, from now on. */
  remember(): Promise<void>;
}
