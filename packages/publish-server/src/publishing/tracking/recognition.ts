// Finds the posts of drafts that this ledger has no post for, as on a second machine.
import type { Draft } from "@draftwire/shared/drafts/draft";
import { groupBy, maxBy, minBy, once, uniqBy, zip } from "es-toolkit";
import { differingFields, fingerprint } from "../../blog/fingerprint.ts";
import { type Mark, sourceOf } from "../../blog/mark.ts";
import { fingerprintsIn } from "../../blog/marked-fields.ts";
import { ENTRY_TYPES, type StoredPost, typeOf } from "../../blog/post.ts";
import type { Link } from "../../ledger/records.ts";
import { isSamePost } from "../../ledger/same-post.ts";
import { chooseEntries } from "../projection/entries.ts";
import type { Publisher } from "../publisher.ts";
import { isVersionOf } from "./likeness.ts";
import { hadFact, isNewerThan, linkFromMark } from "./marked-links.ts";
import { factsOf, isFileGone } from "./matching.ts";

/** A post that is like a draft, with no proof that the draft made it. Only a person's yes lets the draft change it. */
export interface Lookalike {
  /** The ids of other posts that have this draft's mark too. */
  readonly twins: readonly string[];
}

export type Recognition = { readonly post: StoredPost } & (
  | { readonly link: Link; readonly lookalike?: undefined }
  | { readonly link: undefined; readonly lookalike: Lookalike }
);

/** The posts that one draft may have made. */
interface Candidates {
  readonly marked: readonly StoredPost[];
  readonly atSlug: readonly StoredPost[];
  readonly namesakes: readonly StoredPost[];
}

/** What else may have a claim to a post. */
interface Claims {
  readonly root: string;
  linkOf(post: StoredPost): Link | undefined;
  isMarkedByAnother(post: StoredPost): boolean;
}

/** No post goes to two drafts. `linkedIds` are posts that are known to be other drafts'. */
export async function recognise(
  publisher: Publisher,
  drafts: readonly Draft[],
  linkedIds: readonly string[],
): Promise<Map<Draft, Recognition>> {
  const found = new Map<Draft, Recognition>();
  if (drafts.length === 0) return found;
  const candidates = zip(drafts, await findCandidates(publisher, drafts, linkedIds));
  const claims = await claimsTo(
    publisher,
    candidates.flatMap(([, each]) => [...each.marked, ...each.atSlug, ...each.namesakes]),
  );
  const taken = new Set<string>();
  for (const rule of [byOwnMark, byLikeness]) {
    for (const [draft, posts] of candidates) {
      const recognition = found.has(draft) ? undefined : rule(draft, posts, claims);
      if (!recognition || taken.has(recognition.post.id)) continue;
      found.set(draft, recognition);
      taken.add(recognition.post.id);
    }
  }
  return found;
}

async function findCandidates(
  { blog }: Publisher,
  drafts: readonly Draft[],
  linkedIds: readonly string[],
): Promise<Candidates[]> {
  // The blog is not told the slug or the title of a private note.
  const open = drafts.filter(({ hold }) => !hold?.isPrivate);
  const entries = await chooseEntries(
    blog.holds,
    open.map(({ header, slug }) => ({ header, slug, existing: undefined })),
  );
  const addresses = zip(open, entries).map(([{ slug, title = "" }, { type, parent }]) => ({
    slug,
    title,
    type,
    parent,
  }));
  // A title alone says too little, unless its post has no slug yet, or a mark which shows that some draft made it.
  const titled = ENTRY_TYPES.map((type) => {
    const titles = addresses.filter((address) => address.type === type).map(({ title }) => title);
    return blog.postsMarked && titles.length > 0 ? blog.recentPostsTitled(titles, type) : [];
  });
  const [marked = [], holders, ...namesakes] = await Promise.all([
    blog.postsMarked?.(
      drafts.map(({ path }) => sourceOf(path)),
      linkedIds,
    ),
    blog.postsAt(addresses),
    ...titled,
  ]);
  // A site's search may miss a mark that the post at the slug has.
  const allMarked = uniqBy([...marked, ...holders.flat()], ({ id }) => id);
  const bySource = groupBy(allMarked, ({ mark }) => `/${mark?.source}`);
  const byTitle = groupBy(
    namesakes.flat().filter(({ mark, slug }) => mark || slug === undefined),
    (post) => `${typeOf(post)}/${post.extra.parent_page ?? ""}/${post.title}`,
  );
  const places = new Map(open.map((draft, index) => [draft, index]));
  return drafts.map((draft) => {
    const index = places.get(draft) ?? -1;
    const address = addresses[index];
    return {
      marked: bySource[`/${sourceOf(draft.path)}`] ?? [],
      atSlug: holders[index] ?? [],
      namesakes: (address && byTitle[`${address.type}/${address.parent}/${address.title}`]) ?? [],
    };
  });
}

async function claimsTo({ ledger, folder }: Publisher, posts: readonly StoredPost[]): Promise<Claims> {
  const links = await ledger.links.to(posts.map(({ id }) => id));
  const sources = once(() => new Set(folder.paths().map(sourceOf)));
  return {
    root: folder.root(),
    linkOf: (post) => (isSamePost(post, links.get(post.id)) ? links.get(post.id) : undefined),
    isMarkedByAnother: ({ mark }) => mark !== undefined && sources().has(mark.source),
  };
}

/** Whether the draft carries on the one that made the mark, and is no other text under the same file name. */
function continues(draft: Draft, mark: Mark, post: StoredPost): boolean {
  const { title, slug, textDigest } = factsOf(draft);
  const keepsSlug = draft.hasOwnSlug && hadFact(mark, "slug", slug);
  const keepsTitleOrText = hadFact(mark, "title", title) || hadFact(mark, "textDigest", textDigest);
  return keepsSlug || keepsTitleOrText || isVersionOf(post, draft);
}

function byOwnMark(draft: Draft, { marked }: Candidates, { root, linkOf }: Claims): Recognition | undefined {
  // This ledger may have followed the post to another file since the mark was made.
  const unclaimed = marked.filter((post) => {
    const link = linkOf(post);
    return link?.folder !== root || (post.mark && isNewerThan(post.mark, link));
  });
  // A copy of a post has the mark as it was then, so the next write to the post itself settles which is which.
  const mark = maxBy(unclaimed, (post) => post.mark?.writtenAt ?? 0)?.mark;
  if (!mark) return undefined;
  const latest = unclaimed.filter((post) => post.mark?.writtenAt === mark.writtenAt);
  const editsOf = (post: StoredPost): number =>
    differingFields(fingerprintsIn(mark, post).stored, fingerprint(post)).length;
  const post = minBy(latest, editsOf);
  if (!post) return undefined;

  const twins = latest.filter((each) => each !== post).map(({ id }) => id);
  if (twins.length > 0) return { post, link: undefined, lookalike: { twins } };
  if (continues(draft, mark, post)) return { post, link: linkFromMark(mark, post, draft, root) };
  const owner = linkOf(post);
  return owner && !isFileGone(owner) ? undefined : { post, link: undefined, lookalike: { twins } };
}

function byLikeness(
  draft: Draft,
  { atSlug, namesakes }: Candidates,
  claims: Claims,
): Recognition | undefined {
  const { root, linkOf, isMarkedByAnother } = claims;
  const unclaimed = uniqBy([...atSlug, ...namesakes], ({ id }) => id).filter((post) => {
    const link = linkOf(post);
    return !isMarkedByAnother(post) && (!link || (link.folder !== root && isFileGone(link)));
  });
  for (const post of unclaimed) {
    const { mark } = post;
    const link = linkOf(post);
    // Machines that share a ledger have their checkouts in different places.
    if (!mark && link?.path === draft.path && isVersionOf(post, draft)) return { post, link };
    const { title, textDigest } = factsOf(draft);
    const isRenamed = mark && hadFact(mark, "title", title) && hadFact(mark, "textDigest", textDigest);
    if (isRenamed && unclaimed.length === 1) return { post, link: linkFromMark(mark, post, draft, root) };
  }
  // A slug of its own is how a draft says that it is another post than its namesake.
  const post = unclaimed.find((each) =>
    atSlug.includes(each) ? isVersionOf(each, draft) : !draft.hasOwnSlug,
  );
  return post && { post, link: undefined, lookalike: { twins: [] } };
}
