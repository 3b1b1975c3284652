import { randomBytes } from "node:crypto";
import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  createRequestStateCodec,
  type ElicitRequestFormParams,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type RequestStateCodec,
  type Server,
  type ServerContext,
  specTypeSchemas,
} from "@modelcontextprotocol/server";
import { callerOf } from "./caller.ts";
import {
  ANSWER_WINDOW_MS,
  type ConfirmationForm,
  type FormAnswer,
  type FormChannel,
  type FormReply,
  type FormRequest,
} from "./forms.ts";

const FIELD = "confirm";
const PAGE_FIELD = "show_page";

/** Puts forms to hosts of both protocol eras. One instance serves a whole process. */
export class Elicitation {
  private readonly codec: RequestStateCodec<string>;

  /** Replicas that share `signingKey` accept each other's questions. */
  constructor(signingKey: string | undefined) {
    this.codec = createRequestStateCodec<string>({
      key: signingKey ?? randomBytes(32),
      ttlSeconds: ANSWER_WINDOW_MS / 1000,
      bind: (context) => callerOf(context)?.id ?? "",
    });
  }

  async channel(server: Server, context: ServerContext): Promise<FormChannel> {
    const envelope: Record<string, unknown> = context.mcpReq.envelope ?? {};
    const declared = envelope[CLIENT_CAPABILITIES_META_KEY];
    const modernCapabilities = specTypeSchemas.ClientCapabilities["~standard"].validate(declared);
    const isModern = modernCapabilities.issues === undefined;
    if (!showsForms(isModern ? modernCapabilities.value : server.getClientCapabilities()))
      return { kind: "none" };
    if (isModern) return { kind: "round-trip", reply: await this.reply(context) };
    return {
      kind: "live",
      ask: async (form, signal) => {
        const request = { method: "elicitation/create", params: formParams(form) } as const;
        return answerOf(await context.mcpReq.send(request, { signal, timeout: ANSWER_WINDOW_MS }));
      },
    };
  }

  async request({ form, state }: FormRequest, context: ServerContext): Promise<InputRequiredResult> {
    return inputRequired({
      inputRequests: { [FIELD]: inputRequired.elicit(formParams(form)) },
      requestState: await this.codec.mint(state, context),
    });
  }

  private async reply(context: ServerContext): Promise<FormReply | undefined> {
    const response = inputResponse(context.mcpReq.inputResponses, FIELD);
    const signed = context.mcpReq.requestState();
    if (response.kind !== "elicit" && signed === undefined) return undefined;
    const state =
      typeof signed === "string"
        ? await this.codec.verify(signed, context).catch(() => undefined)
        : undefined;
    return { answer: response.kind === "elicit" ? answerOf(response) : undefined, state };
  }
}

/** A bare `elicitation: {}` means forms; one that names only `url` does not. */
function showsForms(capabilities: ClientCapabilities | undefined): boolean {
  const elicitation = capabilities?.elicitation;
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}

function formParams({ message, label, hint, pageLabel }: ConfirmationForm): ElicitRequestFormParams {
  return {
    mode: "form",
    message,
    requestedSchema: {
      type: "object",
      // Without a default, several hosts preselect yes.
      properties: {
        [FIELD]: { type: "boolean", title: label, ...(hint && { description: hint }), default: false },
        ...(pageLabel && { [PAGE_FIELD]: { type: "boolean", title: pageLabel, default: false } }),
      },
      required: [FIELD],
    },
  };
}

function answerOf(response: { action: string; content?: Record<string, unknown> }): FormAnswer {
  if (response.action === "decline") return "no";
  // Whoever ticks both boxes wants to look first.
  if (response.action === "accept" && response.content?.[PAGE_FIELD] === true) return "page";
  const ticked = response.action === "accept" ? response.content?.[FIELD] : undefined;
  if (typeof ticked !== "boolean") return "dismissed";
  return ticked ? "yes" : "no";
}
