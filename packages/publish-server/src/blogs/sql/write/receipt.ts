import { UserError } from "@draftwire/shared/errors";
import { isPlainObject } from "es-toolkit";
import type { Taxonomy } from "../../../blog/post.ts";
import type { Mapping, Role } from "../../../config/format.ts";
import type { MappedTable } from "../mapping/layout.ts";
import type { Snapshot } from "../read/session.ts";
import type { Row } from "../schema/schema.ts";

const FORMAT = 2;

/** Set once, and then the site's to change: a view counter, the author. */
const SET_ONCE: readonly Role[] = ["constant", "generated", "created", "permalink", "post"];

/** What it takes to undo one write. Ledgers keep these for good, so a change of shape needs a new format. */
export interface Receipt {
  /** As it was at the time, so that later edits to it do not matter. */
  readonly mapping: Mapping;
  readonly id: string;
  /** Absent when the write made the post. A taxonomy without links here keeps those that it has. */
  readonly before?: {
    readonly row: Row;
    /** Null when the write made the body's row. */
    readonly body?: Row | null;
    readonly links: Snapshot["links"];
  };
  /** The slugs of the terms that the write made. */
  readonly created: Partial<Record<Taxonomy, readonly string[]>>;
}

/** The mapping is one text, which the ledger keeps once for all the receipts that have it. */
type Kept = Omit<Receipt, "mapping"> & { readonly format: number; readonly mapping: string };

const mappingTexts: WeakMap<Mapping, string> = new WeakMap();

export function writeReceipt(receipt: Receipt): Kept {
  const mapping = mappingTexts.get(receipt.mapping) ?? JSON.stringify(receipt.mapping);
  mappingTexts.set(receipt.mapping, mapping);
  return { format: FORMAT, ...receipt, mapping };
}

export function readReceipt(kept: unknown): Receipt {
  if (isKept(kept)) return { ...kept, mapping: JSON.parse(kept.mapping) };
  throw new UserError("A newer release of Draftwire made this change. Update Draftwire to undo it.");
}

function isKept(kept: unknown): kept is Kept {
  return isPlainObject(kept) && kept.format === FORMAT;
}

/** The cells of a row that a write may change. */
export function changeableCells({ fields }: MappedTable, row: Row): Row {
  const changeable = fields.filter(({ rule }) => !SET_ONCE.includes(rule.holds));
  return Object.fromEntries(changeable.map(({ column: { name } }) => [name, row[name] ?? null]));
}
