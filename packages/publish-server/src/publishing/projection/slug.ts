import type { Declaration } from "../../blog/declaration.ts";
import { pathUnder } from "../../blog/paths.ts";
import { freeSlug } from "../../blog/vocabulary.ts";
import type { Account, Request } from "./account.ts";

/** Left alone, a site would change a slug only on saving, when nobody is asked any more. */
export async function prepareSlugs(
  { slugs, name: blog }: Declaration,
  requests: readonly Request[],
): Promise<(account: Account) => Promise<string | undefined>> {
  if (!slugs) return async () => undefined;
  const wantedBy = ({ content, existing }: Request): string =>
    content.slug === existing?.slug ? content.slug : slugs.spell(content.slug);
  const isMoving = (request: Request): boolean =>
    wantedBy(request) !== request.existing?.slug ||
    parentOf(request) !== (request.existing.extra.parent_page ?? "");
  const holders = await slugs.holders?.(
    requests.filter(isMoving).map((request) => pathUnder(parentOf(request), wantedBy(request))),
  );

  return async (account) => {
    const { content, existing, remarks } = account;
    if (content.staysWithoutSlug) return undefined;
    const wanted = wantedBy(account);
    if (!isMoving(account)) return wanted;
    const slug = await freeSlug(wanted, async (candidate) => {
      const path = pathUnder(parentOf(account), candidate);
      const known = candidate === wanted ? holders : await slugs.holders?.([path]);
      const holder = known?.get(path);
      return slugs.isReserved?.(candidate) === true || (holder !== undefined && holder !== existing?.id);
    });
    if (slug !== wanted) remarks.push({ code: "slugNumbered", wanted, slug });
    else if (slug !== content.slug) remarks.push({ code: "slugRespelt", blog, slug });
    return slug;
  };
}

function parentOf({ content, existing }: Request): string {
  return content.lookedUp?.parent_page ?? existing?.extra.parent_page ?? "";
}
