import { setKey } from "@draftwire/shared/drafts/header/edit/set-key";
import { UserError } from "@draftwire/shared/errors";
import { EditableText, type Splice } from "@draftwire/shared/text/editable-text";
import { everySplice, type Replacement, replacementSplice } from "./replace.ts";

export interface Changes {
  readonly edits: readonly Replacement[];
  readonly set: Readonly<Record<string, unknown>>;
}

export interface Changed {
  readonly text: string;
  /** For each edit, how many places it has changed. */
  readonly places: readonly number[];
}

const MAX_CHANGES = 200;

export function checkChanges({ edits, set }: Changes): void {
  const count = edits.length + Object.keys(set).length;
  if (count === 0) throw new UserError("Give edits, set, or both.");
  if (count > MAX_CHANGES)
    throw new UserError(`That is ${count} changes; send at most ${MAX_CHANGES} a call.`);
  for (const edit of edits) checkSavable(edit.new);
}

/** Each old text has to occur once. */
export function applyChanges(original: string, changes: Changes): string {
  checkChanges(changes);
  return changed(original, changes, (source, edit, index) => {
    const name = index > 0 ? `edits[${index}].old, after the edits before it,` : "edits[0].old";
    return [replacementSplice(source, edit, name)];
  }).text;
}

/** Each old text is replaced wherever it occurs, if anywhere. */
export function applyEverywhere(original: string, changes: Changes): Changed {
  return changed(original, changes, everySplice);
}

/** Replacements come first, so that one call can repair a header and then set its keys. */
function changed(
  original: string,
  { edits, set }: Changes,
  splicesFor: (source: string, edit: Replacement, index: number) => Splice[],
): Changed {
  const text = new EditableText(original);
  const places: number[] = [];
  for (const [index, edit] of edits.entries()) {
    const splices = splicesFor(text.source, edit, index);
    text.applyAll(splices);
    places.push(splices.length);
  }
  for (const [key, value] of Object.entries(set)) setKey(text, key, value);
  checkSavable(text.raw.replaceAll("\0", ""));
  return { text: text.raw, places };
}

export function checkSavable(text: string): void {
  if (/[\0\p{Cs}]/u.test(text)) {
    throw new UserError(
      "The text holds a NUL or half of a surrogate pair, which cannot be saved. Send it without.",
    );
  }
}
