// One blog of each kind, and any number of machines that publish to it, each with its own checkout and data directory.
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { builtServer } from "@draftwire/testing/client";
import { Scratch, writeFiles } from "@draftwire/testing/files";
import { isGhostMissing, startGhost } from "@draftwire/testing/ghost";
import { isWordPressMissing, startWordPress } from "@draftwire/testing/wordpress";
import { GIT_ENV, TestRepository } from "./repositories.ts";
import { runSqlite } from "./site.ts";
import { HUGO_SITE } from "./static-sites.ts";

export const machineFolders = new Scratch();

export interface SharedBlog {
  /** For a new machine. */
  flags(): string[];
  readonly env?: Record<string, string>;
  /** The body of each post, as stored. */
  bodies(): Promise<string[]>;
  /** As an editor would. */
  edit(slug: string, from: string, to: string): Promise<void>;
  duplicate?(slug: string): Promise<void>;
}

export function machine(blog: SharedBlog, files: Record<string, string | Uint8Array>, more: string[] = []) {
  const folder = machineFolders.folder(files);
  const flags = [...blog.flags(), "--data", machineFolders.folder(), ...more];
  const env = { ...process.env, ...GIT_ENV, ...blog.env };
  const run = (command: string, ...args: string[]) =>
    new Promise<{ code: number; output: string }>((resolve) => {
      const line = [builtServer("publish"), command, folder, ...args, ...flags];
      execFile(process.execPath, line, { env }, (error, stdout, stderr) =>
        resolve({ code: error ? Number(error.code) : 0, output: stdout + stderr }),
      );
    });
  return {
    folder,
    flags,
    run,
    publish: (...args: string[]) => run("publish", ...(args.length > 0 ? args : ["a.md"]), "--yes"),
    status: async () => (await run("status")).output,
    write: (changed: Record<string, string>) => writeFiles(folder, changed),
    read: (name: string) => readFileSync(path.join(folder, name), "utf8"),
    names: () => readdirSync(folder).sort(),
  };
}

async function wordPress() {
  const server = await startWordPress("current");
  const posts = (query = "") => server.api("GET", `posts?context=edit&status=any&per_page=100${query}`);
  const blog = (key = server.key): SharedBlog => ({
    flags: () => ["--site", server.home],
    env: { DRAFTWIRE_SITE_KEY: key },
    bodies: async () => (await posts()).map(({ content }) => content.raw),
    async edit(slug, from, to) {
      const [{ id, content }] = await posts(`&slug=${slug}`);
      await server.api("POST", `posts/${id}`, { content: content.raw.replace(from, to) });
    },
    async duplicate(slug) {
      const [{ title, content }] = await posts(`&slug=${slug}`);
      await server.api("POST", "posts", { title: `${title.raw} (Copy)`, content: content.raw });
    },
  });
  return { server, stop: () => server.stop(), fresh: (key?: string) => server.empty().then(() => blog(key)) };
}

async function ghost() {
  const server = await startGhost();
  const posts = async (filter = "status:[draft,published,scheduled]") =>
    (await server.api("GET", `posts/?limit=100&order=id%20asc&filter=${filter}`)).posts;
  const blog: SharedBlog = {
    flags: () => ["--site", server.home],
    env: { DRAFTWIRE_SITE_KEY: server.key },
    bodies: async () => (await posts()).map(({ lexical }) => lexical),
    async edit(slug, from, to) {
      const [{ id, lexical, updated_at }] = await posts(`slug:'${slug}'`);
      await server.api("PUT", `posts/${id}/`, {
        posts: [{ updated_at, lexical: lexical.replace(from, to) }],
      });
    },
    async duplicate(slug) {
      await server.api("POST", `posts/${(await posts(`slug:'${slug}'`))[0].id}/copy/`);
    },
  };
  return { server, stop: () => server.stop(), fresh: () => server.empty().then(() => blog) };
}

async function repository(): Promise<SharedBlog> {
  const site = new TestRepository(HUGO_SITE.files);
  const fileOf = (slug: string) => `content/posts/${slug}.md`;
  return {
    flags: () => ["--repository", site.checkout()],
    bodies: async () =>
      site.files().flatMap((file) => (/^content\/posts\/(?!old)/.test(file) ? site.read(file) : [])),
    edit: async (slug, from, to) =>
      site.pushFromElsewhere({ [fileOf(slug)]: `${site.read(fileOf(slug)).replace(from, to)}\n` }),
    duplicate: async (slug) => site.pushFromElsewhere({ [fileOf("copy")]: `${site.read(fileOf(slug))}\n` }),
  };
}

export async function database(): Promise<SharedBlog> {
  const folder = machineFolders.folder({
    "draftwire.json": JSON.stringify({
      version: 1,
      database: "blog.db",
      url: "https://example.com/{slug}",
      media: { folder: "media", url: "/media" },
      posts: { table: "posts", columns: { status: { holds: "status", published: "live", draft: "draft" } } },
    }),
    "media/.keep": "",
  });
  const sql = (statement: string, ...values: unknown[]) =>
    runSqlite(path.join(folder, "blog.db"), statement, ...values);
  sql(
    "create table posts (id integer primary key, slug text unique, title text, html text, cover text, status text, tags text)",
  );
  return {
    flags: () => ["--config", path.join(folder, "draftwire.json")],
    bodies: async () => sql("select html from posts").map(({ html }) => String(html)),
    edit: async (slug, from, to) =>
      void sql("update posts set html = replace(html, ?, ?) where slug = ?", from, to, slug),
  };
}

const withoutServer = (fresh: () => Promise<SharedBlog>) => async () => ({ stop: () => {}, fresh });

export const MARKED_BLOGS = [
  { name: "WordPress", isMissing: isWordPressMissing(), start: wordPress },
  { name: "Ghost", isMissing: isGhostMissing(), start: ghost },
  { name: "a repository", isMissing: false, start: withoutServer(repository) },
];
