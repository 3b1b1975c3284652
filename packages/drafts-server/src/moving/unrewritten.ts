import { MARKDOWN, MEDIA } from "@draftwire/shared/drafts/file-kinds";
import type { DraftFolder } from "@draftwire/shared/drafts/folder/folder";
import { pathAt, type TypedPath } from "@draftwire/shared/drafts/links/typed-paths";
import { quoted } from "@draftwire/shared/text/words";
import { once, uniqBy } from "es-toolkit";
import { Links } from "./links.ts";
import type { Relocation } from "./relocation.ts";

/** A wikilink's inside, or a word that may be a file's name. */
const MENTION = /(?<=\[\[)([^[\]\n]+\]\])|[^\s"'`()<>[\]{},=|#?*]+/g;

/** Collects, before a move, the paths that it will break and does not rewrite: in a header's own key, a style or code. */
export class Unrewritten {
  readonly lines: string[] = [];
  private readonly before: Links;
  private readonly after: () => Links;
  private readonly move: Relocation;

  constructor(folder: DraftFolder, links: Links, move: Relocation) {
    this.before = links;
    this.after = once(() => new Links(folder, (path) => move.pathAfter(path)));
    this.move = move;
  }

  /** `rewritable` are the paths in `source` that the move looks after. */
  look(draft: string, source: string, rewritable: readonly TypedPath[]): void {
    const isTaken = new Uint8Array(source.length);
    for (const { start, end } of rewritable) isTaken.fill(1, start, end);
    const loose = mentionsIn(source).filter(({ start, end }) => !isTaken.subarray(start, end).includes(1));
    for (const typed of uniqBy(loose, ({ kind, name }) => `${kind} ${name}`)) {
      // Outside a link, a path may as well start at the folder.
      const now = this.newPath(draft, typed) ?? this.newPath(draft, { ...typed, name: `/${typed.name}` });
      if (now)
        this.lines.push(`${this.move.pathAfter(draft)}: ${quoted(typed.name)} meant what is now ${now}.`);
    }
  }

  /** Empty if the name will still lead to its file, and undefined if it leads to none. */
  private newPath(draft: string, typed: TypedPath): string | undefined {
    const target = this.before.targetOf(draft, typed);
    if (target === undefined) return undefined;
    const [newDraft, newTarget] = [this.move.pathAfter(draft), this.move.pathAfter(target)];
    const isUntouched = newDraft === draft && newTarget === target;
    return isUntouched || this.after().targetOf(newDraft, typed) === newTarget ? "" : newTarget;
  }
}

function mentionsIn(source: string): TypedPath[] {
  return Array.from(source.matchAll(MENTION)).flatMap(({ 0: typed, 1: wikilink, index }) => {
    if (wikilink) return pathAt(index, wikilink, "wikilink", "plain");
    return MARKDOWN.test(typed) || MEDIA.test(typed) ? pathAt(index, typed, "link", "plain") : [];
  });
}
