import { difference } from "es-toolkit";
import type { AsLeft } from "../../blog/as-left.ts";
import { withField } from "../../blog/fields.ts";
import type { Fingerprint } from "../../blog/fingerprint.ts";
import { differingFields, fingerprint, isSameHash } from "../../blog/fingerprint.ts";
import type { PostFields, RecordedFields, StoredPost } from "../../blog/post.ts";
import type { Publisher } from "../publisher.ts";

/**
 * `stored` is the fingerprint of the post as it was left, such as its link's.
 * Hiding and undoing carry a fingerprint's fields over from different changes,
 * so each field is taken from whichever version has its hash: one of `likely`, or one in the ledger.
 */
export async function postAsLeft(
  { ledger }: Pick<Publisher, "ledger">,
  post: StoredPost,
  stored: Fingerprint,
  likely: readonly PostFields[] = [],
): Promise<AsLeft> {
  let fields: PostFields = post;
  let unknown = differingFields(stored, fingerprint(post));
  const takeFrom = (versions: readonly (RecordedFields | undefined)[]): void => {
    for (const version of versions) {
      if (!version) continue;
      const print = fingerprint(version);
      const found = unknown.filter((name) => isSameHash(print[name], stored[name]));
      for (const name of found)
        fields = withField(fields, name, { ...version, audience: version.audience ?? post.audience });
      unknown = difference(unknown, found);
    }
  };
  takeFrom(likely);
  if (unknown.length > 0) takeFrom(await ledger.pulledVersions(post.id));
  if (unknown.length === 0) return { fields, unknown };
  for await (const { detail } of ledger.changes.newestFirst(post.id)) {
    takeFrom([detail.left, detail.before]);
    if (unknown.length === 0) break;
  }
  return { fields, unknown };
}
