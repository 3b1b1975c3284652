import { UserError } from "@draftwire/shared/errors";
import { oneLine } from "@draftwire/shared/text/words";
import { type Answer, Client, probe } from "../site/client.ts";
import type { FoundSite } from "../site/site.ts";
import { errorSchema, type Index, indexSchema, statusOf } from "./api.ts";

const INDEX_FIELDS =
  "home,url,show_on_front,page_for_posts,namespaces,gmt_offset,timezone_string,authentication";
/** WordPress's own words for a key that it does not accept. Any other 401 is a plugin's. */
const BAD_KEY =
  /^(rest_not_logged_in|rest_forbidden\w*|rest_cannot_\w+|incorrect_password|invalid_(username|email))$/;
/** PHP drops a request that is over its limit, and WordPress then finds no file in it. */
const DROPPED_UPLOAD = /^rest_upload_no_(data|content_disposition|content_type)$/;

/** The site, or else the answer that shows that it is no WordPress. */
export async function findWordPress(
  typed: string,
  timeoutMs: number,
  root: string = "?rest_route=/",
): Promise<FoundSite | Answer> {
  const isQuery = root.includes("?");
  const answer = await probe(typed, `${root}${isQuery ? "&" : "?"}_fields=${INDEX_FIELDS}`, timeoutMs);
  const { address, data } = answer;
  const status = statusOf(answer);
  const index = indexSchema.safeParse(data).data;
  // Some plugins show the API only to those who sign in.
  if (index || (status === 401 && errorSchema.safeParse(data).success))
    return siteAt(address, root, index, timeoutMs);
  // The query works whatever the permalinks are, but some firewalls allow only the path.
  return isQuery && status < 429 ? findWordPress(typed, timeoutMs, "wp-json/") : answer;
}

/** A path is one of WordPress's own, unless it starts with a slash. The empty one is the index. */
function routeOf(path: string): string {
  return path === "" || path.startsWith("/") ? path.slice(1) : `wp/v2/${path}`;
}

function siteAt(address: string, root: string, index: Index | undefined, timeoutMs: number): FoundSite {
  const page = index?.authentication?.["application-passwords"].endpoints.authorization;
  const keyAdvice =
    index && !page
      ? "The site has application passwords turned off: it needs HTTPS, and a security plugin may have a switch for them."
      : `Make an application password at ${page ?? `${address}wp-admin/authorize-application.php`}?app_name=Draftwire and give it with your user name, as "user:xxxx xxxx xxxx xxxx xxxx xxxx".`;
  const explain = ({ status, data }: Answer, path: string): string | undefined => {
    const error = errorSchema.safeParse(data).data;
    if (!error || status === 429) return undefined;
    const said = `${oneLine(error.message.replace(/<[^>]*>/g, " "), 300)} (${oneLine(error.code)})`;
    if (status === 401) {
      const quote = BAD_KEY.test(error.code) ? "" : ` It answered: ${said}`;
      return `did not accept DRAFTWIRE_SITE_KEY: it is wrong or revoked. ${keyAdvice} If the key is right, the web server drops the Authorization header; on Apache, add "CGIPassAuth On" to .htaccess.${quote}`;
    }
    if (error.code === "rest_no_route")
      return `lacks /${routeOf(path)}, a part of WordPress's API that Draftwire needs. A security plugin or the theme has removed it: have it kept for users who are signed in.`;
    if (DROPPED_UPLOAD.test(error.code))
      return "dropped the upload, as PHP does with one that is too large. Make the file smaller, or have post_max_size and upload_max_filesize raised.";
    const advice = status === 403 ? " Use the key of a user whose role may do this." : "";
    return `answered: ${said}${advice}`;
  };
  const open: FoundSite["open"] = async (key) => {
    if (!/^[^:]+:./.test(key))
      throw new UserError(`DRAFTWIRE_SITE_KEY lacks the user name and its colon. ${keyAdvice}`);
    const authorization = (): string => `Basic ${Buffer.from(key).toString("base64")}`;
    const urlOf = (path: string): string => address + root + routeOf(path);
    const client = new Client({ address, timeoutMs, urlOf, authorization, explain, statusOf });
    const { openWordPress } = await import("./open.ts");
    return openWordPress(
      client,
      index ?? (await client.data(indexSchema, "", { query: { _fields: INDEX_FIELDS } })),
    );
  };
  return { kind: "WordPress", address, keyAdvice, open };
}
