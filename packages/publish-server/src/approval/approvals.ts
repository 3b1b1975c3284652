import { randomUUID } from "node:crypto";
import { launchCommand, shellLine } from "@draftwire/shared/cli/host-config";
import type { CallContext } from "@draftwire/shared/mcp/context";
import type { FormChannel, FormReply, FormRequest } from "@draftwire/shared/mcp/forms";
import type { Batch } from "../publishing/plan/batch.ts";
import type { Publisher } from "../publishing/publisher.ts";
import type { ReviewEnd, TerminalCommand } from "../remarks/outcomes.ts";
import { type Settings, sameBlogFlags, secretsOf } from "../settings.ts";
import { Conversation } from "./conversation.ts";
import { formOf } from "./form/form.ts";
import { type Outcome, outcomeOf } from "./outcome.ts";
import { filesOf } from "./proposal.ts";
import { type Ask, keysOf, localAccount, questionOf } from "./question.ts";
import { hasBrowser } from "./review-page/opener.ts";
import { Reviews } from "./review-page/reviews.ts";

export interface ChangeRequest {
  /** As things stand now. */
  plan(publisher: Publisher): Promise<Batch>;
  /** The terminal command that does the same. */
  readonly command: {
    readonly name: string;
    readonly subjects: readonly string[];
    readonly flags: readonly string[];
  };
}

/** What travels through the host, signed, between a question and its answer. */
interface Ticket {
  readonly id: string;
  readonly digest: string;
  readonly askedAt: number;
}

/** The only way from a tool call to a write: every change passes here for a person's yes. */
export class Approvals {
  readonly reviews: Reviews = new Reviews();
  private readonly settings: Settings;
  /** By subject: forms sent to the local host, which has not called back. */
  private readonly unanswered: Map<string, Ticket> = new Map();

  constructor(settings: Settings) {
    this.settings = settings;
  }

  async confirm(
    publisher: Publisher,
    request: ChangeRequest,
    channel: FormChannel,
    context: CallContext,
  ): Promise<Outcome | FormRequest> {
    const reply = channel.kind === "round-trip" ? channel.reply : undefined;
    // Spent before anything can fail, so that no answer, yes or no, is ever good for a second call.
    const ticket = reply?.answer && (await this.spend(publisher, reply));
    if (reply?.answer && !ticket) return outcomeOf({ code: "notAsked" });

    const approver = context.caller?.id ?? localAccount();
    const ask: Ask = async (choices) =>
      questionOf(publisher, await request.plan(publisher), approver, choices);
    const batch = await request.plan(publisher);
    const question = await questionOf(publisher, batch, approver);
    if ("ok" in question) {
      // A narrower batch with nothing to write still says that the wider one is not meant any more.
      if (question.ok && !question.report?.isSingle) this.withdraw(keysOf(batch), "newerRequest");
      return question;
    }
    const { subject, keys, digest, proposal } = question;
    // A remote caller is not at this machine's browser.
    const isLocal = !context.caller;
    const hasPage = isLocal && hasBrowser();
    const conversation = new Conversation(question, context, {
      openPage: async () => (isLocal ? this.reviews.open(question, ask) : undefined),
      hasPage,
      waitMs: this.settings.waitMs,
      command: this.terminalCommand(publisher, request, context),
    });
    const earlier = this.unanswered.get(subject);
    this.unanswered.delete(subject);

    if (reply?.answer && ticket) {
      if (reply.answer !== "page") this.withdraw(keys, "answeredInChat");
      if (reply.answer === "yes" && ticket.digest !== digest)
        return outcomeOf({ code: "stale", cause: "any" });
      return conversation.onAnswer(reply.answer, ticket.askedAt);
    }

    const needsPage = this.settings.prefersBrowser && isLocal;
    // In this era a host that never answers shows only by starting over with the same plan.
    const wasIgnored = !reply && earlier?.digest === digest;
    // Some hosts show only three rows of a form.
    const isWeighty =
      proposal.loss !== undefined || filesOf(proposal).length > 0 || proposal.batch !== undefined;
    const isOnPage = this.reviews.about(keys).length > 0;
    if (needsPage || channel.kind === "none" || isWeighty || wasIgnored || isOnPage) {
      const outcome = await conversation.byPage();
      // The form that is still open must not answer a second time.
      if (outcome && earlier) await publisher.ledger.spend(earlier.id);
      if (outcome) return outcome;
    }
    if (needsPage) return conversation.cannotAsk("needsPage");
    if (channel.kind === "none") return conversation.cannotAsk("noForms");
    if (channel.kind === "live") return conversation.byLiveForm(channel);

    const form = await formOf(proposal, hasPage);
    const next: Ticket = { id: randomUUID(), digest, askedAt: Date.now() };
    if (isLocal) this.unanswered.set(subject, next);
    return { form, state: `${next.id} ${next.digest} ${next.askedAt}` };
  }

  private withdraw(keys: ReadonlySet<string>, why: ReviewEnd): void {
    for (const review of this.reviews.about(keys)) review.withdraw(why);
  }

  private async spend({ ledger }: Publisher, { state }: FormReply): Promise<Ticket | undefined> {
    const [id, digest, askedAt] = state?.split(" ") ?? [];
    if (id === undefined || digest === undefined || !(await ledger.spend(id))) return undefined;
    return { id, digest, askedAt: Number(askedAt) };
  }

  private terminalCommand(
    { folder, configFile }: Publisher,
    { command }: ChangeRequest,
    { caller }: CallContext,
  ): TerminalCommand {
    const flags = [...command.flags, ...sameBlogFlags({ ...this.settings, config: configFile })];
    const operands = [folder.root(), ...command.subjects];
    const words = command.subjects.some((subject) => subject.startsWith("-"))
      ? [...flags, "--", ...operands]
      : [...operands, ...flags];
    const launch = launchCommand([command.name, ...words]);
    return {
      line: shellLine(launch.command, launch.args),
      isOnServer: Boolean(caller),
      secrets: secretsOf(this.settings),
    };
  }
}
