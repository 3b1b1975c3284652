import type { Insertable, SelectQueryBuilder } from "kysely";
import type { Links } from "./links.ts";
import {
  type Approver,
  type Change,
  detailSchema,
  type HistoryEntry,
  linkSchema,
  type NewChange,
} from "./records.ts";
import type { LedgerQuery, LedgerStore } from "./store.ts";
import type { LedgerTables } from "./tables.ts";
import { TextWriter, textReader } from "./texts.ts";

type ChangeRow = LedgerTables["draftwire_changes"];
type Unsaved = Omit<Change, "id"> & { readonly id?: number };
type Rows = SelectQueryBuilder<LedgerTables, "draftwire_changes", object>;

/** Every change to one blog's posts, from its intent on. Write only while holding the blog's lock. */
export class Changes {
  private readonly store: LedgerStore;
  private readonly blog: string;
  private readonly links: Links;

  constructor(store: LedgerStore, blog: string, links: Links) {
    this.store = store;
    this.blog = blog;
    this.links = links;
  }

  /** The change that an undo would take back. */
  async last(postId: string): Promise<Change | undefined> {
    const [change] = await this.select((rows) =>
      rows
        .where((where) => where.and({ post_id: postId, phase: "done" }))
        .where("action", "!=", "undo")
        .orderBy("id", "desc")
        .limit(1),
    );
    return change;
  }

  /** The changes that took effect, even if undone since. Each is read only when it is asked for. */
  async *newestFirst(postId: string): AsyncGenerator<Change> {
    const ids = await this.store.read((query) =>
      this.rows(query)
        .select("id")
        .where("post_id", "=", postId)
        .where("phase", "in", ["done", "undone"])
        .orderBy("id", "desc")
        .execute(),
    );
    for (const { id } of ids) yield* await this.withIds([Number(id)]);
  }

  /** The undos that left a draft without its post, newest first. */
  unlinkingUndos(): Promise<Change[]> {
    return this.select((rows) =>
      rows
        .where("action", "=", "undo")
        .where("phase", "in", ["done", "retired"])
        .where("link", "is", null)
        .orderBy("id", "desc"),
    );
  }

  /** Those of which it is not yet known whether they took effect. */
  open(): Promise<Change[]> {
    return this.select((rows) => rows.where("phase", "in", ["intended", "pending"]));
  }

  withIds(ids: readonly number[]): Promise<Change[]> {
    return ids.length > 0 ? this.select((rows) => rows.where("id", "in", ids)) : Promise.resolve([]);
  }

  /** Newest first. */
  history(postId: string): Promise<HistoryEntry[]> {
    return this.store.read((query) =>
      this.rows(query)
        .select(["action", "at", "approver", "route", "phase"])
        .where("post_id", "=", postId)
        .where("phase", "in", ["done", "undone"])
        .orderBy("id", "desc")
        .execute(),
    );
  }

  /** Whether a post of any blog uses this image, or would again after an undo, leaving these changes aside. */
  async usesMedia(name: string, except: readonly number[]): Promise<boolean> {
    const mention = `%${JSON.stringify(name)}%`;
    const rows = await this.store.read((query) =>
      query
        .selectFrom("draftwire_changes")
        .select("post_id")
        .where("phase", "in", ["intended", "pending", "done"])
        .where("action", "!=", "undo")
        .where("id", "not in", except)
        .where("link", "like", mention)
        .unionAll(query.selectFrom("draftwire_links").select("post_id").where("link", "like", mention))
        .limit(1)
        .execute(),
    );
    return rows.length > 0;
  }

  async intend(changes: readonly NewChange[], { name, route }: Approver): Promise<Change[]> {
    const common = { phase: "intended", at: new Date().toISOString(), approver: name, route } as const;
    const inserted = await this.store.write(async (query) => {
      const rows = await this.rowsOf(
        query,
        changes.map((change) => ({ ...change, ...common })),
      );
      return query.insertInto("draftwire_changes").values(rows).returning("id").execute();
    });
    const ids = inserted.map(({ id }) => Number(id)).sort((a, b) => a - b);
    return changes.map((change, index) => ({ ...change, ...common, id: ids[index] ?? 0 }));
  }

  /** Replaces open changes by what has since become known of them. */
  async amend(changes: readonly Change[]): Promise<void> {
    if (changes.length > 0) await this.store.write((query) => this.rewrite(query, changes));
  }

  /** Notes that these have taken effect. One that is `pending` is in the ledger as it is given. */
  async settle(changes: readonly Change[]): Promise<void> {
    if (changes.length === 0) return;
    const ids = changes.map(({ id }) => id);
    const undone = changes.flatMap(({ undoes }) => undoes ?? []);
    const created = changes.filter(({ action }) => action === "create").map(({ postId }) => postId);
    await this.store.write(async (query) => {
      await this.rewrite(
        query,
        changes.filter(({ phase }) => phase === "intended"),
      );
      const update = query.updateTable("draftwire_changes").where("blog", "=", this.blog);
      if (created.length > 0)
        await update.set({ phase: "retired" }).where("post_id", "in", created).execute();
      if (undone.length > 0) await update.set({ phase: "undone" }).where("id", "in", undone).execute();
      await update.set({ phase: "done" }).where("id", "in", ids).execute();
      await this.links.replace(
        query,
        changes.map(({ postId }) => postId),
        changes.flatMap(({ link }) => link ?? []),
      );
    });
  }

  /** Forgets changes that never took effect. */
  async discard(ids: readonly number[]): Promise<void> {
    if (ids.length === 0) return;
    await this.store.write((query) => query.deleteFrom("draftwire_changes").where("id", "in", ids).execute());
  }

  private async rewrite(query: LedgerQuery, changes: readonly Change[]): Promise<void> {
    if (changes.length === 0) return;
    const rows = await this.rowsOf(query, changes);
    const ids = changes.map(({ id }) => id);
    await query.deleteFrom("draftwire_changes").where("id", "in", ids).execute();
    await query.insertInto("draftwire_changes").values(rows).execute();
  }

  /** Also stores their texts. */
  private async rowsOf(query: LedgerQuery, changes: readonly Unsaved[]): Promise<Insertable<ChangeRow>[]> {
    const texts = new TextWriter();
    const rows = changes.map(
      ({ id, postId, action, phase, at, approver, route, undoes = null, link, detail }) => {
        const records = { link: link ? JSON.stringify(link) : null, detail: texts.stringify(detail) };
        texts.noteVersions(detail.before?.markdown, detail.left?.markdown);
        texts.noteVersions(detail.before?.html, detail.left?.html);
        return {
          id,
          blog: this.blog,
          post_id: postId,
          action,
          phase,
          at,
          approver,
          route,
          undoes,
          ...records,
        };
      },
    );
    await texts.store(query);
    return rows;
  }

  private rows(query: LedgerQuery): Rows {
    return query.selectFrom("draftwire_changes").where("blog", "=", this.blog);
  }

  private select(narrow: (rows: Rows) => Rows): Promise<Change[]> {
    return this.store.read(async (query) => {
      const rows = await narrow(this.rows(query)).selectAll().execute();
      const read = await textReader(
        query,
        rows.map(({ detail }) => detail),
      );
      return rows.map(({ id, post_id, undoes, link, detail, ...rest }) => ({
        id: Number(id),
        postId: post_id,

        ...rest,
        undoes: undoes ?? undefined,
        link: link === null ? undefined : linkSchema.parse(JSON.parse(link)),
        detail: detailSchema.parse(read(detail)),
      }));
    });
  }
}
