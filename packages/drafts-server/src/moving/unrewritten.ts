import type { TypedPath } from "@draftwire/shared/drafts/links/typed-paths";
import { quoted } from "@draftwire/shared/text/words";
import { uniq, uniqBy } from "es-toolkit";
import type { Links } from "./links.ts";
import { isSurelyPath, pathWordsIn } from "./path-words.ts";
import type { Relocation } from "./relocation.ts";

/** A path that a move may break. `draft` and `target` are where those are afterwards. */
interface AtRisk {
  readonly draft: string;
  readonly typed: string;
  /** As it was looked up. */
  readonly reading: TypedPath;
  readonly target: string;
}

/** The paths that a move breaks and does not rewrite: in a header's own key, a template's tag, a style or code. */
export class Unrewritten {
  private readonly atRisk: AtRisk[] = [];
  private readonly before: Links;
  private readonly move: Relocation;

  constructor(links: Links, move: Relocation) {
    this.before = links;
    this.move = move;
  }

  /** Before the move. `linked` are the paths in `source` that the move rewrites, if it knows their targets. */
  look(
    draft: string,
    source: string,
    linked: readonly TypedPath[],
    mayBreak: (name: string) => boolean,
  ): void {
    const isTaken = new Uint8Array(source.length);
    for (const { start, end } of linked) isTaken.fill(1, start, end);
    const loose = pathWordsIn(
      source,
      ({ start, end, name }) => !isTaken.subarray(start, end).includes(1) && mayBreak(name),
    );
    const toFolders = linked.filter(
      (typed) =>
        /[^./]\/$/.test(typed.name) &&
        mayBreak(typed.name) &&
        this.before.targetOf(draft, typed) === undefined,
    );
    for (const typed of uniqBy([...loose, ...toFolders], ({ kind, name }) => `${kind} ${name}`))
      this.note(draft, typed);
  }

  /** After the move: a line for each path that no longer leads to its file or folder. */
  lines(after: Links): string[] {
    const stale = this.atRisk.filter(
      ({ draft, reading, target }) => after.targetOf(draft, reading) !== target,
    );
    return uniq(
      stale.map(({ draft, typed, target }) => `${draft}: ${quoted(typed)} meant what is now ${target}.`),
    );
  }

  private note(oldDraft: string, typed: TypedPath): void {
    for (const reading of readingsOf(typed)) {
      const oldTarget = this.before.targetOf(oldDraft, reading);
      if (oldTarget === undefined) continue;
      const [draft, target] = [this.move.pathAfter(oldDraft), this.move.pathAfter(oldTarget)];
      if (draft !== oldDraft || target !== oldTarget)
        this.atRisk.push({ draft, typed: typed.name, reading, target });
      return;
    }
  }
}

/** Outside a link, a path may as well start at the served folder. A folder is found without its closing slash. */
function readingsOf(typed: TypedPath): TypedPath[] {
  const { name } = typed;
  if (isSurelyPath(typed)) return [typed, { ...typed, name: `/${name}` }];
  return name.endsWith("/") ? [typed, { ...typed, name: name.slice(0, -1) }] : [typed];
}
