import type { Git } from "../git/git.ts";
import { exactPathspec } from "../git/names.ts";
import { collect, discard, type Output, type Pieces } from "../git/output.ts";
import { type Change, DIFF_OPTIONS, namesOf, PATCH_OPTIONS } from "./summary.ts";
import { untrackedPatch } from "./untracked.ts";

/** What may follow a file's hunks: the next file, a conflict's notice, or the next commit. */
const AFTER_HUNKS = "d*\0";
/** Up to here, reading on in the command that gave the summary is quicker than starting git again. */
const INLINE_LINES = 6000;
/** The header and context that each file adds to its changed lines. */
const LINES_AROUND = 12;
const INLINE_BYTES = 512 * 1024;
const BATCH_FILES = 100;
/** Well below the length of a command line on Windows. */
const BATCH_CHARACTERS = 16_000;

export interface Patch {
  readonly change: Change;
  /** Good until the next patch is asked for. */
  readonly hunks: Pieces;
}

export function suitsInline(changes: readonly Change[]): boolean {
  return (
    changes.reduce((total, { added, deleted }) => total + added + deleted + LINES_AROUND, 0) <= INLINE_LINES
  );
}

/** Gets the patches of chosen files of one comparison, and spares git the work on the others. */
export class PatchSource {
  private readonly git: Git;
  private readonly sides: readonly string[];
  private readonly loaded: Map<string, Buffer> = new Map();
  private inline: Output | undefined;

  /** `sides` are the arguments of `git diff`. `inline` is an output that stands at the patches of `all`. */
  constructor(git: Git, sides: readonly string[], all: readonly Change[], inline: Output | undefined) {
    this.git = git;
    this.sides = sides;
    this.inline = suitsInline(all) ? inline : undefined;
  }

  /** In the order of `changes`, which is git's. */
  async *of(changes: readonly Change[]): AsyncGenerator<Patch> {
    if (changes.length > 0) await this.loadInline();
    let batch: Change[] = [];
    let characters = 0;
    for (const change of changes) {
      const ready = this.withoutGit(change);
      const isAlone = ready !== undefined || change.from !== undefined;
      if (isAlone || batch.length >= BATCH_FILES || characters > BATCH_CHARACTERS) {
        yield* this.fetch(batch, ["--no-renames"]);
        [batch, characters] = [[], 0];
      }
      if (ready) yield { change, hunks: ready };
      // Among other files than at first, git might pair a rename differently.
      else if (isAlone) yield* this.fetch([change], ["--find-copies-harder"]);
      else {
        batch.push(change);
        characters += change.path.length;
      }
    }
    yield* this.fetch(batch, ["--no-renames"]);
  }

  private withoutGit(change: Change): Pieces | undefined {
    if (change.status === "?") return untrackedPatch(this.git.repository, change.path);
    const loaded = change.isBinary ? undefined : this.loaded.get(change.header);
    return loaded && [loaded];
  }

  private async loadInline(): Promise<void> {
    const { inline } = this;
    this.inline = undefined;
    if (!inline) return;
    let room = INLINE_BYTES;
    for await (const [header, hunks] of sections(inline)) {
      const { bytes, isWhole } = await collect(hunks, room);
      if (!isWhole) return;
      this.loaded.set(header, bytes);
      room -= bytes.length;
    }
  }

  private async *fetch(changes: readonly Change[], pairing: readonly string[]): AsyncGenerator<Patch> {
    if (changes.length === 0) return;
    const wanted = new Map(changes.map((change) => [change.header, change]));
    // A file that attributes call binary may be text, which the reader of the patch decides.
    const options = [...DIFF_OPTIONS, ...PATCH_OPTIONS, ...pairing, "--text"];
    const args = ["diff", ...options, ...this.sides, "--", ...namesOf(changes).map(exactPathspec)];
    const running = this.git.start({ args });
    try {
      for await (const [header, hunks] of sections(running.output)) {
        const change = wanted.get(header);
        if (change) yield { change, hunks };
      }
    } finally {
      await running.stop();
    }
  }
}

/** Each file's header line and hunks, up to the next commit. Hunks that are left unread are skipped. */
async function* sections(output: Output): AsyncGenerator<[string, Pieces]> {
  // Modes, ids and names, which the summary has, stand between a header and its hunks.
  const nextHeader = async (stops: string): Promise<string | undefined> => {
    for (;;) {
      await discard(output.linesBefore(`d${stops}`));
      if ((await output.peek()) !== "d") return undefined;
      const line = await output.line();
      if (line?.startsWith("diff --git ")) return line;
    }
  };
  let header = await nextHeader("\0");
  // A file that changes its type has two patches under the same header.
  async function* hunks(current: string): AsyncGenerator<Buffer> {
    while (header === current) {
      const withoutHunks = await nextHeader("@\0");
      if (withoutHunks === undefined) yield* output.linesBefore(AFTER_HUNKS);
      header = withoutHunks ?? (await nextHeader("\0"));
    }
  }
  while (header !== undefined) {
    const current: string = header;
    yield [current, hunks(current)];
    while (header === current) header = await nextHeader("\0");
  }
}
