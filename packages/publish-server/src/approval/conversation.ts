import { setTimeout as delay } from "node:timers/promises";
import type { CallContext } from "@draftwire/shared/mcp/context";
import type { FormAnswer, FormChannel } from "@draftwire/shared/mcp/forms";
import { quoted } from "@draftwire/shared/text/words";
import { clamp } from "es-toolkit";
import type { TerminalCommand, WhyNotAsked } from "../remarks/outcomes.ts";
import type { Remark } from "../remarks/remark.ts";
import { formOf } from "./form/form.ts";
import { canRetry, type Outcome, outcomeOf, withRemarks } from "./outcome.ts";
import { noticesOf } from "./proposal.ts";
import type { Question } from "./question.ts";
import type { Review } from "./review-page/review.ts";

/** Nobody reads a plan this fast; a refusal that comes sooner is the host's own, or a stray key's. */
const READING_MS = 800;
const PROGRESS_MS = 5000;
const UNATTENDED_MS = 15_000;
const LOOK_AGAIN_MS = 1000;

export interface ConversationSetting {
  /** Undefined where no page can be shown. */
  openPage(): Promise<Review | undefined>;
  /** Whether a page may be offered. It can still fail to open. */
  readonly hasPage: boolean;
  readonly waitMs: number;
  /** How the person can do the same in a terminal. */
  readonly command: TerminalCommand;
}

/** One call's attempt to get a person's answer to one question, before one deadline. */
export class Conversation {
  private readonly question: Question;
  private readonly context: CallContext;
  private readonly setting: ConversationSetting;
  private readonly deadline: number;

  constructor(question: Question, context: CallContext, setting: ConversationSetting) {
    this.question = question;
    this.context = context;
    this.setting = setting;
    this.deadline = Date.now() + setting.waitMs;
  }

  /** Asks in a form while the call stays open. One that gets no answer gives way to the page. */
  async byLiveForm(channel: Extract<FormChannel, { kind: "live" }>): Promise<Outcome> {
    const form = await formOf(this.question.proposal, this.setting.hasPage);
    const withdrawal = new AbortController();
    const askedAt = Date.now();
    let answer: FormAnswer | undefined;
    try {
      const pending = channel.ask(form, withdrawal.signal).catch(() => undefined);
      answer = await this.waitFor(pending, () => this.deadline, "to answer");
    } finally {
      if (!answer) withdrawal.abort();
    }
    if (answer) return this.onAnswer(answer, askedAt);
    return (await this.byPage()) ?? this.cannotAsk("unanswered");
  }

  async onAnswer(answer: FormAnswer, askedAt: number): Promise<Outcome> {
    const { signal, progress } = this.context;
    const onProgress = (done: number, total: number): void => progress(`${done} of ${total} done`);
    if (answer === "yes") return this.question.apply("form", { signal, onProgress });
    if (answer === "page") return (await this.byPage()) ?? this.cannotAsk("wantsPage");
    if (Date.now() - askedAt < READING_MS) return (await this.byPage()) ?? this.cannotAsk("closedAtOnce");
    return unwritten(this.question, [{ code: answer === "no" ? "saidNo" : "formClosed" }]);
  }

  /** Undefined where no page can be shown. A cancelled call ends its review. */
  async byPage(): Promise<Outcome | undefined> {
    const review = await this.setting.openPage();
    if (!review) return undefined;
    try {
      await this.waitFor(review.outcome, () => this.endOfWait(review.newest), "at the review page");
    } catch (error) {
      review.newest.withdraw("cancelled");
      throw error;
    }
    const { ending, sitting, question } = review.newest;
    if (ending) {
      const outcome = await review.outcome;
      if (ending.kind === "declined") return unwritten(question, outcome.remarks);
      return canRetry(outcome) ? withRemarks(outcome, [{ code: "pageOffersRetry" }]) : outcome;
    }
    const minutes = Math.floor((sitting.expiresAt - Date.now()) / 60_000);
    const remarks: Remark[] = [
      sitting.tabs.areAllClosed ? { code: "pageWasClosed" } : { code: "pageIsOpen", minutes },
    ];
    if (!review.wasVisited && !review.newest.wasVisited)
      remarks.push({ code: "pageNotLoaded", command: this.setting.command });
    return unwritten(question, [...remarks, ...sitting.mergeRemarks]);
  }

  cannotAsk(why: WhyNotAsked): Outcome {
    return outcomeOf({ code: "cannotAsk", why, command: this.setting.command });
  }

  /**
   * Codex and opencode show no progress, so nothing there says that a page waits. Where the person is not at the page,
   * the call therefore returns early, and the model tells them.
   */
  private endOfWait({ sitting }: Review): number {
    const unattendedSince = sitting.tabs.unattendedSince ?? Number.POSITIVE_INFINITY;
    return Math.min(this.deadline, sitting.expiresAt, unattendedSince + UNATTENDED_MS);
  }

  /** Undefined at `until`, which may move meanwhile. Throws when the call is cancelled. */
  private async waitFor<Value>(
    pending: Promise<Value>,
    until: () => number,
    where: string,
  ): Promise<Value | undefined> {
    const finished = new AbortController();
    const signal = AbortSignal.any([this.context.signal, finished.signal]);
    const timeOut = async (): Promise<undefined> => {
      do await delay(clamp(until() - Date.now(), 0, LOOK_AGAIN_MS), undefined, { signal });
      while (Date.now() < until());
      return undefined;
    };
    const tell = (): void => this.context.progress(`Waiting for the person ${where}`);
    const ticker = setInterval(tell, PROGRESS_MS);
    tell();
    try {
      return await Promise.race([pending, timeOut()]);
    } finally {
      clearInterval(ticker);
      finished.abort();
    }
  }
}

/** The model is told what was asked, with the notices, so that it can offer to fix them. */
function unwritten({ proposal }: Question, remarks: readonly Remark[]): Outcome {
  const { action, title, blog, loss, batch, posts } = proposal;
  const question = `${action} ${batch ? title : quoted(title)} on ${blog}${batch && loss ? `. ${loss}` : ""}`;
  const losses = batch ? [] : posts.flatMap((post) => post.losses);
  return {
    ok: true,
    remarks: [...remarks, { code: "wasAsked", question }, ...losses],
    notices: noticesOf(proposal),
  };
}
