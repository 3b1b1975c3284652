import path from "node:path";
import { mapValues } from "es-toolkit";
import { isPending } from "../blog/media-store.ts";
import type { PublishPlan } from "../publishing/plan/plan.ts";
import { encoded } from "../render/urls.ts";

/**
 * A site gives a file its address only as it stores it, so a plan holds a stand-in. This is the plan for showing,
 * with each such file under its path in the drafts folder.
 */
export function withOwnFileNames(plan: PublishPlan, root: string): PublishPlan {
  const { wanted, article } = plan;
  const pending = article.media.filter(({ url }) => isPending(url));
  if (pending.length === 0) return plan;
  const addressOf = (source: string): string =>
    encoded(path.relative(root, source).replaceAll(path.sep, "/"));
  const renamed = (text: string): string =>
    pending.reduce((result, { url, source }) => result.replaceAll(url, () => addressOf(source)), text);
  return {
    ...plan,
    wanted: {
      ...wanted,
      html: wanted.html && renamed(wanted.html),
      cover: wanted.cover && renamed(wanted.cover),
      extra: mapValues(wanted.extra, renamed),
    },
    // The review page finds a picture by its address.
    article: {
      ...article,
      media: [...article.media, ...pending.map((file) => ({ ...file, url: addressOf(file.source) }))],
    },
  };
}
