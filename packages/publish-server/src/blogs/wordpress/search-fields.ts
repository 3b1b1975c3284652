// WordPress has no title, description or image for search engines. A plugin may offer its own among a post's `meta`.
import { memoize } from "es-toolkit";
import * as z from "zod";
import type { FieldName } from "../../blog/fields.ts";
import type { PostFields } from "../../blog/post.ts";
import { type Client, ifRefused } from "../site/client.ts";

type Meta = Readonly<Record<string, unknown>>;

/** The keys of Yoast SEO, Rank Math and SEOPress. The first that the site offers is used. */
const PLUGIN_KEYS: Readonly<Record<FieldName, readonly string[]>> = {
  search_title: ["_yoast_wpseo_title", "rank_math_title", "_seopress_titles_title"],
  search_description: ["_yoast_wpseo_metadesc", "rank_math_description", "_seopress_titles_desc"],
  share_image: ["_yoast_wpseo_opengraph-image", "rank_math_facebook_image", "_seopress_social_fb_img"],
};
/** Beside an image's address they keep its id in the library, which would win over a new address. */
const IMAGE_ID_KEYS = [
  "_yoast_wpseo_opengraph-image-id",
  "rank_math_facebook_image_id",
  "_seopress_social_fb_img_attachment_id",
];

export const SEARCH_FIELDS: readonly FieldName[] = Object.keys(PLUGIN_KEYS);

const routeSchema = z.object({
  schema: z
    .object({
      properties: z.object({
        meta: z.object({ properties: z.record(z.string(), z.object({ default: z.unknown() })) }),
      }),
    })
    .optional()
    .catch(undefined),
});

/** Undefined where the site offers no key for this field. */
export function searchKeyOf(name: FieldName, meta: Meta): string | undefined {
  return PLUGIN_KEYS[name]?.find((key) => typeof meta[key] === "string");
}

/** Only the fields that the site offers. */
export function searchFieldsIn(meta: Meta): Record<FieldName, string> {
  return Object.fromEntries(
    SEARCH_FIELDS.flatMap((name) => {
      const key = searchKeyOf(name, meta);
      return key === undefined ? [] : [[name, String(meta[key])]];
    }),
  );
}

/** What to send among `meta` for the fields that change. `formerIds` are the image's ids that an undo brings back. */
export function searchValues(
  { extra }: PostFields,
  changed: readonly FieldName[],
  meta: Meta,
  formerIds: Meta,
): Meta {
  const values = changed.flatMap((name) => {
    const key = searchKeyOf(name, meta);
    return key === undefined ? [] : [[key, extra[name] ?? ""]];
  });
  const idKeys = changed.includes("share_image") ? Object.keys(imageIdsIn(meta)) : [];
  const ids = idKeys.filter((key) => meta[key] || formerIds[key]).map((key) => [key, formerIds[key] || null]);
  return Object.fromEntries([...values, ...ids]);
}

export function imageIdsIn(meta: Meta): Meta {
  return Object.fromEntries(Object.entries(meta).filter(([key]) => IMAGE_ID_KEYS.includes(key)));
}

/** Gives the `meta` that a new entry under a route would have, by the route's own account of itself. */
export function blankMetaReader(client: Client): (route: string) => Promise<Meta> {
  const cache = new Map<string, Promise<Meta>>();
  const read = async (route: string): Promise<Meta> => {
    try {
      const about = await client.data(routeSchema, route, { query: { _method: "OPTIONS" } }).catch(ifRefused);
      const keys = Object.entries(about?.schema?.properties.meta.properties ?? {});
      return Object.fromEntries(keys.map(([key, facts]) => [key, facts.default]));
    } catch (error) {
      cache.delete(route);
      throw error;
    }
  };
  return memoize(read, { cache });
}
