import { parseJson } from "@draftwire/shared/text/json";
import { quoted } from "@draftwire/shared/text/words";
import * as z from "zod";
import type { HeldAudiences } from "../../blog/declaration.ts";
import { RefusedError } from "../../blog/failures.ts";
import type { Audience } from "../../blog/post.ts";
import { type Client, ifRefused } from "../site/client.ts";
import { allPages } from "../site/paging.ts";
import { readPage, wrapped } from "./api.ts";
import { audienceOf, tagSchema } from "./posts.ts";

const settingSchema = z.object({ key: z.string(), value: z.unknown() });
const idsSchema = z.array(z.string()).catch([]);

export type Tier = z.infer<typeof tagSchema>;

/** The site's settings, by key. */
export async function readSettings(client: Client): Promise<Map<string, unknown>> {
  const settings = await client.data(wrapped("settings", settingSchema), "settings");
  return new Map(settings.map(({ key, value }) => [key, value]));
}

/** The free tier is no limit beyond `members`, so only paid ones count. A contributor is shown none. */
async function readTiers(client: Client): Promise<Tier[]> {
  const read = allPages((page) => readPage(client, tagSchema, "tiers", { filter: "type:paid", page }));
  return (await read.catch(ifRefused)) ?? [];
}

/** Each is read when a plan needs it, since the owner may change it at any time. `role` is empty for an integration. */
export function ghostAudiences(client: Client, role: string): HeldAudiences {
  return {
    isFixed: role === "Author",
    kinds: ["members", "paid", "tiers"],
    tiers: async () => (await readTiers(client)).map(({ slug, name }) => ({ slug, name })),
    usual: async () => {
      const settings = await readSettings(client);
      const visibility = String(settings.get("default_content_visibility"));
      const ids = idsSchema.parse(parseJson(String(settings.get("default_content_visibility_tiers"))));
      const tiers = visibility === "tiers" ? await readTiers(client) : [];
      return audienceOf(
        visibility,
        tiers.filter(({ id }) => ids.includes(id)),
      );
    },
  };
}

/** What to send for an audience. Given a tier's slug in place of its id, Ghost would store no tier and say nothing. */
export async function audienceValues(client: Client, { kind, tiers }: Audience): Promise<object> {
  if (kind !== "tiers") return { visibility: kind };
  // Tiers that cannot be read are the default ones, which Ghost gives by itself.
  if (tiers.length === 0) return {};
  const known = await readTiers(client);
  const ids = tiers.map(({ slug, name }) => {
    const id = known.find((tier) => tier.slug === slug)?.id;
    if (id === undefined) throw new RefusedError(`Ghost no longer has the tier ${quoted(name)}.`);
    return { id };
  });
  return { visibility: kind, tiers: ids };
}
