import { UserError } from "@draftwire/shared/errors";
import { decodedIfValid } from "@draftwire/shared/text/urls";
import * as z from "zod";
import { offsetZone } from "../../blog/zones.ts";
import { type Client, ifRefused } from "../site/client.ts";
import { allPages } from "../site/paging.ts";
import type { Site, SiteFacts } from "../site/site.ts";
import { urlPattern } from "../site/url-pattern.ts";
import { type Index, readPage } from "./api.ts";
import { decodePost, postSchema, SUMMARY } from "./posts.ts";
import { limitsOf } from "./rights.ts";
import { WordPress } from "./site.ts";

/** Plugins that can mail or share each new post, by their API's namespace. */
const MAILERS = { jetpack: "Jetpack", mailpoet: "MailPoet", newsletter: "Newsletter" };

const userSchema = z.object({
  id: z.coerce.string(),
  slug: z.string().transform(decodedIfValid),
  name: z.string(),
});
const meSchema = userSchema.extend({ capabilities: z.record(z.string(), z.unknown()) });

export async function openWordPress(client: Client, index: Index): Promise<Site> {
  // First and alone, so that a wrong key counts as one failed sign-in.
  const { capabilities: rights, ...user } = await client.data(meSchema, "users/me", {
    query: { context: "edit" },
  });
  if (!rights.edit_posts)
    throw new UserError(`The user ${user.slug} may not write posts. Use the key of an author or an editor.`);
  const scope = { status: "any", author: rights.edit_others_posts ? undefined : user.id };
  const sampling = {
    ...SUMMARY,
    ...scope,
    _fields: `${SUMMARY._fields},author,permalink_template`,
    per_page: 1,
  };
  const [others, samples] = await Promise.all([
    rights.edit_others_posts
      ? allPages((page) =>
          readPage(client, userSchema, "users", { who: "authors", _fields: "id,slug,name", page }),
        ).catch(ifRefused)
      : undefined,
    readPage(client, postSchema.extend({ permalink_template: z.string().optional() }), "posts", sampling),
  ]);
  const authors = [user, ...(others ?? []).filter(({ id }) => id !== user.id)];
  const zone = index.timezone_string || offsetZone(index.gmt_offset);
  const [pattern] = samples.items.map((sample) => {
    const { id, tags, categories, extra } = decodePost(sample, authors);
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
    // Nothing in its API is unique to one WordPress, so any other that has the same posts may be a copy.
    hint: "site",
    traits: { runsShortcodes: true, redirects: true },
    limits: limitsOf(rights),
  };
  const mailers = Object.entries(MAILERS).filter(([space]) =>
    index.namespaces.some((each) => each.startsWith(`${space}/`)),
  );
  return new WordPress(
    client,
    facts,
    rights,
    scope,
    mailers.map(([, name]) => name),
  );
}
