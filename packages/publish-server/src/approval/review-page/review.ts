import { randomBytes } from "node:crypto";
import { ANSWER_WINDOW_MS } from "@draftwire/shared/mcp/forms";
import { remarkOf } from "../../remarks/failure.ts";
import type { ReviewEnd } from "../../remarks/outcomes.ts";
import { type Outcome, outcomeOf, REFUSED } from "../outcome.ts";
import type { Ask, Question } from "../question.ts";

export type Ending =
  /** `needless` found the blog already as it would have left it. */
  | { readonly kind: "approved" | "needless"; readonly outcome: Promise<Outcome> }
  | { readonly kind: "declined" | "expired" }
  | { readonly kind: "withdrawn"; readonly why: ReviewEnd }
  | { readonly kind: "replaced"; readonly by: Review };

function newSecret(): string {
  return randomBytes(24).toString("hex");
}

function failure(error: unknown): Outcome {
  return outcomeOf(remarkOf(error));
}

/** One question at one address. It never shows another, so a click there is a yes to this one alone. */
export class Review {
  readonly question: Question;
  /** Why it took an earlier review's place. */
  readonly cause: "drafts" | "blog" | "request" | undefined;
  readonly pageSecret: string = newSecret();
  /** A draft's HTML can make the browser tell others where it is shown, so that address cannot approve. */
  readonly previewSecret: string = newSecret();
  /** Its own or, once it is replaced, its successor's. */
  readonly outcome: Promise<Outcome>;
  expiresAt: number = Date.now() + ANSWER_WINDOW_MS;
  wasVisited = false;
  private readonly ask: Ask;
  private ended: Ending | undefined;
  private resolve: (outcome: Outcome | Promise<Outcome>) => void = () => {};

  constructor(question: Question, ask: Ask, earlier?: Review) {
    this.question = question;
    this.ask = ask;
    const sides = ["drafts", "blog"] as const;
    const hasChanged = (side: "drafts" | "blog"): boolean =>
      earlier?.question.basis[side] !== question.basis[side];
    const isComparable = Boolean(earlier?.question.basis.drafts) === Boolean(question.basis.drafts);
    this.cause = earlier && ((isComparable && sides.find(hasChanged)) || "request");
    this.outcome = new Promise((resolve) => {
      this.resolve = resolve;
    });
  }

  /** Goes by the clock, since timers stand still while a laptop sleeps. */
  get ending(): Ending | undefined {
    if (!this.ended && Date.now() >= this.expiresAt) this.end({ kind: "expired" });
    return this.ended;
  }

  get isOpen(): boolean {
    return this.ending === undefined;
  }

  get newest(): Review {
    return this.ended?.kind === "replaced" ? this.ended.by.newest : this;
  }

  /** Ends this review if its question is no longer the one to ask. Gives what stands in the way of any yes. */
  async check(): Promise<Outcome | undefined> {
    if (!this.isOpen) return undefined;
    const now = await this.ask().catch(failure);
    if (!this.isOpen) return undefined;
    if (!("ok" in now)) this.renew(now, this.ask, this.expiresAt);
    else if (now.ok) this.end({ kind: "needless", outcome: Promise.resolve(now) });
    else return now;
    return undefined;
  }

  /** Has the newest review of this subject show `question` until then. */
  renew(question: Question, ask: Ask, expiresAt: number): Review {
    if (question.digest !== this.question.digest)
      this.end({ kind: "replaced", by: new Review(question, ask, this) });
    this.newest.expiresAt = expiresAt;
    return this.newest;
  }

  /** Only the first answer counts. */
  async answer(isYes: boolean): Promise<void> {
    if ((isYes && (await this.check()) !== undefined) || !this.isOpen) return;
    this.end(
      isYes
        ? { kind: "approved", outcome: this.question.apply("review page").catch(failure) }
        : { kind: "declined" },
    );
  }

  withdraw(why: ReviewEnd): void {
    if (this.isOpen) this.end({ kind: "withdrawn", why });
  }

  private end(ending: Ending): void {
    this.ended = ending;
    if ("outcome" in ending) this.resolve(ending.outcome);
    else if (ending.kind === "replaced") this.resolve(ending.by.outcome);
    else if (ending.kind === "declined") this.resolve(REFUSED);
    else
      this.resolve(
        outcomeOf({ code: "reviewEnded", why: ending.kind === "withdrawn" ? ending.why : "expired" }),
      );
  }
}
