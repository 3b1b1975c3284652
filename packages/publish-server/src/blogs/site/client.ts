import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { codeOf, messageOf, UserError } from "@draftwire/shared/errors";
import { pathOfUrl } from "@draftwire/shared/text/urls";
import { oneLine } from "@draftwire/shared/text/words";
import type * as z from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { RefusedError } from "../../blog/failures.ts";
import { siteAddress, siteName } from "../../blog/site-address.ts";
import { transferMs } from "../../media/transfer.ts";
import { jsonIn } from "./answer-json.ts";

const RETRIES = 3;
const FIRST_PAUSE_MS = 250;
/** Of all the 5xx, this one is a plain no. */
const NOT_IMPLEMENTED = 501;
/** These fail before anything is sent. */
const UNREACHED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E\w+UNREACH|UND_ERR_CONNECT|ERR_(TLS|SSL))|CERT|VERIFY/;

export type Query = Readonly<Record<string, string | number | undefined>>;

export interface Call {
  readonly method?: "POST" | "PUT" | "DELETE";
  readonly query?: Query;
  readonly json?: unknown;
  /** Sent as the form's `file`, beside `fields`. */
  readonly upload?: { readonly file: File; readonly fields?: Readonly<Record<string, string>> };
}

export interface Answer<Data = unknown> {
  readonly status: number;
  readonly headers: Headers;
  /** Undefined for a body that is no JSON. */
  readonly data: Data;
  readonly text: string;
}

/** The site's own no. */
export class SiteRefusal extends RefusedError {
  readonly answer: Answer;

  constructor(message: string, answer: Answer) {
    super(message);
    this.answer = answer;
  }
}

/** What differs from one API to another. */
export interface Api {
  readonly address: string;
  readonly timeoutMs: number;
  urlOf(path: string): string;
  authorization(): string;
  /** The cause and the next step, if the answer is one of this API's own errors. */
  explain(answer: Answer, path: string): string | undefined;
  /** Where the answer's own status may not be the API's. */
  statusOf?(answer: Answer): number;
}

/** Calls with the key, which go to the site's address alone: no redirect is followed. */
export class Client {
  private readonly api: Api;

  constructor(api: Api) {
    this.api = api;
  }

  /** Where the API is reached, which ends in a slash. */
  get address(): string {
    return this.api.address;
  }

  async call<Data>(schema: z.ZodType<Data>, path: string, call: Call = {}): Promise<Answer<Data>> {
    const { address, timeoutMs, urlOf, authorization, explain, statusOf } = this.api;
    const { method = "GET", query = {}, json, upload } = call;
    const url = new URL(urlOf(path));
    for (const [name, value] of Object.entries(query))
      if (value !== undefined) url.searchParams.set(name, String(value));
    const form = upload && new FormData();
    for (const [name, value] of Object.entries({ ...upload?.fields, file: upload?.file }))
      if (value) form?.set(name, value);
    const headers = {
      authorization: authorization(),
      ...(json !== undefined && { "content-type": "application/json" }),
    };
    const allowed = transferMs(timeoutMs, upload?.file.size);
    const received = await exchange(url, { method, headers, body: form ?? JSON.stringify(json) }, allowed);
    const status = statusOf?.(received) ?? received.status;
    const answer = { ...received, status };
    const parsed = status < 300 ? schema.safeParse(answer.data) : undefined;
    if (parsed?.success) return { ...answer, data: parsed.data };
    const message = `${address} ${(status >= 400 && explain(answer, path)) || describeOddAnswer(answer)}`;
    const isRefusal = (status >= 400 && status < 500) || status === NOT_IMPLEMENTED;
    throw isRefusal ? new SiteRefusal(message, answer) : new UserError(message);
  }

  async data<Data>(schema: z.ZodType<Data>, path: string, call?: Call): Promise<Data> {
    return (await this.call(schema, path, call)).data;
  }

  /** As a visitor gets it, so without the key. Undefined where they get none. */
  async frontPage(): Promise<string | undefined> {
    const request = { method: "GET", headers: { accept: "text/html" } };
    const { status, text } = await exchange(new URL(this.api.address), request, this.api.timeoutMs);
    return status === 200 ? text : undefined;
  }
}

/** For `catch`, where the site may say no and the work goes on without. */
export function ifRefused(error: unknown): undefined {
  if (error instanceof SiteRefusal && error.answer.status !== 429) return undefined;
  throw error;
}

/** Asks without the key, following the site to another spelling of its address, and no further. */
export async function probe(
  address: string,
  path: string,
  timeoutMs: number,
  hops: number = 3,
): Promise<Answer & { readonly address: string }> {
  const url = new URL(path, address);
  const answer = await exchange(url, { method: "GET" }, timeoutMs);
  const location = answer.status >= 300 && answer.status < 400 ? answer.headers.get("location") : null;
  const target = location && URL.canParse(location, url.href) ? new URL(location, url) : undefined;
  const route = url.pathname.slice(new URL(address).pathname.length);
  const isSameRequest =
    target?.pathname.endsWith(`/${route}`) &&
    [...url.searchParams.keys()].every((key) => target.searchParams.has(key));
  if (!target || !isSameRequest || hops === 0) return { ...answer, address };
  const moved = siteAddress(target.origin + target.pathname.slice(0, target.pathname.length - route.length));
  if (siteName(moved) === siteName(address)) return probe(moved, path, timeoutMs, hops - 1);
  throw new UserError(
    `${address} redirects to ${moved}, and the key is never sent across a redirect. If that is the blog's own address, use it for --site or "site" in draftwire.json.`,
  );
}

/** An answer that comes from something in front of the site, or from a site in trouble. */
export function describeOddAnswer({ status, headers, data }: Answer): string {
  if (status === 429) {
    const seconds = Number(headers.get("retry-after"));
    return `limits how often it is called (429). Try again in ${seconds > 0 ? `${seconds} s` : "a minute"}.`;
  }
  if (status === 413)
    return "refuses a request this large (413). Make the file smaller, or have its limit raised.";
  if (status >= 500) return `is in trouble (${status}). Try again later; its error log has the cause.`;
  if (status >= 300 && status < 400) {
    const place = oneLine(pathOfUrl(headers.get("location") ?? ""));
    return `redirected its API to ${place}, and the key is never sent across a redirect. Check the address, and that no login stands in front of the API.`;
  }
  const what = data === undefined ? "a page in place of its API's JSON" : "JSON that is not its API's";
  return `answered with ${what} (${status}). A login page, firewall, cache or plugin is in the way: have it let the API through.`;
}

/** One deadline covers every try. A write is sent again only after a 429, which has done nothing. */
async function exchange(
  url: URL,
  request: { method: string; headers?: Record<string, string>; body?: string | FormData },
  timeoutMs: number,
): Promise<Answer> {
  const deadline = Date.now() + timeoutMs;
  const signal = AbortSignal.timeout(timeoutMs);
  const headers = {
    accept: "application/json",
    "cache-control": "no-cache",
    "user-agent": `Draftwire/${manifest.version}`,
    ...request.headers,
  };
  const isRead = request.method === "GET";
  for (let tries = 0; ; tries++) {
    let pauseMs = FIRST_PAUSE_MS * 2 ** tries;
    const mayRetry = (): boolean => tries < RETRIES && Date.now() + pauseMs < deadline;
    try {
      const response = await fetch(isRead ? uncacheable(url) : url, {
        ...request,
        headers,
        signal,
        redirect: "manual",
      });
      const [{ status }, text] = [response, await response.text()];
      pauseMs = Math.max(pauseMs, Number(response.headers.get("retry-after")) * 1000 || 0);
      const mayPass = status === 429 || (isRead && status >= 500 && status !== NOT_IMPLEMENTED);
      if (!mayPass || !mayRetry()) return { status, headers: response.headers, data: jsonIn(text), text };
    } catch (error) {
      if (signal.aborted) {
        const seconds = Math.round(timeoutMs / 1000);
        throw new UserError(`${url.origin} gave no answer in ${seconds} s. Try again, or raise --timeout.`);
      }
      const failure = explainNetwork(url, error instanceof Error ? (error.cause ?? error) : error);
      if (failure instanceof RefusedError || !isRead || !mayRetry()) throw failure;
    }
    await delay(pauseMs);
  }
}

/**
 * Some caches store an answer though it was given to a key. They would give it to us again once it is out of date,
 * and to any visitor who asks for the same address.
 */
function uncacheable(url: URL): URL {
  const unique = new URL(url);
  unique.searchParams.set("draftwire", randomUUID());
  return unique;
}

function explainNetwork({ origin, protocol }: URL, cause: unknown): UserError {
  const code = codeOf(cause) ?? "";
  const said = oneLine(code.startsWith("ERR_SSL") ? code : messageOf(cause) || code);
  if (!UNREACHED.test(code)) return new UserError(`The connection to ${origin} broke: ${said}. Try again.`);
  const advice = /CERT|VERIFY/.test(code)
    ? "Renew its certificate or, for an authority of your own, name its file in NODE_EXTRA_CA_CERTS."
    : `Check the address, and that the site is up${protocol === "https:" ? " over HTTPS, without which the key is not sent" : ""}.`;
  return new RefusedError(`Cannot reach ${origin}: ${said}. ${advice}`);
}
