import type { Kysely, Selectable } from "kysely";
import { LEDGER_LOCK, type LedgerTables } from "./migrations.ts";
import {
  type Approver,
  actionSchema,
  detailSchema,
  type HistoryEntry,
  type Link,
  type LinkOutline,
  linkSchema,
  type NewChange,
  type RecordedChange,
} from "./records.ts";
import type { LedgerStore } from "./store.ts";

type Query = Kysely<LedgerTables>;

/** Past this many values, reading all of a blog's links is cheaper than naming them. */
const MAX_NAMED = 500;

/** What Draftwire remembers about one blog: which draft made which post, and every change. */
export class Ledger {
  private readonly store: LedgerStore;
  private readonly blog: string;

  constructor(store: LedgerStore, blogIdentity: string) {
    this.store = store;
    this.blog = blogIdentity;
  }

  /** The links of these drafts, by path. It may hold other drafts of the folder too. */
  async linksOf(folder: string, paths: readonly string[]): Promise<Map<string, Link>> {
    const links = await this.links({ folder, ...(paths.length <= MAX_NAMED && { paths }) });
    return new Map(links.map((link) => [link.path, link]));
  }

  /** The links to these posts, by id. It may hold other posts too. */
  async linksTo(postIds: readonly string[]): Promise<Map<string, Link>> {
    const links = await this.links(postIds.length <= MAX_NAMED ? { postIds } : {});
    return new Map(links.map((link) => [link.postId, link]));
  }

  async outlines(): Promise<LinkOutline[]> {
    const rows = await this.read((query) =>
      query
        .selectFrom("draftwire_links")
        .select(["post_id as postId", "folder", "path", "title", "text_digest as textDigest"])
        .where("blog", "=", this.blog)
        .execute(),
    );
    return rows.map((row) => ({ ...row, path: row.path ?? "" }));
  }

  /** The change that an undo would take back. */
  async lastChange(postId: string): Promise<RecordedChange | undefined> {
    const [row] = await this.read((query) =>
      query
        .selectFrom("draftwire_changes")
        .selectAll()
        .where((where) => where.and({ blog: this.blog, post_id: postId, phase: "done" }))
        .where("action", "!=", "undo")
        .orderBy("id", "desc")
        .limit(1)
        .execute(),
    );
    return row && recorded(row);
  }

  /** Newest first. */
  async history(postId: string): Promise<HistoryEntry[]> {
    const rows = await this.read((query) =>
      query
        .selectFrom("draftwire_changes")
        .select(["action", "at", "approver", "route", "phase"])
        .where((where) => where.and({ blog: this.blog, post_id: postId }))
        .where("phase", "in", ["done", "undone"])
        .orderBy("id", "desc")
        .execute(),
    );
    return rows.map(({ phase, ...entry }) => ({ ...entry, isUndone: phase === "undone" }));
  }

  /** Changes whose writer has not yet said whether the blog committed them. */
  async pending(): Promise<RecordedChange[]> {
    const rows = await this.read((query) =>
      query
        .selectFrom("draftwire_changes")
        .selectAll()
        .where((where) => where.and({ blog: this.blog, phase: "pending" }))
        .execute(),
    );
    return rows.map(recorded);
  }

  /** Whether a post of any blog uses this image, or would again after an undo. */
  async usesMedia(name: string): Promise<boolean> {
    const mention = `%${JSON.stringify(name)}%`;
    const rows = await this.read((query) =>
      query
        .selectFrom("draftwire_changes")
        .select("post_id")
        .where("phase", "in", ["pending", "done"])
        .where("action", "!=", "undo")
        .where("link", "like", mention)
        .unionAll(query.selectFrom("draftwire_links").select("post_id").where("link", "like", mention))
        .limit(1)
        .execute(),
    );
    return rows.length > 0;
  }

  /** Records changes just before the blog commits them, so a crash cannot lose track of one. */
  async intend(changes: readonly NewChange[], approver: Approver): Promise<number[]> {
    const at = new Date().toISOString();
    const rows = changes.map(({ postId, action, undoes, link, detail }) => ({
      blog: this.blog,
      post_id: postId,
      action,
      phase: "pending" as const,
      at,
      approver: approver.name,
      route: approver.route,
      undoes: undoes ?? null,
      link: link ? JSON.stringify(link) : null,
      detail: JSON.stringify(detail),
    }));
    const inserted = await this.write((query) =>
      query.insertInto("draftwire_changes").values(rows).returning("id").execute(),
    );
    return inserted.map(({ id }) => Number(id));
  }

  /** Marks pending changes as committed. A second settling, by a process that raced ahead, does nothing. */
  settle(ids: readonly number[]): Promise<void> {
    return this.write(async (query) => {
      const rows = await query
        .updateTable("draftwire_changes")
        .set({ phase: "done" })
        .where("id", "in", ids)
        .where("phase", "=", "pending")
        .returning(["post_id", "action", "undoes", "link"])
        .execute();
      const undone = rows.flatMap(({ undoes }) => undoes ?? []);
      if (undone.length > 0) {
        await query
          .updateTable("draftwire_changes")
          .set({ phase: "undone" })
          .where("id", "in", undone)
          .execute();
      }
      const created = rows.filter(({ action }) => action === "create").map((row) => row.post_id);
      if (created.length > 0) {
        await query
          .updateTable("draftwire_changes")
          .set({ phase: "retired" })
          .where("blog", "=", this.blog)
          .where("post_id", "in", created)
          .where("id", "not in", ids)
          .execute();
      }
      const links = rows.flatMap(({ link }) => (link === null ? [] : [parseLink(link)]));
      await this.replaceLinks(
        query,
        rows.map((row) => row.post_id),
        links,
      );
    });
  }

  /** Forgets pending changes that the blog never committed. */
  async discard(ids: readonly number[]): Promise<void> {
    await this.write((query) =>
      query.deleteFrom("draftwire_changes").where("id", "in", ids).where("phase", "=", "pending").execute(),
    );
  }

  /** Notes that drafts, renamed or saved again, still match their posts. */
  relink(links: readonly Link[]): Promise<void> {
    return this.write((query) =>
      this.replaceLinks(
        query,
        links.map((link) => link.postId),
        links,
      ),
    );
  }

  /** True the first time that a question is answered, in any process that shares this ledger. */
  async spend(question: string): Promise<boolean> {
    const inserted = await this.write((query) =>
      query
        .insertInto("draftwire_answers")
        .values({ question, at: new Date().toISOString() })
        .onConflict((conflict) => conflict.doNothing())
        .returning("question")
        .execute(),
    );
    return inserted.length > 0;
  }

  private async replaceLinks(
    query: Query,
    postIds: readonly string[],
    links: readonly Link[],
  ): Promise<void> {
    if (postIds.length === 0) return;
    await query
      .deleteFrom("draftwire_links")
      .where("blog", "=", this.blog)
      .where("post_id", "in", postIds)
      .execute();
    if (links.length === 0) return;
    for (const folder of new Set(links.map((link) => link.folder))) {
      const paths = links.filter((link) => link.folder === folder).map((link) => link.path);
      await query
        .updateTable("draftwire_links")
        .set({ path: null })
        .where((where) => where.and({ blog: this.blog, folder }))
        .where("path", "in", paths)
        .execute();
    }
    const rows = links.map((link) => ({
      blog: this.blog,
      post_id: link.postId,
      folder: link.folder,
      path: link.path || null,
      title: link.draft.title,
      text_digest: link.draft.textDigest,
      link: JSON.stringify(link),
    }));
    await query.insertInto("draftwire_links").values(rows).execute();
  }

  private async links(filter: {
    folder?: string;
    paths?: readonly string[];
    postIds?: readonly string[];
  }): Promise<Link[]> {
    const { folder, paths, postIds } = filter;
    if (paths?.length === 0 || postIds?.length === 0) return [];
    const rows = await this.read((query) => {
      let select = query.selectFrom("draftwire_links").select(["link", "path"]).where("blog", "=", this.blog);
      if (folder !== undefined) select = select.where("folder", "=", folder);
      if (paths) select = select.where("path", "in", paths);
      if (postIds) select = select.where("post_id", "in", postIds);
      return select.execute();
    });
    return rows.map(({ link, path }) => ({ ...parseLink(link), path: path ?? "" }));
  }

  private async read<Row>(select: (query: Query) => Promise<Row[]>): Promise<Row[]> {
    const database = await this.store.existing();
    return database ? select(database.query) : [];
  }

  private async write<Result>(work: (query: Query) => Promise<Result>): Promise<Result> {
    return (await this.store.writable()).transaction(LEDGER_LOCK, work);
  }
}

function parseLink(json: string): Link {
  return linkSchema.parse(JSON.parse(json));
}

function recorded(row: Selectable<LedgerTables["draftwire_changes"]>): RecordedChange {
  return {
    id: Number(row.id),
    postId: row.post_id,
    action: actionSchema.parse(row.action),
    at: row.at,
    detail: detailSchema.parse(JSON.parse(row.detail)),
  };
}
