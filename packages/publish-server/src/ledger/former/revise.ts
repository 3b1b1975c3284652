import { compact } from "es-toolkit";
import type { Fingerprint } from "../../blog/fingerprint.ts";
import type { RecordedFields } from "../../blog/post.ts";
import type { ChangeDetail, Link } from "../records.ts";
import { detailSchema, fieldsSchema, linkSchema } from "../records.ts";
import type { LedgerQuery } from "../store.ts";
import { TextWriter, textReader } from "../texts.ts";

/** How one post's records change. */
export interface Revision {
  print(print: Fingerprint): Fingerprint;
  fields(fields: RecordedFields): RecordedFields;
  /** In place of the recorded one. */
  readonly stamp?: Pick<Link, "creationStamp">;
}

/** Rewrites a post's link, changes and pulls. `revisionOf` is given every version of it that they hold. */
export async function revisePost(
  query: LedgerQuery,
  key: { readonly blog: string; readonly post_id: string },
  revisionOf: (versions: readonly RecordedFields[]) => Revision,
): Promise<void> {
  const changeRows = await query
    .selectFrom("draftwire_changes")
    .selectAll()
    .where((where) => where.and(key))
    .execute();
  const pullRows = await query
    .selectFrom("draftwire_pulls")
    .selectAll()
    .where((where) => where.and(key))
    .execute();
  const linkRows = await query
    .selectFrom("draftwire_links")
    .selectAll()
    .where((where) => where.and(key))
    .execute();
  const read = await textReader(query, [
    ...changeRows.map(({ detail }) => detail),
    ...pullRows.map(({ fields }) => fields),
  ]);
  const changes = changeRows.map((row) => ({ ...row, detail: detailSchema.parse(read(row.detail)) }));
  const pulls = pullRows.map(({ fields }) => fieldsSchema.parse(read(fields)));
  const revision = revisionOf([
    ...changes.flatMap(({ detail }) => compact([detail.before, detail.left])),
    ...pulls,
  ]);
  const linkText = (json: string): string =>
    JSON.stringify(revisedLink(linkSchema.parse(JSON.parse(json)), revision));

  const texts = new TextWriter();
  for (const { id, link, detail } of changes) {
    const cells = { link: link && linkText(link), detail: texts.stringify(revisedDetail(detail, revision)) };
    await query.updateTable("draftwire_changes").set(cells).where("id", "=", id).execute();
  }
  for (const { link } of linkRows)
    await query
      .updateTable("draftwire_links")
      .set({ link: linkText(link) })
      .where((where) => where.and(key))
      .execute();
  if (pulls.length > 0) {
    const rows = pulls.map((fields) => ({ ...key, fields: texts.stringify(revision.fields(fields)) }));
    await query
      .deleteFrom("draftwire_pulls")
      .where((where) => where.and(key))
      .execute();
    await query.insertInto("draftwire_pulls").values(rows).execute();
  }
  await texts.store(query);
}

function revisedLink(link: Link, { print, stamp }: Revision): Link {
  return {
    ...link,
    ...stamp,
    sent: print(link.sent),
    stored: print(link.stored),
    beforeMerge: link.beforeMerge && print(link.beforeMerge),
  };
}

function revisedDetail(detail: ChangeDetail, revision: Revision): ChangeDetail {
  const { before, left, after, linkBefore } = detail;
  return {
    ...detail,
    ...revision.stamp,
    before: before && revision.fields(before),
    left: left && revision.fields(left),
    after: after && revision.print(after),
    linkBefore: linkBefore && revisedLink(linkBefore, revision),
  };
}
