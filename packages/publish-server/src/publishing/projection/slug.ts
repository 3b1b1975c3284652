import type { Declaration } from "../../blog/declaration.ts";
import { freeSlug } from "../../blog/vocabulary.ts";
import type { Account, Request } from "./account.ts";

/** Left alone, a site would change a slug only on saving, when nobody is asked any more. */
export async function prepareSlugs(
  { slugs, name: blog }: Declaration,
  requests: readonly Request[],
): Promise<(account: Account) => Promise<string | undefined>> {
  if (!slugs) return async () => undefined;
  const moving = requests.filter(({ content, existing }) => content.slug !== existing?.slug);
  const holders = await slugs.holders?.(moving.map(({ content }) => slugs.spell(content.slug)));

  return async ({ content, existing, remarks }) => {
    const wanted = content.slug === existing?.slug ? content.slug : slugs.spell(content.slug);
    if (wanted === existing?.slug) return wanted;
    const slug = await freeSlug(wanted, async (candidate) => {
      const known = candidate === wanted ? holders : await slugs.holders?.([candidate]);
      const holder = known?.get(candidate);
      return slugs.isReserved?.(candidate) === true || (holder !== undefined && holder !== existing?.id);
    });
    if (slug !== wanted) remarks.push({ code: "slugNumbered", wanted, slug });
    else if (slug !== content.slug) remarks.push({ code: "slugRespelt", blog, slug });
    return slug;
  };
}
