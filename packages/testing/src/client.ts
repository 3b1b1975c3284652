import { fileURLToPath } from "node:url";
import { ANSWER_WINDOW_MS } from "@draftwire/shared/mcp/forms";
import { Client, type ClientOptions } from "@modelcontextprotocol/client";
import { getDefaultEnvironment, StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as LegacyClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as LegacyTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CallToolResultSchema, ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";

export type ServerName = "drafts" | "publish" | "git";

/** `legacy` is the 1.x SDK, standing for older hosts; `modern` is the current one pinned to 2026-07-28. */
export const ERAS = ["legacy", "modern"] as const;
export type Era = (typeof ERAS)[number];

export const MODERN_OPTIONS: ClientOptions = { versionNegotiation: { mode: { pin: "2026-07-28" } } };

export interface FormResponse {
  action: "accept" | "decline" | "cancel";
  content?: Record<string, boolean>;
  [extra: string]: unknown;
}

export interface ClientBehaviour {
  readonly era?: Era;
  /** Declares elicitation, and answers each form given its message. */
  onForm?(message: string): FormResponse | Promise<FormResponse>;
}

export interface ConnectOptions extends ClientBehaviour {
  readonly env?: Record<string, string>;
  readonly cwd?: string;
}

export interface Reply {
  readonly text: string;
  readonly isError: boolean;
  readonly structured: unknown;
  readonly cursor: string | undefined;
}

export interface Session {
  readonly client: Client | LegacyClient;
  readonly pid: number | null;
  stderr(): string;
  call(name: string, input?: Record<string, unknown>, signal?: AbortSignal): Promise<Reply>;
  /** Follows cursors to the end; rejects if any page is an error. */
  pages(name: string, input?: Record<string, unknown>): Promise<string[]>;
  close(): Promise<void>;
}

export function builtServer(name: ServerName): string {
  return fileURLToPath(new URL(`../../${name}-server/dist/main.js`, import.meta.url));
}

/** Spawns a built server and connects a real client to it over stdio. */
export function connect(
  name: ServerName,
  args: readonly string[],
  options: ConnectOptions = {},
): Promise<Session> {
  return connectCommand(process.execPath, [builtServer(name), ...args], options);
}

export async function connectCommand(
  command: string,
  args: string[],
  options: ConnectOptions,
): Promise<Session> {
  const { era = "legacy", env, cwd } = options;
  // A batch would otherwise open its review page in the browser of whoever runs this.
  const variables = { ...getDefaultEnvironment(), BROWSER: "none", ...env };
  const spawn = { command, args, cwd, env: variables, stderr: "pipe" } as const;
  const transport = era === "modern" ? new StdioClientTransport(spawn) : new LegacyTransport(spawn);
  let stderr = "";
  transport.stderr?.on("data", (chunk: Buffer) => {
    stderr += chunk.toString();
  });
  const client = createClient(options);
  await client.connect(transport);
  return sessionOf(client, transport.pid, () => stderr);
}

/** A client of the given era that is yet to connect. */
export function createClient({ era = "legacy", onForm }: ClientBehaviour): Client | LegacyClient {
  const identity = { name: "draftwire-client", version: "1.0.0" };
  const capabilities = onForm ? { elicitation: { form: {} } } : {};
  if (era === "modern") {
    const client = new Client(identity, { ...MODERN_OPTIONS, capabilities });
    if (onForm) client.setRequestHandler("elicitation/create", ({ params }) => onForm(params.message));
    return client;
  }
  const client = new LegacyClient(identity, { capabilities });
  if (onForm) client.setRequestHandler(ElicitRequestSchema, ({ params }) => onForm(params.message));
  return client;
}

export function sessionOf(client: Client | LegacyClient, pid: number | null, stderr: () => string): Session {
  const call: Session["call"] = async (name, input = {}, signal) => {
    const params = { name, arguments: input };
    // A person may be answering, as in the demo.
    const options = { signal, timeout: ANSWER_WINDOW_MS };
    const raw = await (client instanceof Client
      ? client.callTool(params, options)
      : client.callTool(params, undefined, options));
    const { content, isError = false, structuredContent } = CallToolResultSchema.parse(raw);
    const text = content.map((block) => (block.type === "text" ? block.text : "")).join("\n");
    const cursor = /^For more, .*cursor: (\S+)$/m.exec(text.slice(0, 2000))?.[1];
    return { text, isError, structured: structuredContent, cursor };
  };
  const pages: Session["pages"] = async (name, input = {}) => {
    const texts: string[] = [];
    let cursor: string | undefined;
    do {
      const reply = await call(name, { ...input, cursor });
      if (reply.isError) throw new Error(reply.text);
      texts.push(reply.text);
      cursor = reply.cursor;
    } while (cursor !== undefined);
    return texts;
  };
  return { client, pid, stderr, call, pages, close: () => client.close() };
}
