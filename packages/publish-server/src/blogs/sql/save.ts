import { groupBy, zip } from "es-toolkit";
import type { BlogReader } from "../../blog/blog.ts";
import type { Save, SaveResult } from "../../blog/save.ts";
import type { StaleCause } from "../../remarks/outcomes.ts";
import { findStaleSaves } from "../stale-saves.ts";
import { layoutOf } from "./mapping/layout.ts";
import { decodePost } from "./read/decode.ts";
import { Session, type Snapshot } from "./read/session.ts";
import { Reader } from "./reader.ts";
import { ignoredBy } from "./schema/row-security.ts";
import { type Receipt, readReceipt } from "./write/receipt.ts";
import { revertWrites } from "./write/revert.ts";
import { hidePosts, type Write, writePosts } from "./write/write.ts";

/** How the blog stands before some saves. */
export interface Standing {
  /** By id. Their rows are locked. */
  readonly posts: ReadonlyMap<string, Snapshot>;
  readonly stale: ReadonlyMap<Save, StaleCause>;
}

type Undo = Save & { kind: "undo" };

/** Asks at once for all that the saves have to know, and writes nothing. */
export async function readStanding(session: Session, saves: readonly Save[]): Promise<Standing> {
  const ids = saves.flatMap(({ existing }) => existing?.id ?? []);
  const [locked, found] = [session.lockPosts(ids), session.snapshots(ids)];
  const reader = new Reader(async () => session);
  const blog: BlogReader = {
    postsById: async () => [...(await found).values()].map((snapshot) => decodePost(session, snapshot)),
    postsAt: (addresses) => reader.postsAt(addresses),
    dependents: (id) => reader.dependents(id),
  };
  const written = saves.flatMap((save) => writeOf(save)?.fields ?? []);
  const learning = [...session.taxonomies].map(([taxonomy, terms]) =>
    terms.learn(written.flatMap((fields) => fields[taxonomy]).flatMap(({ slug, name }) => [slug, name])),
  );
  const [posts, stale] = await Promise.all([found, findStaleSaves(blog, saves), locked, ...learning]);
  return { posts, stale };
}

/** Writes inside the caller's transaction. The number of round trips does not depend on that of the saves. */
export async function saveAll(
  session: Session,
  saves: readonly Save[],
  { posts, stale }: Standing,
): Promise<SaveResult[]> {
  const results = new Map<Save, SaveResult>(
    [...stale].map(([save, cause]) => [save, { kind: "stale", cause }]),
  );
  const due = saves
    .filter((save) => !stale.has(save))
    .map((save) => ({ save, before: save.existing && posts.get(save.existing.id) }));

  const writes = due.flatMap(({ save, before }) => {
    const write = writeOf(save);
    return write ? { ...write, save, before } : [];
  });
  for (const [{ save }, saved] of zip(writes, await writePosts(session, writes)))
    results.set(save, save.kind === "undo" ? { ...saved, receipt: undefined } : saved);

  const hidings = due.flatMap(({ save, before }) => (save.kind === "hide" && before ? { save, before } : []));
  const hidden = await hidePosts(
    session,
    hidings.map(({ before }) => before),
  );
  for (const [{ save }, saved] of zip(hidings, hidden)) results.set(save, saved);

  const undos = due.flatMap(({ save }) => (save.kind === "undo" && !results.has(save) ? save : []));
  for (const [save, saved] of zip(undos, await undoAll(session, undos))) results.set(save, saved);
  return saves.flatMap((save) => results.get(save) ?? []);
}

/** An undo without a receipt goes by the fields. */
function writeOf(save: Save): Omit<Write, "before"> | undefined {
  if (save.kind === "write") return save;
  return save.kind === "undo" && save.receipt === undefined && save.wanted
    ? { fields: save.wanted, header: {} }
    : undefined;
}

/** By the exact rows, and by the mapping of their time. */
async function undoAll(session: Session, undos: readonly Undo[]): Promise<SaveResult[]> {
  const { store, layout } = session;
  const receipts = undos.map(
    ({ existing: { id }, receipt }): Receipt =>
      receipt === undefined ? { mapping: layout.mapping, id, created: {} } : readReceipt(receipt),
  );
  for (const alike of Object.values(groupBy(receipts, ({ mapping }) => JSON.stringify(mapping))))
    await revertWrites(
      new Session(store, layoutOf(alike[0]?.mapping ?? layout.mapping, layout.schema)),
      alike,
    );

  const [, left] = await Promise.all([
    store.flush(),
    session.snapshots(undos.map(({ existing }) => existing.id)),
  ]);
  return undos.map(({ existing, wanted }) => {
    const snapshot = left.get(existing.id);
    if (snapshot && !wanted) throw ignoredBy(layout.posts.table, "DELETE");
    return {
      kind: "saved",
      post: snapshot && decodePost(session, snapshot),
      receipt: undefined,
      notices: [],
    };
  });
}
