import type { PostFields, RecordedFields } from "../blog/post.ts";
import { Changes } from "./changes.ts";
import { Links } from "./links.ts";
import { fieldsSchema, type Link } from "./records.ts";
import type { LedgerStore } from "./store.ts";
import { TextWriter, textReader } from "./texts.ts";
import { Untold } from "./untold.ts";

/** What Draftwire remembers about one blog: which draft made which post, every change, and its images. */
export class Ledger {
  readonly links: Links;
  readonly changes: Changes;
  readonly untold: Untold;
  private readonly store: LedgerStore;
  private readonly blog: string;

  constructor(store: LedgerStore, blog: string) {
    this.store = store;
    this.blog = blog;
    this.links = new Links(store, blog);
    this.changes = new Changes(store, blog, this.links);
    this.untold = new Untold(store, blog);
  }

  /** Throws where a change could not be recorded, so that nobody is asked in vain. */
  checkWritable(): Promise<void> {
    return this.store.checkWritable();
  }

  /** While `work` runs, an open change of this blog is either its own or was left by a process that failed. */
  exclusively<Result>(
    work: () => Promise<Result>,
    { wait = true }: { wait?: boolean } = {},
  ): Promise<Result> {
    return this.store.exclusively(this.blog, wait, work);
  }

  /** Notes that drafts, renamed or saved again, still match their posts. */
  relink(links: readonly Link[]): Promise<void> {
    const postIds = links.map(({ postId }) => postId);
    return this.store.write((query) => this.links.replace(query, postIds, links));
  }

  /** Links a draft to the post that was pulled into it, and keeps that post as the base of a later merge. */
  rememberPull(link: Link, post: PostFields): Promise<void> {
    const texts = new TextWriter();
    const row = { blog: this.blog, post_id: link.postId, fields: texts.stringify(fieldsSchema.parse(post)) };
    return this.store.write(async (query) => {
      await texts.store(query);
      await query.insertInto("draftwire_pulls").values(row).execute();
      await this.links.replace(query, [link.postId], [link]);
    });
  }

  /** The post as it was each time that it was pulled. */
  pulledVersions(postId: string): Promise<RecordedFields[]> {
    return this.store.read(async (query) => {
      const pulls = query.selectFrom("draftwire_pulls").select("fields").where("blog", "=", this.blog);
      const records = (await pulls.where("post_id", "=", postId).execute()).map(({ fields }) => fields);
      const read = await textReader(query, records);
      return records.map((record) => fieldsSchema.parse(read(record)));
    });
  }

  /** By name: the addresses that the blog's server chose for images. */
  async mediaUrls(): Promise<Map<string, string>> {
    const rows = await this.store.read((query) =>
      query.selectFrom("draftwire_media").select(["name", "url"]).where("blog", "=", this.blog).execute(),
    );
    return new Map(rows.map(({ name, url }) => [name, url]));
  }

  async rememberMediaUrl(name: string, url: string): Promise<void> {
    await this.store.write((query) =>
      query
        .insertInto("draftwire_media")
        .values({ blog: this.blog, name, url })
        .onConflict((conflict) => conflict.columns(["blog", "name"]).doUpdateSet({ url }))
        .execute(),
    );
  }

  /** True the first time that a question is answered, in any process that shares this ledger. */
  async spend(question: string): Promise<boolean> {
    const inserted = await this.store.write((query) =>
      query
        .insertInto("draftwire_answers")
        .values({ question, at: new Date().toISOString() })
        .onConflict((conflict) => conflict.doNothing())
        .returning("question")
        .execute(),
    );
    return inserted.length > 0;
  }
}
