import { setTimeout as delay } from "node:timers/promises";
import type { CallContext } from "@draftwire/shared/mcp/context";
import type { FormAnswer, FormChannel } from "@draftwire/shared/mcp/forms";
import { type Outcome, REFUSED } from "./outcome.ts";
import type { Question } from "./question.ts";
import type { OpenReview, Reviews } from "./reviews.ts";

/** Nobody reads a plan this fast; a refusal that comes sooner is the host's own. */
const READING_MS = 800;
/** How much of the wait an unanswered form gets before the review page opens beside it. */
const FORM_SHARE = 0.6;
const PROGRESS_MS = 5000;

export interface ConversationSetting {
  readonly reviews: Reviews;
  readonly waitMs: number;
  /** How the person can do the same in a terminal. */
  readonly terminalAdvice: string;
}

/** One call's attempt to get a person's answer to one question. */
export class Conversation {
  private readonly question: Question;
  private readonly context: CallContext;
  private readonly setting: ConversationSetting;
  private readonly deadline: number;

  constructor(question: Question, context: CallContext, setting: ConversationSetting) {
    this.question = question;
    this.context = context;
    this.setting = setting;
    this.deadline = performance.now() + setting.waitMs;
  }

  /** Asks in a form while the call stays open. If the host stays silent, the page opens as well. */
  async byLiveForm(channel: Extract<FormChannel, { kind: "live" }>): Promise<Outcome> {
    const withdrawal = new AbortController();
    const askedAt = performance.now();
    const answer = channel.ask(this.question.form, withdrawal.signal).catch(() => "failed" as const);
    let review: OpenReview | undefined;
    let reply: FormAnswer | "failed" | Outcome | undefined;
    try {
      reply = await this.waitFor(answer, askedAt + this.setting.waitMs * FORM_SHARE);
      if (reply === undefined) {
        review = await this.openPage();
        reply = await this.waitFor(
          review ? Promise.race([answer, review.outcome]) : answer,
          this.deadline,
          review,
        );
      }
    } finally {
      if (typeof reply !== "string") withdrawal.abort();
    }

    if (reply === undefined)
      return review ? this.stillOpen() : this.cannotAsk("The host's form got no answer.");
    if (typeof reply === "object") return reply;
    if (reply === "failed") return this.byPage("The host could not show the form.");
    review?.close("the form was answered instead");
    return this.onAnswer(reply, performance.now() - askedAt);
  }

  async onAnswer(answer: FormAnswer, elapsedMs: number): Promise<Outcome> {
    if (answer === "yes") return this.question.apply("form", this.context.signal);
    if (elapsedMs < READING_MS)
      return this.byPage("The host closed the form before anyone could have read it.");
    if (answer === "no") return REFUSED;
    return {
      ok: true,
      message: "The form was closed without an answer. Nothing was written. Ask the person what they want.",
    };
  }

  async byPage(why: string): Promise<Outcome> {
    const review = await this.openPage();
    return review ? this.follow(review) : this.cannotAsk(why);
  }

  /** A remote caller is not at this machine's browser. */
  async openPage(): Promise<OpenReview | undefined> {
    return this.context.caller ? undefined : this.setting.reviews.open(this.question);
  }

  async follow(review: OpenReview): Promise<Outcome> {
    return (await this.waitFor(review.outcome, this.deadline, review)) ?? this.stillOpen();
  }

  /** Undefined at `until`. Throws when the call is cancelled, and then takes the page down. */
  private async waitFor<Value>(
    pending: Promise<Value>,
    until: number,
    review?: OpenReview,
  ): Promise<Value | undefined> {
    const { signal } = this.context;
    const finished = new AbortController();
    const tell = (): void =>
      this.context.progress(`Waiting for the person ${review ? "at the review page" : "to answer"}`);
    const ticker = setInterval(tell, PROGRESS_MS);
    if (review) tell();
    try {
      const timeout = delay(Math.max(0, until - performance.now()), undefined, {
        signal: AbortSignal.any([signal, finished.signal]),
      });
      return await Promise.race([pending, timeout]);
    } catch (error) {
      review?.close("the call was cancelled");
      throw error;
    } finally {
      clearInterval(ticker);
      finished.abort();
    }
  }

  private stillOpen(): Outcome {
    const { verb } = this.question.proposal;
    return {
      ok: true,
      message: `Nothing is written yet. A review page is open in the person's browser, and its ${verb} button works for ten minutes. Tell them so; publish_status shows how it ends.`,
    };
  }

  private cannotAsk(why: string): Outcome {
    const noPage = this.context.caller ? "" : " No browser could be opened.";
    return { ok: false, message: `Nothing was written. ${why}${noPage} ${this.setting.terminalAdvice}` };
  }
}
