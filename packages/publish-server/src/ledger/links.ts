import type { Expression, ExpressionBuilder, SqlBool } from "kysely";
import { type Link, linkSchema } from "./records.ts";
import type { LedgerQuery, LedgerStore } from "./store.ts";
import type { LedgerTables } from "./tables.ts";

type Condition = (where: ExpressionBuilder<LedgerTables, "draftwire_links">) => Expression<SqlBool>;

/** Past this many values, reading all of a blog's links is cheaper than naming them. */
const MAX_NAMED = 1000;

/** Which draft made which post of one blog. Each answer may hold more links than were asked for. */
export class Links {
  private readonly store: LedgerStore;
  private readonly blog: string;

  constructor(store: LedgerStore, blog: string) {
    this.store = store;
    this.blog = blog;
  }

  all(): Promise<Link[]> {
    return this.select(Number.POSITIVE_INFINITY, (where) => where.and([]));
  }

  /** By path. */
  async from(folder: string, paths: readonly string[]): Promise<Map<string, Link>> {
    const links = await this.select(paths.length, (where) =>
      where("path", "in", paths).and("folder", "=", folder),
    );
    return new Map(links.filter((link) => link.folder === folder).map((link) => [link.path, link]));
  }

  /** By post id. */
  async to(postIds: readonly string[]): Promise<Map<string, Link>> {
    const links = await this.select(postIds.length, (where) => where("post_id", "in", postIds));
    return new Map(links.map((link) => [link.postId, link]));
  }

  /** Those that were made from a draft with one of these texts, titles or slugs. */
  resembling(drafts: readonly Pick<Link["draft"], "textDigest" | "title" | "slug">[]): Promise<Link[]> {
    const all = (key: "textDigest" | "title" | "slug"): string[] => drafts.map((draft) => draft[key]);
    return this.select(drafts.length, (where) =>
      where("text_digest", "in", all("textDigest"))
        .or("title", "in", all("title"))
        .or("slug", "in", all("slug")),
    );
  }

  /** Gives these posts these links, or none. A draft's name passes from the link that had it. */
  async replace(query: LedgerQuery, postIds: readonly string[], links: readonly Link[]): Promise<void> {
    const { blog } = this;
    if (postIds.length === 0) return;
    await query
      .deleteFrom("draftwire_links")
      .where("blog", "=", blog)
      .where("post_id", "in", postIds)
      .execute();
    if (links.length === 0) return;
    for (const folder of new Set(links.map((link) => link.folder))) {
      const paths = links.filter((link) => link.folder === folder).map((link) => link.path);
      await query
        .updateTable("draftwire_links")
        .set({ path: null })
        .where((where) => where.and({ blog, folder }))
        .where("path", "in", paths)
        .execute();
    }
    const rows = links.map((link) => ({
      blog,
      post_id: link.postId,
      folder: link.folder,
      path: link.path || null,
      title: link.draft.title,
      slug: link.draft.slug,
      text_digest: link.draft.textDigest,
      link: JSON.stringify(link),
    }));
    await query.insertInto("draftwire_links").values(rows).execute();
  }

  private async select(named: number, condition: Condition): Promise<Link[]> {
    if (named === 0) return [];
    return this.store.read(async (query) => {
      const all = query.selectFrom("draftwire_links").select(["link", "path"]).where("blog", "=", this.blog);
      const rows = await (named <= MAX_NAMED ? all.where(condition) : all).execute();
      return rows.map(({ link, path }) => ({ ...linkSchema.parse(JSON.parse(link)), path: path ?? "" }));
    });
  }
}
