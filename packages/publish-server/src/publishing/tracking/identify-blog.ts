import { digest } from "@draftwire/shared/text/digest";
import type { Blog } from "../../blog/blog.ts";
import type { Config } from "../../config/config.ts";
import { upgradeMark, upgradeRecords } from "../../ledger/former/upgrade.ts";
import { KnownBlogs } from "../../ledger/known-blogs.ts";
import { Links } from "../../ledger/links.ts";
import { isSamePost } from "../../ledger/same-post.ts";
import type { LedgerStore } from "../../ledger/store.ts";
import { Failure } from "../../remarks/failure.ts";

const NAME = "name ";

export interface IdentifiedBlog {
  /** The key of its records in the ledger. */
  readonly id: string;
  /** Writes down what the ledger lacks to recognise it. */
  remember(): Promise<void>;
}

/** Which of the ledger's blogs this is. Where it may be one or a copy of it, only its name decides. */
export async function identifyBlog(store: LedgerStore, blog: Blog, config: Config): Promise<IdentifiedBlog> {
  const { name } = config;
  const known = new KnownBlogs(store);
  const { proofs, hints } = blog.identity;
  const candidates = await known.withAny([...proofs, ...hints]);
  const proofsOf = (id: string): number =>
    proofs.filter((proof) => candidates.get(id)?.includes(proof)).length;
  const [best] = [...candidates.keys()].sort((a, b) => proofsOf(b) - proofsOf(a));
  const found =
    best !== undefined && proofsOf(best) > 0 ? best : await chooseByName(store, blog, name, candidates);
  const id = found ?? `blog-${digest(proofs[0], 8)}`;

  const had = candidates.get(id) ?? [];
  const upgraded = upgradeMark(config, blog);
  const marks = [...proofs, ...hints, upgraded, ...(name === undefined ? [] : [NAME + name])];
  let lacksMarks = marks.some((mark) => !had.includes(mark));
  const remember = async (): Promise<void> => {
    const { memo } = blog;
    if (lacksMarks || (memo && memo.value !== (await known.recall(memo.key))))
      await known.remember(id, marks, memo);
    lacksMarks = false;
  };
  const hasAdopted = !had.includes(upgraded) && (await upgradeRecords(store, config, blog, id));
  // Merely reading a new blog leaves no trace, and confirms no mapping.
  if (lacksMarks && (found !== undefined || hasAdopted)) await known.remember(id, marks, undefined);
  return { id, remember };
}

async function chooseByName(
  store: LedgerStore,
  blog: Blog,
  name: string | undefined,
  candidates: ReadonlyMap<string, readonly string[]>,
): Promise<string | undefined> {
  for (const [id, marks] of candidates) {
    const names = [
      ...marks.filter((mark) => mark.startsWith(NAME)).map((mark) => mark.slice(NAME.length)),
      id,
    ];
    if (name !== undefined && names.includes(name)) return id;
    if (name !== undefined || (await postsStillThere(store, blog, id)).size === 0) continue;
    throw new Failure({ code: "movedOrCopy", destination: blog.destination, name: names[0] ?? id });
  }
  return undefined;
}

/** The ids of the posts that are linked under `key` and that this blog has. */
async function postsStillThere(store: LedgerStore, blog: Blog, key: string): Promise<Set<string>> {
  const links = new Map((await new Links(store, key).all()).map((link) => [link.postId, link]));
  const posts = await blog.postsById([...links.keys()]);
  return new Set(posts.filter((post) => isSamePost(post, links.get(post.id))).map(({ id }) => id));
}
