import { codeOf, UserError } from "@draftwire/shared/errors";
import type { Refresh } from "../../config/refresh.ts";
import type { Remark } from "../../remarks/remark.ts";
import type { Publisher } from "../publisher.ts";

/** The post is written by then, and the caller should hear so well before its host gives up. */
const LONGEST_WAIT_MS = 10_000;

/**
 * Sends one request for all the changes that the site has not heard of. If that fails they stay noted, and this
 * gives the cause and the next step.
 */
export async function tellSite({
  refresh,
  ledger,
}: Pick<Publisher, "refresh" | "ledger">): Promise<Remark | undefined> {
  if (!refresh || refresh.isProbe) return undefined;
  try {
    const untold = await ledger.untold.all();
    if (untold.length === 0) return undefined;
    await post(refresh, [...new Set(untold.flatMap(({ urls }) => urls))]);
    await ledger.untold.forget(untold.map(({ change }) => change));
    return undefined;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { code: "siteNotTold", cause: error.message };
  }
}

/** For a status: tries again if the site is owed news, and gives the line that says how it went. */
export async function retellSite(publisher: Publisher): Promise<Remark[]> {
  if (!publisher.refresh || publisher.refresh.isProbe || (await publisher.ledger.untold.all()).length === 0)
    return [];
  return [(await tellSite(publisher)) ?? { code: "siteToldNow" }];
}

async function post({ address, place, token, timeoutMs }: Refresh, urls: readonly string[]): Promise<void> {
  const ms = Math.min(timeoutMs, LONGEST_WAIT_MS);
  const signal = AbortSignal.timeout(ms);
  const { ok, status, body } = await fetch(address, {
    method: "POST",
    headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
    body: JSON.stringify({ urls }),
    redirect: "manual",
    signal,
  }).catch((error: unknown) => {
    // Neither the error's text nor the answer's is repeated: both may quote a secret.
    const code = codeOf(error instanceof Error && error.cause) ?? "the request failed";
    throw new UserError(`Cannot reach ${place}: ${signal.aborted ? `no answer in ${ms / 1000} s` : code}.`);
  });
  await body?.cancel().catch(() => {});
  if (ok) return;
  const advice =
    status < 400
      ? " Redirects are not followed; give the final address."
      : status === 401 || status === 403
        ? " Check DRAFTWIRE_REFRESH_TOKEN."
        : "";
  throw new UserError(`The answer from ${place} was ${status}.${advice}`);
}
