import type { Memo } from "../blog/blog.ts";
import type { LedgerStore } from "./store.ts";

/** The blogs that a ledger has met, the marks that it knows each by, and their memos. */
export class KnownBlogs {
  private readonly store: LedgerStore;

  constructor(store: LedgerStore) {
    this.store = store;
  }

  /** By blog: all marks of each blog that has one of these. */
  async withAny(marks: readonly string[]): Promise<Map<string, string[]>> {
    const rows = await this.store.read((query) => {
      const all = query.selectFrom("draftwire_marks");
      return all
        .selectAll()
        .where("blog", "in", all.select("blog").where("mark", "in", marks))
        .execute();
    });
    const blogs = new Map<string, string[]>(rows.map(({ blog }) => [blog, []]));
    for (const { blog, mark } of rows) blogs.get(blog)?.push(mark);
    return blogs;
  }

  async recall(key: string): Promise<string | undefined> {
    const [row] = await this.store.read((query) =>
      query.selectFrom("draftwire_memos").select("value").where("key", "=", key).execute(),
    );
    return row?.value;
  }

  remember(blog: string, marks: readonly string[], memo: Memo | undefined): Promise<void> {
    return this.store.write(async (query) => {
      const rows = marks.map((mark) => ({ mark, blog }));
      const marking = query.insertInto("draftwire_marks").values(rows);
      await marking.onConflict((conflict) => conflict.doNothing()).execute();
      if (!memo) return;
      const noting = query.insertInto("draftwire_memos").values(memo);
      await noting.onConflict((conflict) => conflict.column("key").doUpdateSet(memo)).execute();
    });
  }
}
