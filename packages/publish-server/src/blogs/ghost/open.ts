import * as z from "zod";
import { RefusedError } from "../../blog/failures.ts";
import { type Client, ifRefused } from "../site/client.ts";
import { allPages } from "../site/paging.ts";
import type { Site, SiteFacts } from "../site/site.ts";
import { urlPattern } from "../site/url-pattern.ts";
import { type About, first, readPage } from "./api.ts";
import { readSettings } from "./audiences.ts";
import { postSchema } from "./posts.ts";
import { Ghost } from "./site.ts";

const userSchema = z.object({
  id: z.string(),
  slug: z.string(),
  name: z.string(),
  email: z.string().optional(),
  roles: z.array(z.object({ name: z.string() })).catch([]),
});

export async function openGhost(client: Client, about: About, allowsScripts: boolean): Promise<Site> {
  const authors = await allPages((page) => readPage(client, userSchema, "users", { include: "roles", page }));
  const [staff, samples, settings] = await Promise.all([
    // Only a staff member's own token has a user.
    client.data(first("users", userSchema), "users/me", { query: { include: "roles" } }).catch(ifRefused),
    readPage(client, postSchema, "posts", { filter: "status:published", formats: "plaintext", limit: 1 }),
    about.timezone ? undefined : readSettings(client),
  ]);
  const user = staff ?? authors.find(({ roles }) => roles[0]?.name === "Owner");
  if (!user)
    throw new RefusedError(
      "Ghost names no owner to this key. Use the Admin API key of a custom integration.",
    );
  const home = about.url.replace(/\/$/, "");
  const zone = about.timezone ?? String(settings?.get("timezone") ?? "UTC");
  const patterns = samples.items.map(({ id, url, slug, published_at, tags, authors }) =>
    urlPattern(home, zone, {
      url: url.replace(new RegExp(`/${slug}/$`), "/{slug}/"),
      id,
      date: published_at ?? undefined,
      others: [...tags, ...authors].map((each) => each.slug),
    }),
  );
  const role = staff?.roles[0]?.name ?? "";
  const facts: SiteFacts = {
    kind: "Ghost",
    home,
    zone,
    user,
    hint: about.site_uuid ?? "site",
    urlPattern: patterns.length > 0 ? patterns[0] : `${home}/{slug}/`,
    pageUrlPattern: `${home}/{slug}/`,
    authors,
    traits: { runsShortcodes: false, showsCodeTitles: true, redirects: false },
    limits: /Author|Contributor/.test(role) ? [`The key has only the rights of Ghost's role ${role}.`] : [],
  };
  return new Ghost(client, facts, role, allowsScripts);
}
