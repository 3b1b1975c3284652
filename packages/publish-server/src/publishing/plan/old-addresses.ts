import type { Blog } from "../../blog/blog.ts";
import { placeOf } from "../../blog/own-addresses.ts";
import { foreseenUrl, urlPartsOf } from "../../blog/urls.ts";
import type { Remark } from "../../remarks/remark.ts";
import type { PublishPlan } from "./plan.ts";

/** The plan of a new post, with a notice if it will be at none of the addresses that its draft's `aliases` has. */
export function withNewAddress(blog: Blog, plan: PublishPlan): PublishPlan {
  const { draft, existing, wanted } = plan;
  // Obsidian's aliases are other names of a note.
  const paths = [draft.header.aliases]
    .flat()
    .filter((alias) => typeof alias === "string")
    .filter((alias) => /^\/(?!\/)/.test(alias));
  if (existing || paths.length === 0) return plan;
  const url = foreseenUrl(blog, urlPartsOf(wanted), undefined);
  if (url !== undefined && paths.map(placeOf).includes(placeOf(url))) return plan;
  const isRedirected = paths.every((path) => wanted.extra.aliases?.includes(path));
  const notice: Remark = { code: "newAddress", paths, url, isRedirected };
  return { ...plan, notices: [...plan.notices, notice] };
}
