import { UserError } from "@draftwire/shared/errors";
import { decodedIfValid } from "@draftwire/shared/text/urls";
import * as z from "zod";
import { offsetZone } from "../../blog/zones.ts";
import { type Client, ifRefused, type Query } from "../site/client.ts";
import { allPages } from "../site/paging.ts";
import type { Author, Site, SiteFacts } from "../site/site.ts";
import { urlPattern } from "../site/url-pattern.ts";
import { errorCodeOf, type Index, readPage } from "./api.ts";
import { decodePost, postSchema, SUMMARY } from "./posts.ts";
import { actualRights, EVERY_RIGHT, limitsOf, scopeOf } from "./rights.ts";
import { WordPress } from "./site.ts";

const userSchema = z.object({
  id: z.coerce.string(),
  slug: z.string().transform(decodedIfValid),
  name: z.string(),
});
const meSchema = userSchema.extend({ capabilities: z.record(z.string(), z.unknown()).catch({}) });
const sampleSchema = postSchema.extend({
  permalink_template: z.string().optional(),
  _links: z.record(z.string(), z.unknown()).catch({}),
});
type Sample = z.infer<typeof sampleSchema>;

export async function openWordPress(client: Client, index: Index): Promise<Site> {
  // First and alone, so that a wrong key counts as one failed sign-in.
  const { capabilities, ...user } = await client.data(meSchema, "users/me", {
    query: { context: "edit" },
  });
  // A network's super admin may do anything, and needs no role on the site for that.
  const listed = capabilities.edit_posts ? capabilities : EVERY_RIGHT;
  const [samples, listedOthers] = await Promise.all([
    readSamples(client, scopeOf("post", listed, user)),
    listed.edit_others_posts ? readAuthors(client) : undefined,
  ]);
  if (!samples)
    throw new UserError(`The user ${user.slug} may not write posts. Use the key of an author or an editor.`);
  const rights = actualRights(listed, Object.keys(samples[0]?._links ?? {}));
  const others = rights.edit_others_posts ? (listedOthers ?? (await readAuthors(client))) : [];
  const authors = [user, ...others.filter(({ id }) => id !== user.id)];
  const zone = index.timezone_string || offsetZone(index.gmt_offset);
  const [pattern] = samples.map((sample) => {
    const { id, tags, categories, extra } = decodePost(sample, { authors });
    return urlPattern(index.home, zone, {
      url: sample.permalink_template?.replace("%postname%", "{slug}") ?? "",
      id,
      date: sample.date_gmt ? `${sample.date_gmt}Z` : undefined,
      others: [...tags, ...categories].map(({ slug }) => slug).concat(extra.author ?? []),
    });
  });
  const facts: SiteFacts = {
    kind: "WordPress",
    home: index.home,
    zone,
    user,
    authors,
    urlPattern: pattern,
    pageUrlPattern: pageUrlPattern(index.home, samples[0]?.permalink_template),
    // Nothing in its API is unique to one WordPress, so any other that has the same posts may be a copy.
    hint: "site",
    traits: { runsShortcodes: true, redirects: true },
    limits: limitsOf(rights),
  };
  return new WordPress(client, facts, rights, index);
}

/** Pages have no dates in their addresses. A post's shows whether addresses are paths at all, and how they start and end. */
function pageUrlPattern(home: string, ofPost: string | undefined): string | undefined {
  if (!ofPost) return undefined;
  if (ofPost.includes("?")) return `${home}/?page_id={id}`;
  const start = ofPost.includes("/index.php/") ? "/index.php" : "";
  return `${home}${start}/{slug}${ofPost.endsWith("/") ? "/" : ""}`;
}

/** The newest post, if there is one. Undefined where the user may not edit posts. */
async function readSamples(client: Client, scope: Query): Promise<Sample[] | undefined> {
  const query = {
    ...SUMMARY,
    ...scope,
    _fields: `${SUMMARY._fields},author,permalink_template`,
    per_page: 1,
  };
  try {
    return (await readPage(client, sampleSchema, "posts", query)).items;
  } catch (error) {
    // WordPress calls a status that the user may not ask for an invalid parameter.
    if (/^rest_(forbidden_context|invalid_param)$/.test(errorCodeOf(error) ?? "")) return undefined;
    throw error;
  }
}

async function readAuthors(client: Client): Promise<Author[]> {
  const query = { who: "authors", _fields: "id,slug,name" };
  const read = allPages((page) => readPage(client, userSchema, "users", { ...query, page }));
  return (await read.catch(ifRefused)) ?? [];
}
