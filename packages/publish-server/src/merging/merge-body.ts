// Makes the blog's edits in a draft's body. Each is proved by rendering, and one that cannot be is left out.
import { MARKS } from "@draftwire/shared/drafts/conflicts";
import { compact, partition } from "es-toolkit";
import type { Side } from "../comparing/regions.ts";
import { type Attempt, attemptsAt, type Circumstances } from "./attempts.ts";
import { keepsPrivate, type Typed, typedIn } from "./comments.ts";
import { align, type Edit } from "./edits.ts";
import { Layout, type Trial } from "./layout.ts";
import type { Medium, Part, Unit } from "./parts.ts";
import { strayTagsIn } from "./stray-tags.ts";

export interface BodyVersions {
  readonly draft: string;
  /** As the blog stores them. Without the `base`, whatever differs may be either side's edit. */
  readonly base: string | undefined;
  readonly theirs: string;
}

export type MergeOptions = Pick<Circumstances, "isUntouched" | "isCautious">;

export interface MergedBody {
  readonly text: string;
  /** With each conflict settled for the blog. */
  readonly settled: string;
}

/** After this many rounds, an edit gets no second attempt. Most merges take one round. */
const MAX_PATIENT_ROUNDS = 100;

export async function mergeBody(
  medium: Medium,
  versions: BodyVersions,
  options: MergeOptions,
): Promise<MergedBody> {
  const { draft } = versions;
  const view = await medium.view(draft);
  const typed: Typed = { text: draft, hidden: view.hidden };
  const ours = view.units.flatMap(({ parts }) => parts);
  const base = versions.base === undefined ? ours : medium.partsOf(versions.base);
  const { units, edits, baseMarks, theirMarks } = align(view, draft, base, medium.partsOf(versions.theirs));
  const common = {
    ...options,
    styles: medium.styles,
    leftOut: view.leftOut,
    waitingLinks: view.waitingLinks,
    ourSpelling: view.spelling,
    baseSpelling: { ...view.spelling, notes: baseMarks },
    theirSpelling: { ...view.spelling, notes: theirMarks },
  };
  const proof = new Proof(medium, typed, units, strayTagsIn(view.html) + strayTagsIn(versions.theirs));
  const trialsFor = (some: readonly Edit[], winner: Side): Promise<Trial[]> => {
    const attempts = some.map((edit) => {
      const lines = typedIn(typed, edit.unit ?? { start: 0, end: 0 });
      return [edit, attemptsAt(edit, lines, { ...common, winner })] as const;
    });
    return proved(new Map(attempts), proof);
  };

  const isBlind = versions.base === undefined && !options.isUntouched;
  const isConflict = ({ attempt }: Trial): boolean => attempt.isConflict || isBlind;
  // Marks need lines of their own.
  const trials = (await trialsFor(edits, "theirs")).filter(
    (trial) => !(isConflict(trial) && trial.edit.unit?.isInline),
  );
  const conflicts = trials.filter(isConflict).map(({ edit }) => edit);
  // The writer's side gets those of the blog's edits that it does not contradict.
  const ourSides = isBlind ? [] : await trialsFor(conflicts, "ours");
  const marked = trials.map((trial) => {
    const { edit, attempt } = trial;
    if (!isConflict(trial)) return trial;
    const typedText = edit.unit ? draft.slice(edit.unit.start, edit.unit.end) : "";
    const ourSide = ourSides.find((each) => each.edit === edit)?.attempt.text ?? typedText;
    const lines = [MARKS.ours, ourSide, MARKS.between, attempt.text, MARKS.theirs];
    return { edit, attempt: { ...attempt, text: lines.filter(Boolean).join("\n") } };
  });
  return {
    text: new Layout(draft, units, marked).text(),
    settled: new Layout(draft, units, trials).text(),
  };
}

/** For each edit, the first of its attempts that holds together with the others. */
async function proved(attempts: ReadonlyMap<Edit, Generator<Attempt>>, proof: Proof): Promise<Trial[]> {
  const nextTrial = (edit: Edit): Trial | undefined => {
    const next = attempts.get(edit)?.next();
    return next && !next.done ? { edit, attempt: next.value } : undefined;
  };
  let trials = compact([...attempts.keys()].map(nextTrial));
  for (let round = 0; ; round++) {
    const failed = new Set(await proof.failures(trials));
    if (failed.size === 0) return trials;
    const retry = (trial: Trial): Trial | undefined =>
      round < MAX_PATIENT_ROUNDS ? nextTrial(trial.edit) : undefined;
    trials = compact(trials.map((trial) => (failed.has(trial) ? retry(trial) : trial)));
  }
}

/** Renders the draft with some edits made in it. It must show just what is expected, and hide all that it hid. */
class Proof {
  private readonly medium: Medium;
  private readonly typed: Typed;
  private readonly units: readonly Unit[];
  /** Those that the two sides have already. A merge makes none of its own. */
  private readonly strayTags: number;

  constructor(medium: Medium, typed: Typed, units: readonly Unit[], strayTags: number) {
    this.strayTags = strayTags;
    this.medium = medium;
    this.typed = typed;
    this.units = units;
  }

  /** Empty if all hold. */
  async failures(trials: readonly Trial[]): Promise<Trial[]> {
    if (trials.length === 0) return [];
    const { holds, parts, isCountRight } = await this.render(trials);
    if (holds) return [];
    const unmet = trials.filter(({ attempt }) => !attempt.expected.every((each) => parts.some(each.isMetBy)));
    // Text that swallows what follows it makes later edits fail for no fault of theirs.
    if (unmet.length > 0) return isCountRight ? unmet : unmet.slice(0, 1);
    return this.firstHarmful(trials);
  }

  /** For an edit that is right in itself, but harms other lines. */
  private async firstHarmful(trials: readonly Trial[]): Promise<Trial[]> {
    let holding = 0;
    let failing = trials.length;
    while (failing - holding > 1) {
      const middle = (holding + failing) >>> 1;
      if ((await this.render(trials.slice(0, middle))).holds) holding = middle;
      else failing = middle;
    }
    return trials.slice(holding, failing);
  }

  private async render(
    trials: readonly Trial[],
  ): Promise<{ holds: boolean; parts: Part[]; isCountRight: boolean }> {
    const layout = new Layout(this.typed.text, this.units, trials);
    const text = layout.text();
    const { units, hidden, html } = await this.medium.view(text);
    const parts = units.flatMap((unit) => unit.parts);
    const [definitions, shown] = partition(parts, ({ isDefinition }) => isDefinition);
    const [wantedDefinitions, wanted] = partition(layout.expected(), ({ isDefinition }) => isDefinition);
    const isCountRight = shown.length === wanted.length;
    const holds =
      isCountRight &&
      shown.every((part, index) => wanted[index]?.isMetBy(part)) &&
      wantedDefinitions.every((each) => definitions.some(each.isMetBy)) &&
      strayTagsIn(html) <= this.strayTags &&
      keepsPrivate(this.typed, { text, hidden });
    return { holds, parts, isCountRight };
  }
}
