// The smallest whole blog: posts as JSON behind a few calls, each of which is final. The contract suite runs on it.
import { tagSlug } from "@draftwire/shared/drafts/slug";
import type { Blog } from "../src/blog/blog.ts";
import { PLAIN_HTML } from "../src/blog/body-format.ts";
import type { Declaration } from "../src/blog/declaration.ts";
import { type Mark, writeIdOf } from "../src/blog/mark.ts";
import type { MediaStore } from "../src/blog/media-store.ts";
import { type PostFields, type StoredPost, visibilityOf } from "../src/blog/post.ts";
import { type Save, type SaveResult, wantedBy } from "../src/blog/save.ts";
import { TermList } from "../src/blog/vocabulary.ts";
import { findStaleSaves } from "../src/blogs/stale-saves.ts";

/** A post as the site keeps it. The site gives it a `uuid`, since it may use an id again. */
type JsonPost = PostFields & { readonly id: string; readonly uuid: string; readonly mark: Mark | undefined };

export interface JsonSite {
  posts(): Promise<JsonPost[]>;
  /** Without an id it makes a post, and without fields it removes one. */
  save(request: {
    id: string | undefined;
    mark: Mark | undefined;
    fields: PostFields | undefined;
  }): Promise<JsonPost | undefined>;
  readonly media: MediaStore;
}

/** From this, the core decides what a draft becomes, and names what has no place here. */
function declarationOf(site: JsonSite): Declaration {
  return {
    name: "The JSON blog",
    fields: { title: { maxLength: 100 }, html: {}, canonical: {} },
    body: PLAIN_HTML,
    slugs: { spell: (slug) => slug },
    dates: { stored: (date) => date.toISOString(), whileHidden: "optional" },
    terms: {
      tags: {
        index: async () =>
          new TermList(tagSlug, async () => (await site.posts()).flatMap(({ tags }) => tags)),
        meaningOf: tagSlug,
        spell: (name) => ({ name, slug: tagSlug(name) }),
      },
    },
    audiences: { kinds: ["members"] },
    clearsMissing: false,
  };
}

/** `lateSaveMs` is how long a save that got no answer may still arrive. */
export function jsonBlog(site: JsonSite, lateSaveMs: number): Blog {
  const postsWhere = async (isWanted: (post: JsonPost) => boolean): Promise<StoredPost[]> =>
    (await site.posts()).filter(isWanted).map(decoded);

  const saveOne = async (save: Save): Promise<SaveResult> => {
    const cause = (await findStaleSaves(blog, [save])).get(save);
    if (cause) return { kind: "stale", cause };
    const post = await site.save({
      id: save.existing?.id,
      mark: save.mark,
      fields: wantedBy(save),
    });
    return { kind: "saved", post: post && decoded(post), receipt: undefined, notices: [] };
  };

  const blog: Blog = {
    identity: { proofs: ["json"], hints: [] },
    destination: "a blog of JSON",
    shortName: "the JSON blog",
    traits: {
      holdsFutureDates: true,
      zone: "UTC",
      allowsScripts: false,
      runsShortcodes: false,
      rollsBack: false,
      lateSaveMs,
    },
    holds: declarationOf(site),
    media: site.media,
    memo: undefined,
    isOutdated: false,
    urlOf: ({ slug }) => `/${slug}`,
    postsById: async (ids) => (ids.length > 0 ? postsWhere(({ id }) => ids.includes(id)) : []),
    postsAt: (addresses) =>
      Promise.all(addresses.map(({ slug }) => postsWhere((post) => post.slug === slug))),
    postsMarked: () => postsWhere(({ mark }) => mark !== undefined),
    recentPostsTitled: (titles) => postsWhere(({ title }) => titles.includes(title)),
    dependents: async () => [],
    foreignText: async () => [],
    listTags: async () => [],
    listPosts: async ({ text = "" }) => {
      const found = await postsWhere(({ html = "" }) => html.includes(text));
      return {
        total: found.length,
        posts: found.map((post) => ({ ...post, position: post.id })),
        hasMore: false,
      };
    },
    save: (saves) => Promise.all(saves.map(saveOne)),
    lookUp: async (saves) => {
      const all = await site.posts();
      return saves.map(({ postId, operation }) => {
        const post = all.find(({ id, mark }) =>
          postId ? id === postId : mark && writeIdOf(mark) === operation,
        );
        return post && decoded(post);
      });
    },
    close: async () => {},
  };
  return blog;
}

function decoded(post: JsonPost): StoredPost {
  const tags = post.tags.map(({ slug, name }) => ({ slug, name }));
  return {
    ...post,
    tags,
    visibility: visibilityOf(post, true),
    url: `/${post.slug}`,
    creationStamp: post.uuid,
  };
}
