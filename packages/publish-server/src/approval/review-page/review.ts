import { randomBytes } from "node:crypto";
import type { Inclusion } from "../../publishing/plan/leaving-out.ts";
import { remarkOf } from "../../remarks/failure.ts";
import type { ReviewEnd } from "../../remarks/outcomes.ts";
import { type Outcome, outcomeOf, withRemarks } from "../outcome.ts";
import type { Ask, Question } from "../question.ts";
import { type Cause, type Revision, revisionOf } from "./revision.ts";
import type { Sitting } from "./sitting.ts";

export type Ending =
  /** `needless` found the blog already as it would have left it. */
  | { readonly kind: "approved" | "needless"; readonly outcome: Promise<Outcome> }
  | { readonly kind: "declined" | "expired" }
  | { readonly kind: "withdrawn"; readonly why: ReviewEnd }
  | { readonly kind: "replaced"; readonly by: Review };

function newSecret(): string {
  return randomBytes(24).toString("hex");
}

function outcomeOfEnding(ending: Exclude<Ending, { kind: "replaced" }>): Outcome | Promise<Outcome> {
  if ("outcome" in ending) return ending.outcome;
  if (ending.kind === "declined") return outcomeOf({ code: "saidNo" });
  return outcomeOf({ code: "reviewEnded", why: ending.kind === "withdrawn" ? ending.why : "expired" });
}

/** One version of a question at one address. It never shows another, so a click there is a yes to this one alone. */
export class Review {
  readonly sitting: Sitting;
  /** How it differs from the review whose place it took. */
  readonly revision: Revision | undefined;
  readonly pageSecret: string = newSecret();
  /** A draft's HTML can make the browser tell others where it is shown, so that address cannot approve. */
  readonly previewSecret: string = newSecret();
  /** Its own or, once it is replaced, its successor's. */
  readonly outcome: Promise<Outcome>;
  wasVisited = false;
  /** What stood in the way of any yes at the last look. */
  obstacle: Outcome | undefined;
  private ended: Ending | undefined;
  private resolve: (outcome: Outcome | Promise<Outcome>) => void = () => {};

  constructor(sitting: Sitting, revision?: Revision) {
    this.sitting = sitting;
    this.revision = revision;
    this.outcome = new Promise((resolve) => {
      this.resolve = resolve;
    });
  }

  /** A review that was replaced does not hold on to its own, which may be thousands of posts. */
  get question(): Question {
    return this.sitting.question;
  }

  /** Goes by the clock, since timers stand still while a laptop sleeps. */
  get ending(): Ending | undefined {
    if (!this.ended && Date.now() >= this.sitting.expiresAt) this.end({ kind: "expired" });
    return this.ended;
  }

  get isOpen(): boolean {
    return this.ending === undefined;
  }

  get newest(): Review {
    return this.ended?.kind === "replaced" ? this.ended.by.newest : this;
  }

  /** Ends this review if its question is no longer the one to ask, or notes its obstacle. */
  check(): Promise<void> {
    return this.sitting.inTurn(() => this.refresh("edit"));
  }

  /** The same was asked for once more, and `question` is what that gives. The person's choices stay. */
  askAgain(question: Question, ask: Ask): Promise<void> {
    const { sitting } = this;
    sitting.prolong();
    return sitting.inTurn(async () => {
      sitting.ask = ask;
      const { newest } = this;
      if (sitting.hasChoices) await newest.refresh("request");
      else if (newest.isOpen) newest.show(question, "request");
    });
  }

  /** Only the first answer counts. */
  approve(): Promise<void> {
    return this.ifStillAsShown(() => {
      if (this.question.proposal.posts.length === 0) return;
      const outcome = this.question
        .apply("review page")
        .catch((error: unknown) => outcomeOf(remarkOf(error)));
      this.end({ kind: "approved", outcome });
    });
  }

  /** Merges the blog's edits into the drafts. What is left to write then needs a yes of its own. */
  keepEdits(): Promise<void> {
    return this.ifStillAsShown(async () => {
      if (this.question.proposal.mergeable.length === 0) return;
      await this.sitting.keepEdits();
      await this.refresh("merge");
    });
  }

  /** Leaves a post of a batch out, or puts it back. That writes nothing, so it holds for a newer version too. */
  choose(key: string, inclusion: Inclusion): Promise<void> {
    return this.sitting.inTurn(async () => {
      const { newest } = this;
      const isListed = this.question.proposal.batch?.entries.some((entry) => entry.key === key);
      if (!isListed || !newest.isOpen || newest.sitting !== this.sitting) return;
      this.sitting.inclusions.set(key, inclusion);
      await newest.refresh("choice");
    });
  }

  /** A no holds for a newer version too. */
  decline(): Promise<void> {
    return this.newest.sitting.inTurn(() => {
      if (this.newest.isOpen) this.newest.end({ kind: "declined" });
    });
  }

  withdraw(why: ReviewEnd): void {
    if (this.isOpen) this.end({ kind: "withdrawn", why });
  }

  giveWayTo(by: Review): void {
    if (this.isOpen) this.end({ kind: "replaced", by });
  }

  /** Binds a button that writes to the version that the person saw. */
  private ifStillAsShown(act: () => void | Promise<void>): Promise<void> {
    return this.sitting.inTurn(async () => {
      await this.refresh("edit");
      if (this.isOpen && !this.obstacle) await act();
    });
  }

  private async refresh(cause: Cause): Promise<void> {
    if (!this.isOpen) return;
    const now = await this.sitting.askNow();
    if (!this.isOpen) return;
    if (!("ok" in now)) {
      if (cause !== "request" && this.isOvertaken(now)) this.withdraw("overtaken");
      else this.show(now, cause);
    } else if (now.ok) this.end({ kind: "needless", outcome: Promise.resolve(now) });
    else this.obstacle = now;
  }

  /** An undo that was carried out elsewhere must not turn into the undo of the change before. */
  private isOvertaken(now: Question): boolean {
    const stillLast = new Set(now.members.map(({ undoes }) => undoes));
    const isMeant = (key: string): boolean => (this.sitting.inclusions.get(key) ?? "included") === "included";
    return this.question.members.some(
      ({ key, isLeftOut, undoes }) =>
        undoes !== undefined && !isLeftOut && isMeant(key) && !stillLast.has(undoes),
    );
  }

  private show(question: Question, cause: Cause): void {
    const { sitting } = this;
    const earlier = sitting.question;
    sitting.question = question;
    this.obstacle = undefined;
    if (question.digest === earlier.digest) return;
    this.giveWayTo(new Review(sitting, revisionOf(sitting.seen ?? earlier, question, cause)));
  }

  private end(ending: Ending): void {
    this.ended = ending;
    if (ending.kind === "replaced") {
      this.resolve(ending.by.outcome);
      return;
    }
    // A merge may be under way, which the outcome has to tell of.
    const merges = this.sitting.inTurn(() => this.sitting.mergeRemarks);
    this.resolve(
      Promise.all([outcomeOfEnding(ending), merges]).then(([outcome, more]) => withRemarks(outcome, more)),
    );
  }
}
