import type { Kysely } from "kysely";
import type {
  Blog,
  BlogIdentity,
  BlogTraits,
  CountedTag,
  Memo,
  PostPage,
  PostQuery,
} from "../../blog/blog.ts";
import type { Declaration } from "../../blog/declaration.ts";

import { RefusedError } from "../../blog/failures.ts";
import { fits } from "../../blog/fingerprint.ts";
import type { MediaStore } from "../../blog/media-store.ts";
import { byId, type StoredPost } from "../../blog/post.ts";
import type { Save, SaveOptions, SaveResult, UnansweredSave } from "../../blog/save.ts";
import { urlOf } from "../../blog/urls.ts";
import type { Database } from "../../database/database.ts";
import { declarationOf } from "./declare.ts";
import { fieldOf, type Layout, layoutOf, zoneOf } from "./mapping/layout.ts";
import { findDependents } from "./read/dependents.ts";
import { findForeignText } from "./read/foreign-text.ts";
import { listPosts, listTags } from "./read/listing.ts";
import { Session } from "./read/session.ts";
import { Reader } from "./reader.ts";
import { readStanding, type Standing, saveAll } from "./save.ts";
import type { Schema } from "./schema/schema.ts";
import { Store } from "./store.ts";
import { throughColumn } from "./values/text.ts";
import { whyNotHidable } from "./write/state.ts";

/** Where a blog's rows are. The embedded blog answers differently once its file has been made. */
export interface Storage {
  forReading(): Promise<Database<unknown>>;
  forWriting(): Promise<Database<unknown>>;
  close(): Promise<void>;
}

export interface BlogParts extends Pick<Blog, "identity" | "destination" | "shortName" | "memo" | "media"> {
  readonly storage: Storage;
  readonly layout: Layout;
  /** Repeated in the plan of every new post. */
  readonly assumptions: readonly string[];
  readonly rollsBack: boolean;
  isSameServer(query: Kysely<unknown>): Promise<boolean>;
  readSchema(store: Store): Promise<Schema>;
}

/** A blog in a SQL database, read and written as its mapping says. */
export class SqlBlog extends Reader implements Blog {
  readonly identity: BlogIdentity;
  readonly destination: string;
  readonly shortName: string;
  readonly holds: Declaration;
  readonly memo: Memo | undefined;
  readonly traits: BlogTraits;

  readonly media: MediaStore | undefined;
  isOutdated: boolean = false;
  private readonly parts: BlogParts;
  /** The mapping on the schema as it was last read. What deleting a post would take with it is judged by this. */
  private latestLayout: Layout;

  constructor(parts: BlogParts) {
    super(async () => {
      const { kind, query } = await parts.storage.forReading();
      return new Session(new Store(kind, query), parts.layout);
    });
    this.parts = parts;
    this.latestLayout = parts.layout;
    this.identity = parts.identity;
    this.destination = parts.destination;
    this.shortName = parts.shortName;
    this.holds = declarationOf(parts.layout, this.session, parts.assumptions);
    this.memo = parts.memo;
    this.traits = traitsOf(parts);
    this.media = parts.media;
  }

  async listPosts(query: PostQuery): Promise<PostPage> {
    return listPosts(await this.session(), query);
  }

  async listTags(): Promise<CountedTag[]> {
    return listTags(await this.session());
  }

  async rereadSchema(): Promise<void> {
    const { store } = await this.session();
    this.latestLayout = layoutOf(this.parts.layout.mapping, await this.parts.readSchema(store));
  }

  override async dependents(id: string): Promise<string[]> {
    return findDependents(await this.latestSession(), id);
  }

  async foreignText(id: string): Promise<string[]> {
    return findForeignText(await this.latestSession(), id);
  }

  urlOf(post: Parameters<Blog["urlOf"]>[0]): string | undefined {
    const { posts, mapping } = this.parts.layout;
    const field = fieldOf(posts, "slug");
    return urlOf(mapping, {
      ...post,
      slug: field && post.slug ? throughColumn(field, post.slug) : post.slug,
    });
  }

  async save(saves: readonly Save[], { signal, beforeCommit }: SaveOptions): Promise<SaveResult[]> {
    const deletes = saves.some((save) => save.kind === "undo" && !save.wanted);
    if (deletes) await this.rereadSchema();
    const layout = deletes ? this.latestLayout : this.parts.layout;
    const { rollsBack } = this.traits;
    const work = async (session: Session, standing: Standing): Promise<SaveResult[]> => {
      const results = await saveAll(session, saves, standing);
      if (rollsBack) await beforeCommit(results);
      return results;
    };
    return this.transaction(
      layout,
      (session) => readStanding(session, saves),
      work,
      rollsBack ? signal : undefined,
    );
  }

  /** Takes the writers' lock, and so waits until the database has finished or dropped their transaction. */
  lookUp(saves: readonly UnansweredSave[]): Promise<(StoredPost | undefined)[]> {
    const read = (session: Session): Promise<[StoredPost[], StoredPost[][]]> => {
      const reader = new Reader(async () => session);
      return Promise.all([
        reader.postsById(saves.flatMap(({ postId }) => postId ?? [])),
        reader.postsAt(saves),
      ]);
    };
    return this.transaction(this.parts.layout, read, async (_session, [found, holders]) => {
      const posts = byId(found);
      return saves.map(({ postId, title, wanted }, index) => {
        // Its slug was free when it was planned; a title alone is not enough.
        const isMade = (post: StoredPost): boolean =>
          post.slug === undefined ? wanted !== undefined && fits(post, wanted) : post.title === title;
        return postId === undefined ? holders[index]?.find(isMade) : posts.get(postId);
      });
    });
  }

  close(): Promise<void> {
    return this.parts.storage.close();
  }

  private async latestSession(): Promise<Session> {
    return new Session((await this.session()).store, this.latestLayout);
  }

  /** The lock, the check of the server and `read` share one round trip. */
  private async transaction<Found, Result>(
    layout: Layout,
    read: (session: Session) => Promise<Found>,
    work: (session: Session, found: Found) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    const { storage, isSameServer } = this.parts;
    const database = await storage.forWriting();
    const check = async (trx: Kysely<unknown>): Promise<void> => {
      if (await isSameServer(trx)) return;
      this.isOutdated = true;
      throw new RefusedError(
        `${this.destination} is now another server than when the plan was made. Try again.`,
      );
    };
    const opening = async (trx: Kysely<unknown>): Promise<() => Promise<Result>> => {
      const session = new Session(new Store(database.kind, trx), layout);
      const checked = check(trx);
      const [, found] = await Promise.all([checked, read(session).finally(() => checked)]);
      return () => work(session, found);
    };
    return database.readThenWrite("blog", opening, signal);
  }
}

function traitsOf({ layout, rollsBack }: BlogParts): BlogTraits {
  const { mapping, posts } = layout;
  const queues = posts.fields.some(({ rule }) => rule.scheduled !== undefined);
  return {
    cannotHide: whyNotHidable(layout),
    holdsFutureDates: Boolean(fieldOf(posts, "date") && (queues || mapping.holdsFutureDates)),
    zone: zoneOf(layout),
    allowsScripts: mapping.allowScripts ?? false,
    runsShortcodes: mapping.runsShortcodes ?? false,
    rollsBack,
    lateSaveMs: 0,
  };
}
