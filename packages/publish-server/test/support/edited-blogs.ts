// Each kind of blog, with a way to edit a post's body there as its editor would store it.
import type { ConnectOptions } from "@draftwire/testing/client";
import { createDatabase } from "@draftwire/testing/databases";
import { isGhostMissing, startGhost } from "@draftwire/testing/ghost";
import { isWordPressMissing, startWordPress } from "@draftwire/testing/wordpress";
import { toNodes } from "../../src/blogs/ghost/cards.ts";
import { documentOf, nodesOf, toHtml } from "../../src/blogs/ghost/lexical.ts";
import { toBlocks } from "../../src/blogs/wordpress/blocks.ts";
import { TestSite } from "./site.ts";

export interface Body {
  html?: string;
  markdown?: string;
}

export interface EditedBlog {
  /** A drafts folder for it, and a session in which the person says yes. */
  open(files, options?: ConnectOptions): Promise<{ site: TestSite; session }>;
  read(id: string): Promise<Body>;
  /** `fields` are more of Ghost's own. */
  write(id: string, body: Body, fields?: object): Promise<void>;
  stop(): Promise<void>;
}

async function sqlBlog(...bodies: string[]): Promise<EditedBlog> {
  const database = await createDatabase(
    "sqlite",
    `create table posts (id integer primary key, title text, slug text, cover text, ${bodies.map((name) => `${name} text`)})`,
  );
  const columns = Object.fromEntries(["title", "slug", "cover", ...bodies].map((name) => [name, name]));
  const media = { folder: "../media", url: "/media/" };
  const mapping = JSON.stringify({ version: 1, posts: { table: "posts", columns }, media });
  return {
    async open(files, options) {
      const site = new TestSite({ ...files }, database);
      site.write({ "draftwire.json": mapping.replace("../media", site.data) });
      return { site, session: await site.serve(options) };
    },
    read: async (id) => (await database.sql(`select ${bodies} from posts where id = ?`, id))[0],
    async write(id, body) {
      for (const [name, text] of Object.entries(body))
        await database.sql(`update posts set ${name} = ? where id = ?`, text, id);
    },
    stop: async () => {},
  };
}

function opener({ home, key }): EditedBlog["open"] {
  return async (files, options) => {
    const site = new TestSite(files);
    site.flags.push("--site", home);
    return {
      site,
      session: await site.serve({ ...options, env: { ...options?.env, DRAFTWIRE_SITE_KEY: key } }),
    };
  };
}

async function wordPress(): Promise<EditedBlog> {
  const server = await startWordPress();
  return {
    open: opener(server),
    async read(id) {
      const { content } = await server.api("GET", `posts/${id}?context=edit`);
      return { html: content.raw };
    },
    // An editor wraps a new paragraph in the comments of a block.
    write: (id, { html }) => server.api("POST", `posts/${id}`, { content: toBlocks(html) }),
    stop: server.stop,
  };
}

async function ghost(): Promise<EditedBlog> {
  const server = await startGhost();
  const post = async (id) => (await server.api("GET", `posts/${id}/?formats=lexical`)).posts[0];
  return {
    open: opener(server),
    read: async (id) => ({ html: toHtml(nodesOf((await post(id)).lexical)) }),
    async write(id, { html }, fields) {
      const { updated_at } = await post(id);
      await server.api("PUT", `posts/${id}/`, {
        posts: [{ lexical: documentOf(toNodes(html), undefined), updated_at, ...fields }],
      });
    },
    stop: server.stop,
  };
}

export const EDITED_BLOGS = [
  { name: "SQL with HTML", start: () => sqlBlog("html"), isMissing: false },
  { name: "SQL with markdown", start: () => sqlBlog("markdown"), isMissing: false },
  { name: "SQL with both", start: () => sqlBlog("markdown", "html"), isMissing: false },
  { name: "WordPress", start: wordPress, isMissing: isWordPressMissing(), isSite: true },
  { name: "Ghost", start: ghost, isMissing: isGhostMissing(), isSite: true },
];
