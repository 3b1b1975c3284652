import { DraftFolder } from "@draftwire/shared/drafts/folder/folder";
import type { Blog } from "./blog/blog.ts";
import { openBlog } from "./blogs/open.ts";
import { type Config, readConfig } from "./config/config.ts";
import { KnownBlogs } from "./ledger/known-blogs.ts";
import { Ledger } from "./ledger/ledger.ts";
import { LedgerStore } from "./ledger/store.ts";
import { recoverIfIdle } from "./publishing/apply/recover.ts";
import type { Publisher } from "./publishing/publisher.ts";
import { identifyBlog } from "./publishing/tracking/identify-blog.ts";
import type { Settings } from "./settings.ts";

export type OpenBlog = (config: Config) => Promise<Blog>;

/** A process's connections. Each opens on first use, and again after a failure or a change to `draftwire.json`. */
export class Connections {
  readonly folder: DraftFolder;
  readonly ledgerStore: LedgerStore;
  readonly known: KnownBlogs;
  private readonly settings: Settings;
  private readonly open: OpenBlog;
  /** A blog that was replaced stays open, since a review that is waiting may still write to it. */
  private readonly opened: Promise<Blog>[] = [];
  private current: { readonly key: string; readonly blog: Promise<Blog> } | undefined;

  constructor(settings: Settings, open?: OpenBlog) {
    this.settings = settings;
    this.folder = new DraftFolder(settings.folder, settings);
    this.ledgerStore = new LedgerStore(settings);
    this.known = new KnownBlogs(this.ledgerStore);
    this.open = open ?? ((config) => openBlog(config, settings, (key) => this.known.recall(key)));
  }

  async blog(): Promise<Blog> {
    return this.blogOf(await readConfig(this.settings));
  }

  /** With the ledger made to agree with the blog, in case a process failed between writing the two. */
  async publisher(): Promise<Publisher> {
    const config = await readConfig(this.settings);
    const { name, refresh } = config;
    const blog = await this.blogOf(config);
    const { id, remember } = await identifyBlog(this.ledgerStore, blog, config);
    const ledger = new Ledger(this.ledgerStore, id);
    return {
      folder: this.folder,
      blog,
      ledger,
      name,
      math: config.given.math ?? "mathml",
      destination: name === undefined ? blog.destination : `${name} (${blog.destination})`,
      shortName: name ?? blog.shortName,
      dataDirectory: this.settings.dataDirectory,
      configFile: config.file,
      refresh,
      unsettled: await recoverIfIdle({ blog, ledger, refresh }),
      remember,
    };
  }

  async close(): Promise<void> {
    const closing = this.opened.map(async (blog) => (await blog).close());
    await Promise.allSettled([...closing, this.ledgerStore.close()]);
  }

  private async blogOf(config: Config): Promise<Blog> {
    const key = JSON.stringify(config);
    if (this.current?.key !== key) {
      this.current = { key, blog: this.open(config) };
      this.opened.push(this.current.blog);
    }
    const { current } = this;
    const forget = (): void => {
      if (this.current === current) this.current = undefined;
    };
    const blog = await current.blog.catch((error: unknown) => {
      forget();
      throw error;
    });
    await blog.catchUp?.();
    if (!blog.isOutdated) return blog;
    forget();
    return this.blogOf(config);
  }
}
