import { zip } from "es-toolkit";
import type { PostWrite } from "../../../blog/declaration.ts";
import { RefusedError } from "../../../blog/failures.ts";
import type { Tag, Taxonomy } from "../../../blog/post.ts";
import type { Saved } from "../../../blog/save.ts";
import { TermMaker } from "../../term-maker.ts";
import type { Layout } from "../mapping/layout.ts";
import { fieldOf, fieldsOf, rowOf } from "../mapping/layout.ts";
import { decodePost } from "../read/decode.ts";
import type { Session, Snapshot } from "../read/session.ts";
import type { Row } from "../schema/schema.ts";
import type { TermLink } from "../terms/term-links.ts";
import { termMeaningIn } from "../terms/terms.ts";
import { newRows, touchedCells } from "../values/new-row.ts";
import type { Cells } from "./cells.ts";
import { cellsOf } from "./cells.ts";
import { changeableCells, type Receipt, writeReceipt } from "./receipt.ts";
import { bodyOf, categoryCell, moveLinks, readPosts, setCells } from "./rows.ts";
import { sparingLimit, stateCells, whyNotHidable } from "./state.ts";

export interface Write extends Omit<PostWrite, "existing"> {
  /** As read in this transaction. */
  readonly before: Snapshot | undefined;
}

interface Prepared {
  readonly before: Snapshot | undefined;
  readonly cells: Cells;
  readonly terms: Record<Taxonomy, readonly Tag[]>;
}

/** Two round trips for any number of posts: one for their rows and new terms, one for all that needs their ids. */
export async function writePosts(session: Session, given: readonly Write[]): Promise<Saved[]> {
  if (given.length === 0) return [];
  const { store, layout, zone } = session;
  const { posts } = layout;
  const now = new Date();
  const writes = await prepare(session, given, now);
  const postCells = (write: Prepared): Row => ({
    ...write.cells.post,
    ...categoryCell(session, linksOf(session, write)),
  });
  for (const write of writes) if (write.before) updatePost(session, write.before, postCells(write), now);

  const fresh = writes.filter(({ before }) => !before);
  const rows = await newRows(store, posts, fresh.map(postCells), { now, zone });
  // A statement each, since nothing but their keys need tell them apart.
  const inserts = rows.map((row) => store.insertForKeys(posts.table, posts.key, [row], layout.title.column));
  const keys = new Map(zip(fresh, (await Promise.all(inserts)).flat()));
  await store.flush();

  const written = writes.map((write) => ({ ...write, id: write.before?.id ?? String(keys.get(write)) }));
  for (const { id, before } of written) if (!before) setPermalinks(session, id);
  await writeBodies(session, written, now);
  await moveLinks(
    session,
    written.map((write) => ({ ...write, links: linksOf(session, write), cells: postCells(write) })),
  );
  return readBack(
    session,
    written.map((write) => receiptOf(layout, write)),
  );
}

/** Works out the cells, and starts to make the terms that are missing. */
async function prepare(session: Session, writes: readonly Write[], now: Date): Promise<Prepared[]> {
  const { store, layout, zone } = session;
  const makers = new Map(
    [...session.taxonomies].map(([taxonomy, terms]) => [
      taxonomy,
      new TermMaker(terms, termMeaningIn(terms.layout)),
    ]),
  );
  const prepared: Prepared[] = [];
  for (const { before, fields, header } of writes) {
    const existing = before && decodePost(session, before);
    const cells = cellsOf(layout, { fields, existing, header }, now);
    if (cells.blockers[0]) throw new RefusedError(cells.blockers[0]);
    const termsOf = async (taxonomy: Taxonomy): Promise<Tag[]> =>
      (await makers.get(taxonomy)?.settle(fields[taxonomy], existing?.[taxonomy])) ?? [];
    const post =
      before && existing ? sparingLimit(layout, cells.post, before.row, existing, fields) : cells.post;
    prepared.push({
      before,
      cells: { ...cells, post },
      terms: { tags: await termsOf("tags"), categories: await termsOf("categories") },
    });
  }
  for (const [taxonomy, terms] of session.taxonomies)
    await terms.create(makers.get(taxonomy)?.missing ?? [], now, zone);
  // Such a post's own row needs the id of its new category.
  const isInRow = layout.terms.categories && !layout.terms.categories.link;
  if (isInRow && makers.get("categories")?.missing.length) await store.flush();
  return prepared;
}

function setPermalinks({ store, layout: { posts } }: Session, id: string): void {
  const cells = fieldsOf(posts, "permalink").map(({ column, rule }) => [
    column.name,
    `${rule.prefix ?? ""}${id}`,
  ]);
  if (cells.length > 0) store.update(posts.table, Object.fromEntries(cells), rowOf(posts, id));
}

async function writeBodies(
  { store, layout: { body }, zone }: Session,
  written: readonly (Prepared & { readonly id: string })[],
  now: Date,
): Promise<void> {
  if (!body) return;
  for (const { id, before, cells } of written) {
    if (!before?.body || Object.keys(cells.body).length === 0) continue;
    store.update(
      body.table,
      { ...cells.body, ...touchedCells(body, now, zone) },
      bodyOf(body, id),
      "required",
    );
  }
  const fresh = written
    .filter(({ before }) => !before?.body)
    .map(({ id, cells }) => ({ ...cells.body, [body.post.name]: id }));
  // One by one, since together they could be more than a statement may hold.
  for (const row of await newRows(store, body, fresh, { now, zone })) store.insert(body.table, [row]);
}

function receiptOf(
  { posts, body }: Layout,
  { id, before, terms }: Prepared & { id: string },
): Omit<Receipt, "mapping"> {
  const made = (taxonomy: Taxonomy): string[] =>
    terms[taxonomy].filter(({ isNew }) => isNew).map(({ slug }) => slug);
  return {
    id,
    before: before && {
      row: changeableCells(posts, before.row),
      body: body && (before.body ? changeableCells(body, before.body) : null),
      links: before.links,
    },
    created: { tags: made("tags"), categories: made("categories") },
  };
}

export async function hidePosts(session: Session, snapshots: readonly Snapshot[]): Promise<Saved[]> {
  const { layout } = session;
  const obstacle = snapshots.length > 0 && whyNotHidable(layout);
  if (obstacle) throw new RefusedError({ code: "cannotHide", ...obstacle, dependents: [] });
  const now = new Date();
  const hidings = snapshots.map((before) => {
    const existing = decodePost(session, before);
    const date = fieldOf(layout.posts, "date")?.rule.hides ? undefined : existing.date;
    const wanted = { status: "draft", date, audience: existing.audience } as const;
    const cells = stateCells(layout, wanted, existing, now);
    return {
      id: before.id,
      before,
      links: {},
      cells: sparingLimit(layout, cells, before.row, existing, wanted),
    };
  });
  for (const { before, cells } of hidings) updatePost(session, before, cells, now);
  await moveLinks(session, hidings);
  const stamps = fieldsOf(layout.posts, "updated").map(({ column }) => column.name);
  return readBack(
    session,
    hidings.map(({ id, before, cells }) => {
      const held = Object.entries(changeableCells(layout.posts, before.row));
      const row = Object.fromEntries(held.filter(([name]) => name in cells || stamps.includes(name)));
      return { id, before: { row, links: {} }, created: {} };
    }),
  );
}

async function readBack(session: Session, receipts: readonly Omit<Receipt, "mapping">[]): Promise<Saved[]> {
  const { mapping } = session.layout;
  return zip(receipts, await readPosts(session, receipts)).map(([receipt, snapshot]) => ({
    kind: "saved",
    post: decodePost(session, snapshot),
    receipt: writeReceipt({ mapping, ...receipt }),
    notices: [],
  }));
}

/** Without the terms that have yet to get their ids. */
function linksOf(session: Session, { terms: wanted, before }: Prepared): Snapshot["links"] {
  const links: Partial<Record<Taxonomy, TermLink[]>> = {};
  for (const [taxonomy, terms] of session.taxonomies) {
    links[taxonomy] = wanted[taxonomy].flatMap(({ slug }) => {
      const term =
        before?.links[taxonomy]?.find((link) => link.term.slug === slug)?.term ?? terms.withSlug(slug);
      return term ? [{ term }] : [];
    });
  }
  return links;
}

function updatePost(session: Session, before: Snapshot, cells: Row, now: Date): void {
  const { posts } = session.layout;
  if (posts.key.name in cells) {
    throw new RefusedError(
      `The ${posts.key.name} is this post's key, which Draftwire does not change. Keep "${before.id}".`,
    );
  }
  setCells(session, before, { ...cells, ...touchedCells(posts, now, session.zone) });
}
