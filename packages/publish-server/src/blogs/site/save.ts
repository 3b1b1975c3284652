import { messageOf, UserError } from "@draftwire/shared/errors";
import { log } from "@draftwire/shared/log";
import * as z from "zod";
import type { BlogReader } from "../../blog/blog.ts";
import { RefusedError } from "../../blog/failures.ts";
import type { FieldName } from "../../blog/fields.ts";
import { fieldNamesOf } from "../../blog/fields.ts";
import { changedFields, fingerprint, fits } from "../../blog/fingerprint.ts";
import type { PostFields, StoredPost, Taxonomy } from "../../blog/post.ts";
import { TAXONOMIES } from "../../blog/post.ts";
import type { Save, SaveOptions, SaveResult } from "../../blog/save.ts";
import { wantedBy } from "../../blog/save.ts";
import { remarkOf } from "../../remarks/failure.ts";
import type { Remark } from "../../remarks/remark.ts";
import { findStaleSaves } from "../stale-saves.ts";
import { SiteRefusal } from "./client.ts";
import { termListOf } from "./declarations.ts";
import { isSecondOfTwo, withFittingMark } from "./marks.ts";
import type { Site } from "./site.ts";
import { idsOf } from "./term-ids.ts";

/** Ledgers keep these for good. One that a database wrote is none, and its change is undone by its fields. */
const receiptSchema = z.object({
  exact: z.record(z.string(), z.unknown()),
  /** Only in the receipts of earlier releases. The change itself now lists its terms. */
  madeTerms: z.array(z.tuple([z.enum(TAXONOMIES), z.string()])).optional(),
});
type Receipt = z.infer<typeof receiptSchema>;

const EDITED: SaveResult = { kind: "stale", cause: "post" };

/** Neither site has transactions, so everything else is done first, and the post's own request last. */
export async function saveOne(
  site: Site,
  blog: BlogReader,
  save: Save,
  { signal, beforeMaking, beforeSending }: SaveOptions,
): Promise<SaveResult> {
  const send = await prepare(site, blog, save, beforeMaking).catch((error: unknown) => {
    throw error instanceof UserError ? new RefusedError(remarkOf(error), { cause: error }) : error;
  });
  if (signal?.aborted) throw new RefusedError({ code: "cancelled" });
  if (typeof send !== "function") return send;
  await beforeSending?.();
  try {
    return await send();
  } catch (error) {
    if (error instanceof SiteRefusal && error.answer.status === 409) return EDITED;
    throw error;
  }
}

async function removeUnused(site: Site, terms: Receipt["madeTerms"] = []): Promise<void> {
  try {
    for (const [taxonomy, id] of terms) await site.removeTermIfUnused(taxonomy, id);
  } catch (error) {
    log("warn", `An unused term stays: ${messageOf(error)}`);
  }
}

async function prepare(
  site: Site,
  blog: BlogReader,
  save: Save,
  beforeMaking: SaveOptions["beforeMaking"],
): Promise<SaveResult | (() => Promise<SaveResult>)> {
  const fields = wantedBy(save);
  const changed = changedBy(save, fields);
  const held = (fields?.type === "page" && site.holds.pages) || site.holds;
  const taxonomies = TAXONOMIES.filter((taxonomy) => held.terms[taxonomy] && changed.includes(taxonomy));
  const lists = new Map(taxonomies.map((taxonomy) => [taxonomy, termListOf(site, taxonomy)]));
  const learning = [...lists].map(([taxonomy, list]) => Boolean(fields?.[taxonomy].length) && list.learn());
  const [stale] = await Promise.all([findStaleSaves(blog, [save]), ...learning]);
  const cause = stale.get(save);
  if (cause) return { kind: "stale", cause };

  const undone = save.kind === "undo" ? receiptSchema.safeParse(save.receipt).data : undefined;
  if (!fields) {
    return async () => {
      if (save.existing) await site.remove(save.existing);
      await removeUnused(site, undone?.madeTerms);
      return { kind: "saved", post: undefined, receipt: undefined, notices: [] };
    };
  }

  const termIds: Partial<Record<Taxonomy, string[]>> = {};
  for (const [taxonomy, list] of lists)
    termIds[taxonomy] = await idsOf(site, taxonomy, list, fields[taxonomy], beforeMaking);

  // Read once more, as close to the write as can be.
  const [existing] = save.existing ? await blog.postsById([save.existing.id]) : [];
  if (save.existing && (!existing || !fits(existing, fingerprint(save.existing)))) return EDITED;
  const notices: Remark[] = [];
  const exact = undone?.exact ?? {};
  const imageSizes = save.kind === "write" ? save.imageSizes : undefined;
  const send = await site.prepare(
    {
      existing,
      fields,
      changed,
      termIds,
      exact,
      isUndo: save.kind === "undo",
      mark: save.mark,
      imageSizes,
    },
    notices,
  );
  const receipt: Receipt = { exact: existing ? site.exactValues(existing) : {} };
  return async () => {
    const written = await send();
    if (!existing && (await isSecondOfTwo(blog, fields, written))) {
      await site.remove(written);
      return { kind: "stale", cause: "slug" };
    }
    const post = save.kind === "write" ? await withFittingMark(site, written) : written;
    await removeUnused(site, undone?.madeTerms);
    return {
      kind: "saved",
      post,
      receipt: save.kind === "write" ? receipt : undefined,
      notices: [...notices, ...twinNotices(fields, post)],
    };
  };
}

/** Where the site has put a term of the same name in place of the one that was sent, the names show no difference. */
function twinNotices(sent: PostFields, stored: StoredPost): Remark[] {
  return TAXONOMIES.flatMap((taxonomy) =>
    stored[taxonomy]
      .filter(({ slug }) => !sent[taxonomy].some((term) => term.slug === slug))
      .filter(({ name }) => sent[taxonomy].some((term) => term.name === name))
      .map(({ name, slug }): Remark => ({ code: "twinTerm", name, slug })),
  );
}

function changedBy({ existing }: Save, fields: PostFields | undefined): FieldName[] {
  if (!fields) return [];
  return existing ? changedFields(existing, fields) : fieldNamesOf(fields);
}
