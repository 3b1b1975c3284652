import { BODY_FIELDS, type FieldName } from "../blog/fields.ts";
import type { PostFields } from "../blog/post.ts";
import { type Block, hasLetters, wordsOf } from "./blocks.ts";
import { blocksOfField } from "./field-blocks.ts";
import { passageLines } from "./lines.ts";
import { passagesOf } from "./passages.ts";
import type { Reading } from "./reading.ts";

export interface Difference {
  /** One for each passage that differs. Empty where no reader could tell the two apart. */
  readonly lines: readonly string[];
  /** Whether words of the body are gone with none in their place. */
  readonly losesWords: boolean;
}

const QUOTATION = 80;

/** How a field of the second post differs from the first's. */
export function differenceIn(
  name: FieldName,
  first: PostFields,
  second: PostFields,
  reading: Reading,
): Difference {
  const before = blocksOfField(first, name, reading);
  const after = blocksOfField(second, name, reading);
  return {
    lines: passageLines(passagesOf(before, after), QUOTATION),
    losesWords: BODY_FIELDS.includes(name) && wordCount(after) < wordCount(before),
  };
}

function wordCount(blocks: readonly Block[]): number {
  return blocks.flatMap(wordsOf).filter((word) => word.source === undefined && hasLetters(word)).length;
}
