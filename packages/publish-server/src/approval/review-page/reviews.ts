import { setTimeout as delay } from "node:timers/promises";
import { oneLine } from "@draftwire/shared/text/words";
import { remove, uniq, uniqBy } from "es-toolkit";
import { linesOf } from "../../remarks/remark.ts";
import { canRetry } from "../outcome.ts";
import { outcomeText } from "../outcome-text.ts";
import type { Ask, Question } from "../question.ts";
import { hasBrowser, openInBrowser } from "./opener.ts";
import { Review } from "./review.ts";
import { revisionOf } from "./revision.ts";
import type { ReviewServer } from "./server.ts";
import { Sitting } from "./sitting.ts";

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
  /** By the review whose write failed. */
  private readonly retries: WeakMap<Review, Review> = new WeakMap();
  private server: Promise<ReviewServer> | undefined;

  /** The reviews that wait for an answer about any of these posts. */
  about(keys: ReadonlySet<string>): Review[] {
    const open = uniq(this.started.map(({ newest }) => newest)).filter(({ isOpen }) => isOpen);
    return open.filter(({ question }) => [...question.keys].some((key) => keys.has(key)));
  }

  /** Shows the question in the browser, again if it was shown before. Undefined when no browser opens. */
  async open(question: Question, ask: Ask): Promise<Review | undefined> {
    if (!hasBrowser()) return undefined;
    this.server ??= import("./server.ts").then(({ serveReviews }) => serveReviews(this));
    const { origin } = await this.server;
    const review = await this.reviewOf(question, ask);
    review.sitting.tabs.noteOpening();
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

  /**
   * After a yes whose write failed, the review of a second try. That writes at once if the plan is still the one
   * that was agreed to, and is a new question otherwise. Gives `review` itself where there is nothing to try.
   */
  async retry(review: Review): Promise<Review> {
    const { ending, sitting, question } = review;
    const outcome = ending?.kind === "approved" ? await ending.outcome : undefined;
    const underWay = this.retries.get(review) ?? this.about(question.keys)[0];
    if (!outcome || !canRetry(outcome)) return review;
    if (underWay) return underWay;

    const next = new Sitting(question, sitting.ask);
    next.merges.push(...sitting.merges);
    for (const [key, inclusion] of sitting.inclusions) next.inclusions.set(key, inclusion);
    // To undo these again would take back one change more.
    const written = new Set(
      outcome.report?.rows.flatMap(({ state, subject }) =>
        state === "written" || state === "unknown" ? subject : [],
      ),
    );
    for (const { key, subject } of question.members)
      if (written.has(subject)) next.inclusions.set(key, { code: "alreadyWritten" });
    const retry = this.start(new Review(next));
    this.retries.set(review, retry);
    if (Date.now() < sitting.expiresAt) await retry.approve();
    return retry;
  }

  /** Lines for the top of a status, newest first. */
  report(): string[] {
    return uniqBy(this.started, ({ newest }) => newest.question.subject)
      .slice(0, MAX_REPORTED)
      .map((review) => {
        const { question, isOpen, ending } = review.newest;
        const state = isOpen ? waitingText(review.newest) : (this.messages.get(review) ?? `${ending?.kind}.`);
        return `Review (${question.proposal.verb.toLowerCase()} ${question.subject}): ${state}`;
      });
  }

  /** Open or ended. */
  all(): Review[] {
    const all: Review[] = [];
    for (const first of this.started) {
      for (let review: Review | undefined = first; review; review = successorOf(review)) all.push(review);
    }
    return all;
  }

  async closeAll(): Promise<void> {
    for (const { newest } of this.started) newest.withdraw("stopped");
    (await this.server)?.close();
  }

  /** No post is ever in two open reviews: the newer one takes the older one's place. */
  private async reviewOf(question: Question, ask: Ask): Promise<Review> {
    const earlier = this.about(question.keys);
    const same = earlier.find((each) => isSameRequest(each.question, question));
    await same?.askAgain(question, ask);
    const [replaced] = earlier;
    const revision = replaced && revisionOf(replaced.question, question, "request");
    const review = same?.newest ?? this.start(new Review(new Sitting(question, ask), revision));
    for (const { newest } of earlier.filter((each) => each !== same)) {
      review.sitting.merges.push(...newest.sitting.merges);
      newest.giveWayTo(review);
    }
    return review;
  }

  private start(review: Review): Review {
    void review.outcome.then((outcome) => {
      // A long result is cut short here, and the drafts that changed must not be what goes.
      const merges = review.newest.sitting.mergeRemarks;
      const remarks = outcome.remarks.filter((remark) => !merges.some(({ code }) => code === remark.code));
      const text = oneLine(outcomeText({ ...outcome, remarks }, "model"), 500);
      this.messages.set(review, [text, ...linesOf(merges, "model")].join(" "));
    });
    this.started.unshift(review);
    for (const { newest } of this.started.splice(MAX_KEPT)) newest.withdraw("tooMany");
    return review;
  }
}

/** What the person left out of a publish says nothing about an undo of the same drafts. */
function isSameRequest(first: Question, second: Question): boolean {
  const isUndo = ({ members }: Question): boolean => members.some(({ undoes }) => undoes !== undefined);
  return first.subject === second.subject && isUndo(first) === isUndo(second);
}

function successorOf({ ending }: Review): Review | undefined {
  return ending?.kind === "replaced" ? ending.by : undefined;
}

function waitingText({ sitting }: Review): string {
  const state = sitting.tabs.areAllClosed
    ? "not answered, and its page was closed."
    : "open, waiting for the person.";
  return [state, ...linesOf(sitting.mergeRemarks, "model")].join(" ");
}
