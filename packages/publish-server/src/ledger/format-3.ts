// Rewrites the records of format 2: fingerprints go by name, and long texts move to their own table.

import { inflateRawSync } from "node:zlib";
import { isPlainObject, zip } from "es-toolkit";
import { applyDelta } from "fossil-delta";
import { type Kysely, sql } from "kysely";
import * as z from "zod";
import type { LedgerTables } from "./tables.ts";
import { TextWriter } from "./texts.ts";

/** One hash covered all of a post's other fields. Only the blog can tell them apart, which `former/` has it do. */
export const COMBINED_FIELD = "former extra";

/** A fingerprint was these fields' hashes, joined by full stops. */
const POSITIONS = [
  "title",
  "slug",
  "status",
  "date",
  "tags",
  "categories",
  "excerpt",
  "cover",
  COMBINED_FIELD,
  "markdown",
  "html",
];
const ROWS_AT_ONCE = 200;

const positional = z.string().transform((print) => Object.fromEntries(zip(POSITIONS, print.split("."))));
const linkSchema = z
  .looseObject({
    sent: positional,
    stored: positional,
    pulled: z.looseObject({ unmerged: z.looseObject({ stored: positional }).optional() }).optional(),
  })
  .transform(({ pulled, ...link }) => ({
    ...link,
    pulled: pulled && {},
    beforeMerge: pulled?.unmerged?.stored,
    hasUnsentText: pulled?.unmerged && true,
  }));
const bodySchema = z.looseObject({ markdown: z.string().optional(), html: z.string().optional() }).optional();
const detailSchema = z.looseObject({
  receipt: z.string().transform(receiptOf).optional(),
  after: positional.optional(),
  linkBefore: linkSchema.optional(),
  before: bodySchema,
  left: bodySchema,
});

interface FormerChange {
  readonly id: number;
  readonly link: string | null;
  readonly detail: string;
  /** The detail of the earlier change that this one's is a difference from. */
  readonly whole: string | null;
}

export async function rewriteRecords(query: Kysely<LedgerTables>): Promise<void> {
  await rewriteChanges(query);
  for (const { blog, post_id, link } of await query.selectFrom("draftwire_links").selectAll().execute()) {
    const row = query.updateTable("draftwire_links").where((where) => where.and({ blog, post_id }));
    await row.set({ link: linkOf(link) }).execute();
  }
}

/** Newest first, so that a difference is read before its base is rewritten. */
async function rewriteChanges(query: Kysely<LedgerTables>, below: number = 2 ** 31 - 1): Promise<void> {
  const { rows } = await sql<FormerChange>`select own.id, own.link, own.detail, base.detail as whole
    from draftwire_changes own left join draftwire_changes base on base.id = own.base
    where own.id < ${below} order by own.id desc limit ${sql.lit(ROWS_AT_ONCE)}`.execute(query);
  const texts = new TextWriter();
  for (const { id, link, detail, whole } of rows.toReversed()) {
    const record = detailSchema.parse(JSON.parse(whole === null ? detail : withDifference(whole, detail)));
    const cells = { link: link && linkOf(link), detail: texts.stringify(record) };
    texts.noteVersions(record.before?.markdown, record.left?.markdown);
    texts.noteVersions(record.before?.html, record.left?.html);
    await query.updateTable("draftwire_changes").set(cells).where("id", "=", id).execute();
  }
  await texts.store(query);
  const last = rows.at(-1);
  if (last) await rewriteChanges(query, Number(last.id));
}

function linkOf(json: string): string {
  return JSON.stringify(linkSchema.parse(JSON.parse(json)));
}

function withDifference(base: string, packed: string): string {
  const delta = inflateRawSync(Buffer.from(packed, "base64"));
  return Buffer.from(applyDelta<Uint8Array>(Buffer.from(base), delta, { verifyChecksum: true })).toString();
}

/** A database's receipt held its own copy of the mapping. As one text, all receipts share it. */
function receiptOf(json: string): unknown {
  const receipt: unknown = JSON.parse(json);
  if (!isPlainObject(receipt) || receipt.format !== 1) return receipt;
  return { ...receipt, format: 2, mapping: JSON.stringify(receipt.mapping) };
}
