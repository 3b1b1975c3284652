// publish-server on a blog whose writes are final and whose server chooses images' addresses.
// The posts live in the test's memory (memory-site.ts), so they outlast a kill of this process.
import { runProgram } from "@draftwire/shared/cli/run";
import { tagSlug } from "@draftwire/shared/drafts/slug";
import { UserError } from "@draftwire/shared/errors";
import { PLAIN_HTML } from "../../src/blog/body-format.ts";
import { visibilityOf } from "../../src/blog/post.ts";
import { findStaleSaves } from "../../src/blogs/stale-saves.ts";
import { createServer } from "../../src/server.ts";
import { SERVER_FLAGS, settingsOf } from "../../src/settings.ts";

function memoryBlog({ timeoutMs }) {
  const ask = async (method, input = {}) => {
    const query = new URLSearchParams({ input: JSON.stringify(input) });
    try {
      const response = await fetch(`${process.env.SITE}${method}?${query}`, {
        signal: AbortSignal.timeout(timeoutMs),
      });
      return (await response.json()).result;
    } catch (error) {
      throw new UserError(`The site gave no answer: ${error.message}.`);
    }
  };
  const urlOf = ({ slug }) => `/${slug}`;
  const stored = (post) => post && { ...post, visibility: visibilityOf(post, true), url: urlOf(post) };
  const posts = async (isWanted) => (await ask("posts")).filter(isWanted).map(stored);
  const fieldsOf = ({ content: { slug, title, html, status, date, tags }, existing }) => ({
    ...{ slug, title, html, status, categories: [], extra: {} },
    date: date?.toISOString() ?? existing?.date,
    tags: tags.map((name) => ({ name, slug: tagSlug(name) })).sort((a, b) => a.slug.localeCompare(b.slug)),
  });
  const wantedBy = (save) =>
    ({
      write: () => fieldsOf(save),
      hide: () => ({ ...save.existing, status: "draft" }),
      undo: () => save.wanted,
    })[save.kind]();

  const blog = {
    identity: { proofs: ["memory"], hints: [] },
    destination: "a blog in memory",
    body: PLAIN_HTML,
    traits: {
      holdsFutureDates: true,
      zone: "UTC",
      rollsBack: false,
      lateSaveMs: Number(process.env.LATE_MS ?? 0),
    },
    media: {
      place: "memory",
      find: (name) => ask("findImage", { name }),
      put: (name) => ask("putImage", { name }),
      remove: (name) => ask("removeImage", { name }),
    },
    urlOf,
    postsById: async (ids) => (ids.length > 0 ? posts(({ id }) => ids.includes(id)) : []),
    postsAt: (addresses) => Promise.all(addresses.map(({ slug }) => posts((post) => post.slug === slug))),
    recentPostsTitled: (titles) => posts(({ title }) => titles.includes(title)),
    dependents: async () => [],
    foreignText: async () => [],
    listTags: async () => [],
    listPosts: async ({ text = "" }) => {
      const found = await posts(({ html }) => html.includes(text));
      return { total: found.length, posts: found, hasMore: false };
    },
    project: async (writes) =>
      writes.map((write) => ({
        fields: fieldsOf(write),
        newTags: [],
        newCategories: [],
        notices: [],
        blockers: [],
      })),
    save: async ([save]) => {
      const reason = (await findStaleSaves(blog, [save])).get(save);
      if (reason) return [{ kind: "stale", reason }];
      const post = await ask("save", {
        id: save.existing?.id,
        operation: save.operation,
        fields: wantedBy(save),
      });
      return [{ kind: "saved", post: stored(post), notices: [] }];
    },
    lookUp: async (saves) => {
      const all = await posts(() => true);
      return saves.map(({ postId, operation }) =>
        all.find((post) => (postId ? post.id === postId : post.madeBy === operation)),
      );
    },
    close: async () => {},
  };
  return blog;
}

void runProgram({
  command: "memory-blog",
  manifest: { name: "memory-blog", version: "1.0.0", description: "" },
  operands: ["[folder]"],
  flags: SERVER_FLAGS,
  createServer: (line) => {
    const settings = settingsOf(line, false);
    return createServer(settings, async () => memoryBlog(settings));
  },
  diagnose: async () => [],
});
