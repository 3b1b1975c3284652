import path from "node:path";
import { mapAsync, memoize } from "es-toolkit";
import { isPending } from "../../blog/media-store.ts";
import type { Remark } from "../../remarks/remark.ts";
import type { MediaFile } from "../../render/article.ts";
import { mediaTypeOf } from "../../render/media.ts";
import type { Publisher } from "../publisher.ts";
import type { PublishPlan } from "./plan.ts";

const AT_ONCE = 4;

/** `recorded` has the ledger's addresses by name. It may have learnt this one since the plan was made. */
export function knownUrlOf(
  { name, url }: MediaFile,
  recorded: ReadonlyMap<string, string>,
): string | undefined {
  return isPending(url) ? recorded.get(name) : url;
}

/** Blocks a plan with a file that the blog would not take. A post whose file has gone from there is not unchanged. */
export async function checkMedia(
  { blog, ledger }: Publisher,
  plans: readonly PublishPlan[],
): Promise<readonly PublishPlan[]> {
  const store = blog.media;
  if (!store || plans.every(({ media }) => media.length === 0)) return plans;
  const known = await ledger.mediaUrls();
  const refusesType = memoize(async (type: string) => (await store.refusesType?.(type)) === true);
  // A store that is out of reach says so when there is something to write.
  const isMissing = (file: MediaFile): Promise<boolean> =>
    store.find(file.name, knownUrlOf(file, known)).then(
      (url) => url === undefined,
      () => false,
    );

  const check = async (plan: PublishPlan): Promise<PublishPlan> => {
    const blockers: Remark[] = [];
    const missing: Remark[] = [];
    for (const file of plan.media) {
      const name = path.basename(file.source);
      if (plan.isUnchanged && !(await isMissing(file))) continue;
      if (plan.isUnchanged) missing.push({ code: "fileMissing", file: name });
      if ((await refusesType(mediaTypeOf(file))) && (await isMissing(file)))
        blockers.push({ code: "fileTypeRefused", file: name, extension: path.extname(file.name) });
    }
    if (blockers.length + missing.length === 0) return plan;
    return {
      ...plan,
      isUnchanged: false,
      notices: [...plan.notices, ...missing],
      blockers: [...plan.blockers, ...blockers],
    };
  };
  return mapAsync(plans, check, { concurrency: AT_ONCE });
}
