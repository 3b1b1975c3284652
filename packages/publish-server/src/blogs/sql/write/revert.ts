import { uniqBy, zip } from "es-toolkit";
import type { Taxonomy } from "../../../blog/post.ts";
import { livingTerm } from "../../../blog/vocabulary.ts";
import { rowOf } from "../mapping/layout.ts";
import type { Session, Snapshot } from "../read/session.ts";
import type { TermLink } from "../terms/term-links.ts";
import type { Receipt } from "./receipt.ts";
import { bodyOf, categoryCell, type LinkMove, moveLinks, readPosts, setCells } from "./rows.ts";

/** `session` works by the receipts' own mapping. */
export async function revertWrites(session: Session, receipts: readonly Receipt[]): Promise<void> {
  const { store, layout } = session;
  const { posts, body, schema } = layout;
  const [present] = await Promise.all([readPosts(session, receipts), reviveTerms(session, receipts)]);
  const moves = zip(receipts, present).map(([{ id, before }, snapshot]): LinkMove => {
    if (!before) return { id, before: snapshot, links: { tags: [], categories: [] }, cells: {} };
    const links = withLivingTerms(session, before.links);
    const cells = { ...before.row, ...categoryCell(session, links) };
    setCells(session, snapshot, cells);
    if (body && before.body) store.update(body.table, before.body, bodyOf(body, id));
    if (body && before.body === null) store.delete(body.table, bodyOf(body, id));
    return { id, before: snapshot, links, cells };
  });
  await moveLinks(session, moves);
  for (const { id } of receipts.filter(({ before }) => !before)) {
    if (body) store.delete(body.table, bodyOf(body, id));
    store.delete(posts.table, rowOf(posts, id));
  }
  for (const [taxonomy, terms] of session.taxonomies) {
    const slugs = receipts.flatMap(({ created }) => created[taxonomy] ?? []);
    await terms.prune([...new Set(slugs)], schema, (terms.layout.link ?? posts).table);
  }
}

async function reviveTerms(
  { store, taxonomies, zone }: Session,
  receipts: readonly Receipt[],
): Promise<void> {
  for (const [taxonomy, terms] of taxonomies) {
    const linked = receipts.flatMap(({ before }) => before?.links[taxonomy] ?? []).map(({ term }) => term);
    await terms.learn(linked.flatMap(({ slug, name }) => [slug, name]));
    const gone = linked.filter((term) => !livingTerm(terms, term));
    await terms.create(
      uniqBy(gone, ({ slug }) => slug),
      new Date(),
      zone,
    );
  }
  await store.flush();
}

function withLivingTerms({ taxonomies }: Session, saved: Snapshot["links"]): Snapshot["links"] {
  const links: Partial<Record<Taxonomy, TermLink[]>> = {};
  for (const [taxonomy, terms] of taxonomies)
    links[taxonomy] = saved[taxonomy]?.map((link) => ({
      ...link,
      term: livingTerm(terms, link.term) ?? link.term,
    }));
  return links;
}
