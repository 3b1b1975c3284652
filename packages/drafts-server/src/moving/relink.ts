import { posix } from "node:path";
import { nameOf } from "@draftwire/shared/drafts/address";
import { MARKDOWN } from "@draftwire/shared/drafts/file-kinds";
import type { DraftFolder } from "@draftwire/shared/drafts/folder/folder";
import { Header } from "@draftwire/shared/drafts/header/header";
import type { TypedPath } from "@draftwire/shared/drafts/links/typed-paths";
import { UserError } from "@draftwire/shared/errors";
import { EditableText } from "@draftwire/shared/text/editable-text";
import { withLineFeeds } from "@draftwire/shared/text/lines";
import { isEqual, uniq } from "es-toolkit";
import { fold } from "../catalog/fold.ts";
import { forEachPaced } from "../catalog/pace.ts";
import { textOf } from "../catalog/text-of.ts";
import type { Links } from "./links.ts";
import type { Relocation } from "./relocation.ts";
import { decoded, escaped, type Moved, spellings } from "./spelling.ts";
import type { Unrewritten } from "./unrewritten.ts";

/** A draft whose links a move may break, and what each of them means before it. */
export interface Linking {
  readonly draft: Moved;
  readonly targets: ReadonlyMap<string, { readonly typed: TypedPath; readonly target: Moved }>;
}

/** Obsidian reads these as a link's end, its label, a heading or a block, and has no way to escape them. */
const NOT_IN_WIKILINKS = /[[\]|#^]/;

const keyOf = ({ kind, quoting, name }: TypedPath): string => `${kind} ${quoting} ${name}`;

/** Reads every draft, but parses only those that move, or that hold the words of a name that the move touches. */
export async function linkingDrafts(
  folder: DraftFolder,
  links: Links,
  move: Relocation,
  slug: string,
  unrewritten: Unrewritten,
): Promise<Linking[]> {
  const { from, to } = move;
  const name = nameOf(from.path);
  const pattern = patternOf([slug, name, name.replace(/^[\d-]{8,11}(?=\D)/, ""), nameOf(to.path)]);
  const mentions = (text: string): boolean => pattern.test(fold(text.includes("%") ? decoded(text) : text));
  // From inside its folder, an index is linked to without that folder's name.
  const inside = name === posix.parse(from.path).name ? undefined : `${posix.dirname(from.path)}/`;

  const found: Linking[] = [];
  await forEachPaced(folder.boundary().walk(MARKDOWN), ({ path, file }) => {
    const draft: Moved = [path, move.pathAfter(path)];
    const isMoved = draft[0] !== draft[1];
    const isNear = isMoved || (inside !== undefined && path.startsWith(inside));
    // A second name for a draft has that draft's links.
    const text = file === move.fileAt(path) ? textOf(file) : undefined;
    if (text === undefined || !(isNear || mentions(text))) return;
    const source = withLineFeeds(text);
    const paths = links.typedIn(path, source);
    // Where the draft stands means nothing to a path from the root.
    unrewritten.look(path, source, paths, (typed) => (isNear && !typed.startsWith("/")) || mentions(typed));
    const targets = paths.flatMap((typed) => {
      const before = isNear || mentions(typed.name) ? links.targetOf(path, typed) : undefined;
      if (before === undefined) return [];
      const target: Moved = [before, move.pathAfter(before)];
      // The moved draft may also come to stand where a link to another looks first.
      const isAtRisk = isMoved || target[0] !== target[1] || nameOf(before) === nameOf(to.path);
      return isAtRisk ? [[keyOf(typed), { typed, target }] as const] : [];
    });
    if (targets.length > 0) found.push({ draft, targets: new Map(targets) });
  });
  return found;
}

/** Finds any of the names in folded text, whatever stands between their words. */
function patternOf(names: readonly string[]): RegExp {
  const phrases = names.map((name) =>
    (fold(name).match(/[\p{L}\p{N}]+/gu) ?? []).join("[^\\p{L}\\p{N}]{1,20}"),
  );
  return new RegExp(`(?<![a-z\\d])(?:${uniq(phrases).join("|")})(?![a-z\\d])`, "u");
}

/** After the move: the new name for each link that needs one, and the names of those that can have none. */
export function newNames(
  links: Links,
  { draft, targets }: Linking,
  renames: readonly Moved[],
): { names: Map<string, string>; lost: string[] } {
  const names = new Map<string, string>();
  const lost: string[] = [];
  for (const [key, { typed, target }] of targets) {
    const fits = (name: string): boolean =>
      links.targetOf(draft[1], { kind: typed.kind, name: escaped(name, typed, typed.name) }) === target[1];
    const canHold = (name: string): boolean =>
      typed.kind !== "wikilink" || name === decoded(typed.name) || !NOT_IN_WIKILINKS.test(name);
    const name = spellings(typed, draft, target, renames).filter(canHold).find(fits);
    if (name === undefined) lost.push(typed.name);
    else if (name !== decoded(typed.name)) names.set(key, name);
  }
  return { names, lost };
}

/** The text with those names. It is read again afterwards, and refused unless only they changed. */
export function relinked(
  links: Links,
  draft: string,
  raw: string,
  names: ReadonlyMap<string, string>,
): { text: string; count: number } {
  const text = new EditableText(raw);
  const { source } = text;
  const paths = links.typedIn(draft, source);
  const splices = paths.flatMap((typed) => {
    const name = names.get(keyOf(typed));
    return name === undefined
      ? []
      : { ...typed, text: escaped(name, typed, source.slice(typed.start, typed.end)) };
  });
  text.applyAll(splices);
  const wanted = paths.map((typed) => names.get(keyOf(typed)) ?? decoded(typed.name));
  const read = links.typedIn(draft, text.source).map(({ name }) => decoded(name));
  if (isEqual(read, wanted) && new Header(text.source).isBroken === new Header(source).isBroken) {
    return { text: text.raw, count: splices.length };
  }
  throw new UserError("The new path has a character that a link there cannot hold.");
}
