import { ANSWER_WINDOW_MS } from "@draftwire/shared/mcp/forms";
import { uniqBy } from "es-toolkit";
import type { Inclusion } from "../../publishing/plan/leaving-out.ts";
import { remarkOf } from "../../remarks/failure.ts";
import type { Remark } from "../../remarks/remark.ts";
import type { Merge } from "../keep-edits.ts";
import type { Choices } from "../member.ts";
import { type Outcome, outcomeOf } from "../outcome.ts";
import type { Ask, Question } from "../question.ts";
import { Tabs } from "./tabs.ts";

function publishableIn(now: Question | Outcome): string[] {
  const posts =
    "ok" in now ? (now.report?.rows ?? []).filter(({ state }) => state !== "blocked") : now.members;
  return posts.map(({ subject }) => subject);
}

/** One request in the browser, with all that the person has done there. It lasts through the reviews of its versions. */
export class Sitting {
  ask: Ask;
  /** What its newest review shows. */
  question: Question;
  /** What the person last had before them, to tell them what is new. */
  seen: Question | undefined;
  expiresAt: number = Date.now() + ANSWER_WINDOW_MS;
  /** By key. */
  readonly inclusions: Map<string, Inclusion> = new Map();
  /** Oldest first. */
  readonly merges: Merge[] = [];
  readonly tabs: Tabs = new Tabs();
  private mergeFailures: readonly Remark[] = [];
  /** The drafts that were not blocked at the last look, and so hold no conflict any more. */
  private publishable: ReadonlySet<string> = new Set();
  private lastTurn: Promise<unknown> = Promise.resolve();

  constructor(question: Question, ask: Ask) {
    this.question = question;
    this.ask = ask;
  }

  get hasChoices(): boolean {
    return this.inclusions.size > 0 || this.merges.length > 0;
  }

  /** What was done to the drafts. The model is told so however the review ends. */
  get mergeRemarks(): Remark[] {
    const drafts = uniqBy(this.merges.toReversed(), ({ path }) => path).toReversed();
    if (drafts.length === 0) return [...this.mergeFailures];
    const conflicts = drafts
      .filter(({ hasConflicts, path }) => hasConflicts && !this.publishable.has(path))
      .map(({ path }): Remark => ({ code: "mergeLeftConflict", path }));
    return [{ code: "editsMerged", drafts }, ...conflicts, ...this.mergeFailures];
  }

  /** Gives the person the whole time to answer, from now. */
  prolong(): void {
    this.expiresAt = Date.now() + ANSWER_WINDOW_MS;
  }

  /** The question as things stand, with the person's choices. Never rejects. */
  async askNow(): Promise<Question | Outcome> {
    const choices: Choices = {
      inclusions: new Map(this.inclusions),
      merged: new Map(this.merges.map(({ postVersion, version }) => [postVersion, version])),
    };
    const now = await this.ask(choices).catch((error: unknown) => outcomeOf(remarkOf(error)));
    if (this.merges.length > 0) this.publishable = new Set(publishableIn(now));
    return now;
  }

  /** Never rejects. */
  async keepEdits(): Promise<void> {
    try {
      const { merges, failures } = await this.question.keepEdits();
      this.merges.push(...merges);
      this.publishable = new Set();
      this.mergeFailures = failures;
    } catch (error) {
      this.mergeFailures = [remarkOf(error)];
    }
  }

  /** Clicks and checks take turns, so that none sees a merge half done, or acts on what the one before has replaced. */
  inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    const turn = this.lastTurn.then(work);
    this.lastTurn = turn.catch(() => undefined);
    return turn;
  }
}
