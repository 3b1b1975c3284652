import path from "node:path";
import { messageOf, UserError } from "@draftwire/shared/errors";
import { log } from "@draftwire/shared/log";
import { chunk, mapValues, uniqBy, zip } from "es-toolkit";
import type { MediaStore } from "../../blog/media-store.ts";
import { visibilityOf } from "../../blog/post.ts";
import type { Change } from "../../ledger/records.ts";
import { Failure } from "../../remarks/failure.ts";
import type { MediaFile } from "../../render/article.ts";
import { mediaName, mediaTypeOf, readMedia } from "../../render/media.ts";
import { encoded } from "../../render/urls.ts";
import type { BlogPlan } from "../plan/plan.ts";
import { knownUrlOf } from "../plan/stored-media.ts";
import type { Publisher } from "../publisher.ts";

const FINDS_AT_ONCE = 4;

type Stores = Pick<Publisher, "blog" | "ledger">;

export function mediaOf(plan: BlogPlan): readonly MediaFile[] {
  return plan.kind === "publish" ? plan.media : [];
}

/** By name: the addresses of those of the plans' images that the blog has already. */
export async function findMedia(
  { blog, ledger }: Stores,
  plans: readonly BlogPlan[],
): Promise<Map<string, string>> {
  const files = uniqBy(plans.flatMap(mediaOf), ({ name }) => name);
  const known = files.length > 0 ? await ledger.mediaUrls() : new Map<string, string>();
  const urls = new Map<string, string>();
  for (const some of chunk(files, FINDS_AT_ONCE)) {
    const found = await Promise.all(some.map((file) => blog.media?.find(file.name, knownUrlOf(file, known))));
    for (const [{ name }, url] of zip(some, found)) if (url !== undefined) urls.set(name, url);
  }
  return urls;
}

/**
 * A folder or bucket may serve several blogs, whose ledgers know nothing of each other. One that finds a file there
 * which it has not stored leaves a note beside it, so that the other's undo keeps the file. `urls` has those found.
 */
export async function markSharedMedia(
  { blog, ledger }: Stores,
  plans: readonly BlogPlan[],
  urls: ReadonlyMap<string, string>,
): Promise<void> {
  const store = blog.media;
  if (!store || !isShareable(store)) return;
  const linked = new Set(plans.flatMap(({ link }) => link?.media ?? []));
  for (const name of urls.keys()) {
    if (linked.has(name) || (await ledger.changes.usesMedia(name, []))) continue;
    const note = sharingNote(name);
    if (!(await store.find(note.name, undefined))) await store.put(note.name, note.bytes, "text/plain");
  }
}

/** A store whose server chooses the addresses is one site's own. */
function isShareable(store: MediaStore): boolean {
  return store.urlOf !== undefined && store.remove !== undefined;
}

/** It is found by its name, which is made from these words, so they may never change. */
function sharingNote(name: string): { name: string; bytes: Uint8Array } {
  const bytes = Buffer.from(`More than one blog may use ${name}, so Draftwire does not delete it.\n`);
  return { name: mediaName(bytes, "txt"), bytes };
}

/** A store's error has only the name that is made from the bytes, which tells the writer nothing. */
async function upload(store: MediaStore, file: MediaFile, isUnlisted: boolean): Promise<string> {
  const bytes = await readMedia(file);
  const ownName = path.basename(file.source);
  try {
    return await store.put(file.name, bytes, mediaTypeOf(file), { isUnlisted, ownName });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const facts = { file: ownName, bytes: bytes.length, cause: error.message };
    throw new Failure({ code: "fileNotStored", ...facts }, { cause: error });
  }
}

/** Stores the plan's images that `urls` lacks, and gives the plan with the addresses that they really have. */
export async function storeMedia(
  { blog, ledger }: Stores,
  plan: BlogPlan,
  urls: Map<string, string>,
): Promise<BlogPlan> {
  const store = blog.media;
  if (!store || plan.kind !== "publish") return plan;
  const isUnlisted = plan.wanted.audience.kind !== "public" || visibilityOf(plan.wanted, true) !== "live";
  let ready = plan;
  for (const file of plan.media) {
    const url = urls.get(file.name) ?? (await upload(store, file, isUnlisted));
    urls.set(file.name, url);
    await store.checkServed?.(file.name);
    if (encoded(url) === file.url) continue;
    await ledger.rememberMediaUrl(file.name, url);
    const fill = (text: string | undefined): string | undefined =>
      text?.replaceAll(file.url, () => encoded(url));
    const { markdown, html, cover } = ready.wanted;
    const extra = mapValues(ready.wanted.extra, (text) => fill(text) ?? text);
    ready = {
      ...ready,
      media: ready.media.map((each) => (each === file ? { ...file, url: encoded(url) } : each)),
      wanted: { ...ready.wanted, markdown: fill(markdown), html: fill(html), cover: fill(cover), extra },
    };
  }
  return ready;
}

/** Removes the images that these changes brought and that nothing else uses. Call it under the blog's lock. */
export async function removeMedia({ blog, ledger }: Stores, changes: readonly Change[]): Promise<void> {
  const names = new Set(changes.flatMap(({ detail }) => detail.newMedia));
  const store = blog.media;
  if (!store?.remove || names.size === 0) return;
  const known = await ledger.mediaUrls();
  const ids = changes.map(({ id }) => id);
  const written = changes.flatMap(({ detail }) => detail.left ?? []);
  // A store that is out of reach must not keep changes open, and with them every later call waiting for it.
  let isReachable = true;
  const giveUp = (error: unknown): undefined => {
    isReachable = false;
    log("warn", `An unused image may stay: ${messageOf(error)}`);
  };
  for (const name of names) {
    const url = isReachable ? await store.find(name, known.get(name)).catch(giveUp) : undefined;
    if (url === undefined || (await ledger.changes.usesMedia(name, ids))) continue;
    const note = isShareable(store) && (await store.find(sharingNote(name).name, undefined).catch(giveUp));
    if (note || !isReachable) continue;
    const mentions = await blog.listPosts({ text: url.slice(url.lastIndexOf("/") + 1), limit: 1 });
    if (mentions.total === 0) await store.remove(name, url, written).catch(giveUp);
  }
}
