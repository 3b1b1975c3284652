import { setTimeout as delay } from "node:timers/promises";
import { ANSWER_WINDOW_MS } from "@draftwire/shared/mcp/forms";
import { oneLine } from "@draftwire/shared/text/words";
import { remove, uniqBy } from "es-toolkit";
import { outcomeText } from "../outcome-text.ts";
import type { Ask, Question } from "../question.ts";
import { hasBrowser, openInBrowser } from "./opener.ts";
import { Review } from "./review.ts";
import type { ReviewServer } from "./server.ts";

/** Ended reviews are kept so that their tabs can say what became of them. Each holds its post. */
const MAX_KEPT = 100;
const MAX_REPORTED = 8;
/** An opener that neither fails nor exits in this time is taken for a browser that is starting. */
const OPENER_PATIENCE_MS = 3000;

/** The review pages of one process. */
export class Reviews {
  /** Newest first. Each leads to those that replaced it. */
  private readonly started: Review[] = [];
  private readonly messages: WeakMap<Review, string> = new WeakMap();
  private server: Promise<ReviewServer> | undefined;

  /** The review of this subject that waits for an answer. */
  about(subject: string): Review | undefined {
    return this.started
      .map(({ newest }) => newest)
      .find(({ isOpen, question }) => isOpen && question.subject === subject);
  }

  /** Shows the question in the browser, again if it was shown before. Undefined when no browser opens. */
  async open(question: Question, ask: Ask): Promise<Review | undefined> {
    if (!hasBrowser()) return undefined;
    this.server ??= import("./server.ts").then(({ serveReviews }) => serveReviews(() => this.all()));
    const { origin } = await this.server;
    const review =
      this.about(question.subject)?.renew(question, ask, Date.now() + ANSWER_WINDOW_MS) ??
      this.start(question, ask);
    const opened = openInBrowser(`${origin}/${review.pageSecret}`).then((succeeded) => {
      if (succeeded || review.wasVisited) return true;
      review.withdraw("noBrowser");
      remove(this.started, (each) => each === review);
      return false;
    });
    const isShown = await Promise.race([
      opened,
      review.outcome.then(() => review.wasVisited),
      delay(OPENER_PATIENCE_MS, true, { ref: false }),
    ]);
    return isShown ? review : undefined;
  }

  /** Lines for the top of a status, newest first. */
  report(): string[] {
    return uniqBy(this.started, ({ question }) => question.subject)
      .slice(0, MAX_REPORTED)
      .map((review) => {
        const { question, isOpen, ending } = review.newest;
        const state = isOpen
          ? "open, waiting for the person."
          : (this.messages.get(review) ?? `${ending?.kind}.`);
        return `Review (${question.proposal.verb.toLowerCase()} ${question.subject}): ${state}`;
      });
  }

  async closeAll(): Promise<void> {
    for (const { newest } of this.started) newest.withdraw("stopped");
    (await this.server)?.close();
  }

  private start(question: Question, ask: Ask): Review {
    const review = new Review(question, ask);
    void review.outcome.then((outcome) =>
      this.messages.set(review, oneLine(outcomeText(outcome, "model"), 500)),
    );
    this.started.unshift(review);
    for (const { newest } of this.started.splice(MAX_KEPT)) newest.withdraw("tooMany");
    return review;
  }

  private all(): Review[] {
    const withSuccessors = (review: Review): Review[] =>
      review.ending?.kind === "replaced" ? [review, ...withSuccessors(review.ending.by)] : [review];
    return this.started.flatMap(withSuccessors);
  }
}
