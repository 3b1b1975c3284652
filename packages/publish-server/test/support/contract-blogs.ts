// Every kind of blog behind one face: how to serve it, and what it really holds.

import { existsSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseMarkdown } from "@draftwire/shared/drafts/markdown/parser";
import { parseDraft } from "@draftwire/shared/drafts/parse";
import { builtServer, type ConnectOptions, connectCommand, type Session } from "@draftwire/testing/client";
import { createBlog, isMissing, KINDS } from "@draftwire/testing/databases";
import { Scratch, writeFiles } from "@draftwire/testing/files";
import { isGhostMissing, startGhost } from "@draftwire/testing/ghost";
import type { SiteServer } from "@draftwire/testing/sites";
import { isWordPressMissing, startWordPress } from "@draftwire/testing/wordpress";
import { once } from "es-toolkit";
import { onTestFinished } from "vitest";
import { bundleServer } from "../../../../scripts/bundle/server.ts";
import { startMemorySite } from "./memory-site.ts";
import { closeRepositories, GIT_ENV, git, TestRepository } from "./repositories.ts";
import { YES } from "./site.ts";
import { HUGO_SITE } from "./static-sites.ts";

/** `drops` takes out the words "Second paragraph.", `ignores` keeps the old text, and `widens` lifts any limit. */
export type Fault = "drops" | "ignores" | "widens";

export interface ContractBlog {
  /** Where a proxy can stand in front of it. Undefined for a file. */
  readonly url: string | undefined;
  launch(url: string | undefined): { script: string; args: string[]; env?: Record<string, string> };
  posts(): Promise<{ slug: string; title: string; html: string; isLive: boolean; tags: string[] }[]>;
  /** The addresses of the stored images. */
  images(): Promise<string[]>;
  /** As someone would in the blog's own editor. */
  retitle(title: string): Promise<void>;
  /** From now on the blog does this to each post that it saves, and still says yes. */
  misbehave(fault: Fault): Promise<void>;
  /** The header of a post that not everyone may read on this blog. */
  readonly limit: string;
  /** A real WordPress or Ghost, which is spoken to in HTTP and whose saves may be late. */
  readonly isSite?: boolean;
  /** It cannot delete an image. */
  readonly keepsImages?: boolean;
}

export const scratch = new Scratch();
const closers: (() => unknown)[] = [];
const here = (name: string) => fileURLToPath(new URL(name, import.meta.url));

const DROPPED = "Second paragraph.";
const ASSIGNMENTS = {
  drops: { body_html: `replace(new.body_html, '<p>${DROPPED}</p>', '')` },
  ignores: { body_html: "old.body_html" },
  widens: { status: "'published'" },
};

/** Has every update of `posts` make these assignments. */
async function addTrigger(database, assignments) {
  const list = (form) => Object.entries(assignments).map(([column, value]) => form(column, value));
  const start = "create trigger fault before update on posts for each row";
  if (database.kind === "mysql")
    return database.sql(`${start} set ${list((column, value) => `new.${column} = ${value}`)}`);
  if (database.kind === "sqlite")
    return database.sql(`create trigger fault after update on posts begin
      update posts set ${list((column, value) => `${column} = ${value}`)} where id = new.id; end`);
  await database.sql(`create function fault() returns trigger language plpgsql as $$ begin
    ${list((column, value) => `new.${column} := ${value};`).join(" ")} return new; end $$`);
  return database.sql(`${start} execute function fault()`);
}

async function sqlBlog(kind): Promise<ContractBlog> {
  const database = await createBlog(kind);
  const home = scratch.folder({
    "draftwire.json": '{ "url": "/{slug}", "media": { "folder": "media", "url": "/media" } }',
  });
  const media = path.join(home, "media");
  return {
    url: kind === "sqlite" ? undefined : database.url,
    launch: (url) => ({
      script: builtServer("publish"),
      args: ["--db", url ?? database.url, "--config", path.join(home, "draftwire.json")],
    }),
    posts: async () => {
      const tags = await database.sql(
        "select post_id, slug from post_tags join tags on tags.id = tag_id order by slug",
      );
      return (await database.sql("select * from posts order by id")).map(
        ({ id, slug, title, body_html, status }) => ({
          ...{ slug, title, html: body_html, isLive: status === "published" },
          tags: tags.filter(({ post_id }) => post_id === id).map((tag) => tag.slug),
        }),
      );
    },
    images: async () => (existsSync(media) ? readdirSync(media).map((name) => `/media/${name}`) : []),
    limit: "draft: true",
    misbehave: async (fault) => void (await addTrigger(database, ASSIGNMENTS[fault])),
    retitle: async (title) => void (await database.sql("update posts set title = ?", title)),
  };
}

const bundleMemoryBlog = once(async () => {
  const folder = scratch.folder();
  symlinkSync(here("../../node_modules"), path.join(folder, "node_modules"), "junction");
  await bundleServer(here("memory-blog.ts"), path.join(folder, "dist"));
  return path.join(folder, "dist", "main.js");
});

export async function memoryBlog(): Promise<ContractBlog> {
  const [script, site] = [await bundleMemoryBlog(), await startMemorySite()];
  closers.push(site.close);
  return {
    url: site.url,
    launch: (url) => ({ script, args: [], env: { SITE: url } }),
    posts: async () =>
      [...site.posts.values()].map(({ slug, title, html, status, tags }) => ({
        ...{ slug, title, html, isLive: status === "published" },
        tags: tags.map((tag) => tag.slug),
      })),
    images: async () => [...site.images.values()],
    limit: "visibility: members",
    misbehave: async (fault) => {
      const faults = {
        drops: ({ html }) => ({ html: html.replace(`<p>${DROPPED}</p>`, "") }),
        ignores: (_post, { html }) => ({ html }),
        widens: () => ({ audience: { kind: "public", tiers: [] } }),
      };
      site.faults.push(faults[fault]);
    },
    retitle: async (title) => {
      for (const post of site.posts.values()) post.title = title;
    },
  };
}

/** One server for a file's tests, which take turns and each find it empty. */
function siteBlogs<Server extends SiteServer>(
  start: () => Promise<Server>,
  particulars: (
    server: Server,
  ) => Pick<ContractBlog, "posts" | "retitle" | "keepsImages" | "misbehave" | "limit">,
): () => Promise<ContractBlog> {
  const shared = once(async () => {
    const server = await start();
    closers.push(server.stop);
    return server;
  });
  return async () => {
    const server = await shared();
    await server.empty();
    return {
      url: server.home,
      isSite: true,
      launch: (url) => ({
        script: builtServer("publish"),
        args: ["--site", url],
        env: { DRAFTWIRE_SITE_KEY: server.key },
      }),
      images: server.uploads,
      ...particulars(server),
    };
  };
}

/** Without what a site puts around a paragraph. */
const bare = (html) => `${html.replace(/<!--.*?-->| style="[^"]*"| class="wp-image-\d+"/g, "").trim()}\n`;

const wordpressBlog = siteBlogs(startWordPress, ({ database, api, root }) => ({
  limit: "password: sesame",
  misbehave: async (fault) => {
    const faults = {
      drops: `$post['post_content'] = str_replace('<p>${DROPPED}</p>', '', $post['post_content']);`,
      ignores: "$post['post_content'] = wp_slash(get_post($given['ID'])->post_content);",
      widens: "$post['post_password'] = '';",
    };
    const filter = `function ($post, $given) { if ($post['post_type'] === 'post') ${faults[fault]} return $post; }`;
    const plugins = path.join(root, "wp-content", "mu-plugins");
    writeFiles(plugins, { "fault.php": `<?php add_filter('wp_insert_post_data', ${filter}, 10, 2);` });
    onTestFinished(() => rmSync(plugins, { recursive: true }));
  },
  posts: async () => {
    const tags = await database.sql(`select object_id, slug from wp_term_relationships
      join wp_term_taxonomy using (term_taxonomy_id) join wp_terms using (term_id) where taxonomy = 'post_tag' order by slug`);
    return (await database.sql("select * from wp_posts where post_type = 'post' order by ID")).map((row) => ({
      ...{
        slug: row.post_name,
        title: row.post_title,
        html: bare(row.post_content),
        isLive: row.post_status === "publish",
      },
      tags: tags.filter(({ object_id }) => object_id === row.ID).map(({ slug }) => slug),
    }));
  },
  retitle: async (title) => {
    for (const { id } of await api("GET", "posts")) await api("POST", `posts/${id}`, { title });
  },
}));

const ghostBlog = siteBlogs(startGhost, ({ api, database }) => ({
  limit: "visibility: paid",
  misbehave: async (fault) => {
    const faults = {
      drops: {
        lexical: `replace(new.lexical, '${DROPPED}', '')`,
        html: `replace(new.html, '${DROPPED}', '')`,
      },
      ignores: { lexical: "old.lexical", html: "old.html" },
      widens: { visibility: "'public'" },
    };
    await addTrigger(database, faults[fault]);
    onTestFinished(() => database.sql("drop trigger fault"));
  },
  keepsImages: true,
  posts: async () =>
    (await api("GET", "posts/?formats=html")).posts.map(({ slug, title, html, status, tags }) => ({
      // An image whose upload got no answer is stored again, with a number.
      ...{ slug, title, html: bare(html).replace(/-\d+\.png/, ".png"), isLive: status === "published" },
      tags: tags.map((tag) => tag.slug),
    })),
  retitle: async (title) => {
    for (const { id, updated_at } of (await api("GET", "posts/")).posts)
      await api("PUT", `posts/${id}/`, { posts: [{ title, updated_at }] });
  },
}));

async function repositoryBlog(): Promise<ContractBlog> {
  const { "content/posts/old.md": _old, ...files } = HUGO_SITE.files;
  const repository = new TestRepository(files);
  const { clone, remote } = repository;
  const FILE = "content/posts/a.md";
  closers.push(closeRepositories);
  /** The post's file, which after hiding is only in the commit before. */
  const fileOf = () => {
    if (repository.files().includes(FILE)) return { text: repository.read(FILE), isLive: true };
    return repository.log()[0].startsWith("Hide")
      ? { text: repository.read(FILE, "main^"), isLive: false }
      : undefined;
  };
  return {
    url: undefined,
    limit: "draft: true",
    launch: () => ({ script: builtServer("publish"), args: ["--repository", clone], env: GIT_ENV }),
    posts: async () => {
      const file = fileOf();
      if (!file) return [];
      const {
        title = "",
        body,
        tags,
      } = parseDraft("a.md", file.text, { isVault: false, holdsOnlyDrafts: false });
      return [{ slug: "a", title, html: parseMarkdown(body).toHtml(), isLive: file.isLive, tags: [...tags] }];
    },
    images: async () => repository.files().flatMap((file) => /^static(\/.*)/.exec(file)?.[1] ?? []),
    retitle: async (title) =>
      repository.pushFromElsewhere({
        [FILE]: repository.read(FILE).replace(/^title:.*/m, `title: ${title}`),
      }),
    // A clean filter is what can change a file on its way into a commit.
    misbehave: async (fault) => {
      const old = `git --git-dir="${remote}" show main:${FILE} | sed '1,/^$/d'`;
      const filters = { drops: `sed '/${DROPPED}/d'`, ignores: `sed '/^$/q'; ${old}` };
      writeFiles(clone, { ".git/info/attributes": "*.md filter=fault\n" });
      git(clone, "config", "filter.fault.clean", filters[fault]);
    },
  };
}

/** One that `isSource` gets nothing that is hidden or limited, and a hidden post's images go with it. */
export const CONTRACT_BLOGS = [
  ...KINDS.map((kind) => ({ kind, isMissing: isMissing(kind), create: () => sqlBlog(kind) })),
  { kind: "memory", isMissing: false, create: memoryBlog },
  { kind: "repository", isMissing: false, isSource: true, create: repositoryBlog },
  { kind: "wordpress", isMissing: isWordPressMissing(), isShared: true, create: wordpressBlog },
  { kind: "ghost", isMissing: isGhostMissing(), isShared: true, create: ghostBlog },
];

/** The person says yes, unless `onForm` is given. `url` is a proxy's. */
export async function serveBlog(
  blog: ContractBlog,
  { folder, data }: { folder: string; data: string },
  options: ConnectOptions & { url?: string; args?: string[]; nodeArgs?: string[] } = {},
): Promise<Session> {
  const { script, args, env } = blog.launch(options.url ?? blog.url);
  const session = await connectCommand(
    process.execPath,
    [...(options.nodeArgs ?? []), script, folder, "--data", data, ...args, ...(options.args ?? [])],
    { onForm: options.onForm ?? (() => YES), env: { BROWSER: "none", ...env, ...options.env } },
  );
  closers.push(() => session.close());
  return session;
}

export async function closeContractBlogs(): Promise<void> {
  await Promise.all(closers.splice(0).map((close) => close()));
  scratch.remove();
}
