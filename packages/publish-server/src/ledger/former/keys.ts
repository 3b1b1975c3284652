// Format 1 kept a blog's records under its address, and wrote to WordPress through its tables.

import { parseJson } from "@draftwire/shared/text/json";
import * as z from "zod";
import type { BlogIdentity } from "../../blog/blog.ts";
import { siteName } from "../../blog/site-address.ts";
import type { Config } from "../../config/config.ts";
import { isLocalHost } from "../../database/server-marks.ts";
import type { LedgerStore } from "../store.ts";
import { textReader } from "../texts.ts";

/** Each receipt of a write to WordPress's tables holds the site's address, at the start of a new post's guid. */
const mappingSchema = z.object({
  posts: z.object({ columns: z.object({ guid: z.object({ prefix: z.string() }) }) }),
});
const detailSchema = z.object({ receipt: z.object({ mapping: z.string() }) });

/** What format 1 called the blog in this database. Undefined for a site, and for what it could not reach. */
export function formerKeyOf(
  { site, repository, target }: Config,
  { hints: [hint = ""] }: BlogIdentity,
): string | undefined {
  if (site !== undefined || repository !== undefined) return undefined;
  if (!target) return "embedded";
  // A database's hint is its place, `#`, its table and a question mark.
  const place = hint.slice(0, -1);
  if (target.kind === "sqlite") return `sqlite:${place}`;
  if (target.ssh) return undefined;
  const host = isLocalHost(target.host) ? "localhost" : target.host.toLowerCase();
  const tenant = /pooler/.test(host) ? (/\..+$/.exec(target.user ?? "")?.[0] ?? "") : "";
  return `${target.kind}://${host}:${target.port}/${target.database}${tenant}${place.slice(place.lastIndexOf("#"))}`;
}

/** The keys of the tables through which format 1 wrote to this site. */
export function keysOfSiteTables(store: LedgerStore, { proofs }: BlogIdentity): Promise<string[]> {
  return store.read(async (query) => {
    const changes = query.selectFrom("draftwire_changes");
    const newest = changes
      .select(({ fn }) => fn.max("id").as("id"))
      .where("blog", "like", "%#%")
      .where("detail", "like", '%"receipt":%')
      .groupBy("blog");
    const rows = await changes.select(["blog", "detail"]).where("id", "in", newest).execute();
    const read = await textReader(
      query,
      rows.map(({ detail }) => detail),
    );
    return rows.flatMap(({ blog, detail }) => {
      const mapping = parseJson(detailSchema.safeParse(read(detail)).data?.receipt.mapping ?? "");
      const home = mappingSchema.safeParse(mapping).data?.posts.columns.guid.prefix.replace(/\?p=$/, "");
      return home !== undefined && proofs.includes(`WordPress ${siteName(home)}!`) ? [blog] : [];
    });
  });
}
