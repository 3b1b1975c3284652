// A record names its long texts by their digests. Each is kept once, however many records have it.

import { deflateRawSync, inflateRawSync } from "node:zlib";
import { digest } from "@draftwire/shared/text/digest";
import { chunk, uniq } from "es-toolkit";
import { applyDelta, createDelta } from "fossil-delta";
import type { Kysely } from "kysely";
import { inChunks } from "../database/lists.ts";
import type { LedgerTables } from "./tables.ts";

type Query = Kysely<LedgerTables>;
type TextRow = LedgerTables["draftwire_texts"];

/** Below this length, a text costs less than its row would. */
const LONG = 200;
const REFERENCE = /\{"\$text":"(\w+)"\}/g;
/** Differences grow as a post drifts from their base. Past this share of the whole, a new base costs less. */
const MAX_SHARE = 1 / 20;
const FAST = { level: 2 };
/** Rows that one statement inserts. */
const ROWS_AT_ONCE = 500;

/** Turns records into JSON, and stores the long texts that they have. */
export class TextWriter {
  /** By text. */
  private readonly digests: Map<string, string> = new Map();
  /** By digest: that of an earlier version of the text. */
  private readonly earlier: Map<string, string> = new Map();

  stringify(record: unknown): string {
    return JSON.stringify(record, (_key, value: unknown) =>
      typeof value === "string" && value.length > LONG ? { $text: this.digestOf(value) } : value,
    );
  }

  /** Lets `text` be kept as its difference from `earlier`. Both are in records that were turned into JSON. */
  noteVersions(earlier: string | undefined, text: string | undefined): void {
    const from = this.digests.get(earlier ?? "");
    const to = this.digests.get(text ?? "");
    if (from && to && from !== to) this.earlier.set(to, from);
  }

  async store(query: Query): Promise<void> {
    const known = await rowsOf(query, [...this.digests.values()]);
    const rows: TextRow[] = [];
    for (const [text, digest] of this.digests) {
      if (known.has(digest)) continue;
      const like = known.get(this.earlier.get(digest) ?? "");
      const row = packed(digest, text, like?.base ? known.get(like.base) : like);
      known.set(digest, row);
      rows.push(row);
    }
    for (const some of chunk(rows, ROWS_AT_ONCE))
      await query.insertInto("draftwire_texts").values(some).execute();
  }

  private digestOf(text: string): string {
    const known = this.digests.get(text) ?? digest(text, 32);
    this.digests.set(text, known);
    return known;
  }
}

/** Gives a function that reads any of these records back, with its texts. */
export async function textReader(
  query: Query,
  records: readonly string[],
): Promise<(json: string) => unknown> {
  const digests = records.flatMap((json) => Array.from(json.matchAll(REFERENCE), ([, each = ""]) => each));
  const rows = await rowsOf(query, uniq(digests));
  return (json) =>
    JSON.parse(json.replace(REFERENCE, (_reference, each: string) => unpacked(each, rows).toString()));
}

/** By digest: these texts, and those that they are differences from. */
async function rowsOf(query: Query, digests: readonly string[]): Promise<Map<string, TextRow>> {
  const rows = new Map<string, TextRow>();
  const read = async (wanted: readonly string[]): Promise<void> => {
    for (const some of inChunks(wanted)) {
      const found = await query
        .selectFrom("draftwire_texts")
        .selectAll()
        .where("digest", "in", some)
        .execute();
      for (const row of found) rows.set(row.digest, row);
    }
  };
  await read(digests);
  await read(uniq([...rows.values()].flatMap(({ base }) => (base === null || rows.has(base) ? [] : base))));
  return rows;
}

/** The text as JSON, which keeps even half of a surrogate pair. `base` is a whole text. */
function packed(digest: string, text: string, base: TextRow | undefined): TextRow {
  const bytes = Buffer.from(JSON.stringify(text));
  const delta = base && deflateRawSync(createDelta<Uint8Array>(inflateRawSync(base.bytes), bytes));
  if (base && delta && delta.length <= bytes.length * MAX_SHARE)
    return { digest, base: base.digest, bytes: delta };
  return { digest, base: null, bytes: deflateRawSync(bytes, FAST) };
}

function unpacked(digest: string, rows: ReadonlyMap<string, TextRow>): Buffer {
  const row = rows.get(digest);
  if (!row) throw new Error(`it lacks the text ${digest}`);
  const bytes = inflateRawSync(row.bytes);
  if (row.base === null) return bytes;
  return Buffer.from(applyDelta<Uint8Array>(unpacked(row.base, rows), bytes, { verifyChecksum: true }));
}
