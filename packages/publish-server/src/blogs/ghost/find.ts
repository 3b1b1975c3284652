import { createHmac } from "node:crypto";
import { UserError } from "@draftwire/shared/errors";
import { oneLine } from "@draftwire/shared/text/words";
import * as z from "zod";
import { type Answer, Client, probe } from "../site/client.ts";
import type { FoundSite } from "../site/site.ts";
import { aboutSchema } from "./api.ts";

export const GHOST_KEY = /^([0-9a-f]{24}):([0-9a-f]{64})$/;
const ROOT = "ghost/api/admin/";
/** Older ones lack parts of the API, such as that which tells whether a post has comments. */
const OLDEST_VERSION = 6;
const TOKEN_SECONDS = 300;

const errorSchema = z.object({
  errors: z.tuple([z.object({ message: z.string(), context: z.string().nullish() })], z.unknown()),
});

/** The site, or else the answer that shows that it is no Ghost. */
export async function findGhost(typed: string, timeoutMs: number): Promise<FoundSite | Answer> {
  const answer = await probe(typed, `${ROOT}site/`, timeoutMs);
  const about = aboutSchema.safeParse(answer.data).data?.site;
  if (!about) return answer;
  const { address } = answer;
  if (Number.parseInt(about.version, 10) < OLDEST_VERSION)
    throw new UserError(
      `${address} runs Ghost ${oneLine(about.version)}, and Draftwire needs Ghost ${OLDEST_VERSION} or later. Update Ghost first.`,
    );
  const keyAdvice = `Add a custom integration at ${address}ghost/#/settings/integrations/new and give its Admin API key, which has a colon in it.`;
  const explain = ({ status, data }: Answer): string | undefined => {
    const [error] = errorSchema.safeParse(data).data?.errors ?? [];
    if (!error || status === 429) return undefined;
    const said = oneLine(`${error.message} ${error.context ?? ""}`, 300);
    if (/^Authorization failed/.test(said))
      return "got no key: a proxy in front of it drops the Authorization header. Have it pass that on.";
    return status === 401
      ? `did not accept DRAFTWIRE_SITE_KEY (${said}): it is wrong or revoked. ${keyAdvice}`
      : `answered: ${said}`;
  };
  // A token counts by the site's clock, which this machine's may be far from.
  const aheadMs = Date.parse(answer.headers.get("date") ?? "") - Date.now() || 0;
  const open: FoundSite["open"] = async (key, allowsScripts) => {
    const [, id, secret] = GHOST_KEY.exec(key) ?? [];
    if (!id || !secret) throw new UserError(`DRAFTWIRE_SITE_KEY is no Admin API key of Ghost. ${keyAdvice}`);
    const authorization = (): string => `Ghost ${token(id, secret, Date.now() + aheadMs)}`;
    const client = new Client({
      address,
      timeoutMs,
      urlOf: (path) => `${address}${ROOT}${path}/`,
      authorization,
      explain,
    });
    return (await import("./open.ts")).openGhost(client, about, allowsScripts);
  };
  return { kind: "Ghost", address, keyAdvice, open };
}

function token(kid: string, secret: string, now: number): string {
  const iat = Math.floor(now / 1000);
  const signed = [
    { alg: "HS256", typ: "JWT", kid },
    { iat, exp: iat + TOKEN_SECONDS, aud: "/admin/" },
  ]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  return `${signed}.${createHmac("sha256", Buffer.from(secret, "hex")).update(signed).digest("base64url")}`;
}
