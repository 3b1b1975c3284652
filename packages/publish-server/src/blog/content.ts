import type { AudienceMark, UsedKey } from "@draftwire/shared/drafts/draft";
import type { FieldName } from "./fields.ts";
import type { PostStatus } from "./post.ts";

/** What a draft asks a blog to hold. */
export interface PostContent {
  readonly slug: string;
  /** True for a hidden post that has no slug yet, and whose draft names none. */
  readonly staysWithoutSlug?: boolean;
  /** Plain text; the blog escapes it if its site expects that. */
  readonly title: string;
  readonly markdown: string;
  readonly html: string;
  /** True when `html` is already in the markup that the blog stores, and must not be converted. */
  readonly isAsStored?: boolean | undefined;
  readonly excerpt: string | undefined;
  readonly cover: string | undefined;
  /** When it equals the existing post's status, the stored state (`pending`, `archived`) stays as it is. */
  readonly status: PostStatus;
  /** Undefined keeps an existing post's date. A new post then has none, or the present if it needs one. */
  readonly date: Date | undefined;
  /** Names, or the slugs of existing tags. Two that mean one tag count once. */
  readonly tags: readonly string[];
  /** Those of the tags that were given as slugs, and not as names. */
  readonly tagSlugs?: readonly string[];
  readonly categories: readonly string[];
  /** By field: what a header's value only points to, which is an image's address or a parent's path. */
  readonly lookedUp?: Readonly<Record<FieldName, string>> | undefined;
  /** By field: why such a value leads nowhere, as a sentence. */
  readonly notFound?: Readonly<Record<FieldName, string>> | undefined;
  readonly audiences: readonly AudienceMark[];
  readonly header: Readonly<Record<string, unknown>>;
  /** The header's keys that the values above were read from. */
  readonly usedKeys: readonly UsedKey[];
}
