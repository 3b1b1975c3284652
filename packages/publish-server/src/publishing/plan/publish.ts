import type { Draft } from "@draftwire/shared/drafts/draft";
import { slugify } from "@draftwire/shared/drafts/slug";
import { UserError } from "@draftwire/shared/errors";
import { zip } from "es-toolkit";
import type { PostContent } from "../../blog/content.ts";
import { heldBy } from "../../blog/declaration.ts";
import { pathUnder } from "../../blog/paths.ts";
import { movesTo, type PostAddress, type PostStatus, type StoredPost, typeOf } from "../../blog/post.ts";
import { keepingFields } from "../../pulling/header.ts";
import { Failure } from "../../remarks/failure.ts";
import type { Article } from "../../render/article.ts";
import type { ArticleRenderer } from "../../render/renderer.ts";
import { chooseEntries } from "../projection/entries.ts";
import { project } from "../projection/project.ts";
import type { Publisher } from "../publisher.ts";
import { findPost } from "../tracking/find-posts.ts";
import { unknownTag } from "../tracking/tags.ts";
import { linkTo, type Tracked, track } from "../tracking/track.ts";
import { articleOf, isPulledDraft, rendererFor, storedArticle } from "./articles.ts";
import { asOnBlog } from "./as-on-blog.ts";
import { assess, type Evidence } from "./assess.ts";
import { blogEditsOf } from "./blog-edits.ts";
import { withDeadLinks } from "./dead-links.ts";
import { DraftUrls } from "./draft-urls.ts";
import { findNamesakes } from "./duplicate-posts.ts";
import { withHeaderImages } from "./header-images.ts";
import { heldToHistory } from "./history.ts";
import { findLimitedOrphans } from "./lost-limits.ts";
import { withNewAddress } from "./old-addresses.ts";
import { asOwnFiles } from "./own-files.ts";
import { placementOf } from "./placement.ts";
import type { PublishPlan } from "./plan.ts";
import { findFormerOptIn } from "./private-notes.ts";
import { findSlugConflicts, isAnotherDrafts, ownerOf } from "./slug-conflicts.ts";
import { checkMedia } from "./stored-media.ts";

export interface PublishOptions {
  readonly status?: PostStatus | undefined;
  /** Slugs of the blog's tags, added to the header's. */
  readonly tags?: readonly string[] | undefined;
  /** An existing post that the one draft is to take over. */
  readonly post?: string | undefined;
}

type Item = Pick<Evidence, "tracked" | "placement" | "entry" | "rival" | "addedTags" | "isPulled">;

/** Which plans need their draft rendered, where the post's own body would do to find out whether they change it. */
type Detail = "all" | "changed" | "none";

type Rendered = Item & { readonly article: Article };

/** One plan a draft, in order, for drafts that are published together. The posts of the `withdrawn` paths go offline with that. */
export async function planDrafts(
  publisher: Publisher,
  drafts: readonly Draft[],
  options: PublishOptions,
  withdrawn: readonly string[] = [],
): Promise<PublishPlan[]> {
  const { post, tags } = options;
  const found = await track(publisher, drafts);
  const tracked =
    post === undefined ? found : await Promise.all(found.map((each) => takeOver(publisher, each, post)));
  const items = withRivals(await itemsOf(publisher, tracked, options));
  const urls = new DraftUrls(publisher, tracked);
  for (const path of withdrawn) urls.withdraw(path);
  for (const {
    tracked: { draft, post },
    placement,
    entry: { type, parent },
  } of items) {
    const date = placement.date?.toISOString() ?? post?.date;
    urls.promise(draft.path, { type, parent, slug: placement.slug, status: placement.status, date }, post);
  }
  const plans = await planUntilLinksHold(publisher, urls, items, drafts.length > 1 ? "changed" : "all");
  if (tags && plans[0]) await checkAddedTags(publisher, plans[0], tags);
  return withDeadLinks(
    publisher.blog,
    plans.map((plan) => withNewAddress(publisher.blog, plan)),
  );
}

/** For each draft that has a post, what publishing it alone would do. These plans are only to be read. */
export async function planEachAlone(publisher: Publisher, all: readonly Tracked[]): Promise<PublishPlan[]> {
  const linked = all.filter(
    ({ link, post, isOwnFile, lookalike }) => post && (link || isOwnFile || lookalike),
  );
  const items = await itemsOf(publisher, linked, {});
  return planUntilLinksHold(publisher, new DraftUrls(publisher, all), items, "none");
}

/** Of the drafts that want one slug, the first gets it. */
function withRivals(items: readonly Item[]): Item[] {
  const firstAt = new Map<string, string>();
  return items.map((item) => {
    const { draft, post } = item.tracked;
    if (item.tracked.isOwnFile) return item;
    if (post?.slug !== undefined && !movesTo(post, wantedAddress(item))) return item;
    // The laxest blog takes all spellings of a slug for one.
    const key = pathUnder(item.entry.parent, slugify(item.placement.slug));
    const rival = firstAt.get(key);
    if (rival === undefined) firstAt.set(key, draft.path);
    return { ...item, rival };
  });
}

/** A draft may turn out to get another address, or none, and then the drafts that link to it are planned again. */
async function planUntilLinksHold(
  publisher: Publisher,
  urls: DraftUrls,
  items: readonly Item[],
  detail: Detail,
): Promise<PublishPlan[]> {
  const renderer = await rendererFor(
    publisher,
    urls,
    items.map(({ tracked }) => tracked.draft),
  );
  const plans = new Map<string, PublishPlan>();
  let round = items;
  while (round.length > 0) {
    const mayReuse = detail !== "all" && plans.size === 0;
    const again = new Set<string>();
    const planned = await planRendered(
      publisher,
      await renderAll(publisher, renderer, urls, round, mayReuse),
    );
    for (const plan of detail === "none" ? planned : await checkMedia(publisher, planned)) {
      plans.set(plan.draft.path, plan);
      if (detail === "changed" && !plan.isUnchanged && plan.article.isReused) again.add(plan.draft.path);
      for (const linker of urls.confirm(plan)) again.add(linker);
    }
    round = items.filter(({ tracked }) => again.has(tracked.draft.path));
  }
  return [...plans.values()];
}

/** Rendering shows which other drafts are linked to. Once those are looked up, the drafts that link to them are rendered anew. */
async function renderAll(
  publisher: Publisher,
  renderer: ArticleRenderer,
  urls: DraftUrls,
  items: readonly Item[],
  mayReuse: boolean,
): Promise<Rendered[]> {
  const render = async (item: Item): Promise<Rendered> => {
    const { blog } = publisher;
    const pulled = item.isPulled ? item.tracked.link?.pulled : undefined;
    const draft = await asOnBlog(publisher, item.tracked.draft, pulled);
    const tracked = { ...item.tracked, draft };
    const reused = mayReuse ? await storedArticle(renderer, tracked) : undefined;
    const article = reused ?? (await articleOf(renderer, tracked, blog.holds.body, item.isPulled));
    const holds = heldBy(item.entry.type, blog.holds);
    return { ...item, article: await withHeaderImages(renderer, holds, draft, article) };
  };
  const rendered: Rendered[] = [];
  for (const item of items) rendered.push(await render(item));
  const outdated = new Set(await urls.lookUpAsked());
  for (const [index, item] of items.entries())
    if (outdated.has(item.tracked.draft.path)) rendered[index] = await render(item);
  return rendered;
}

async function itemsOf(
  { blog }: Publisher,
  all: readonly Tracked[],
  { status, tags }: PublishOptions,
): Promise<Item[]> {
  const now = new Date();
  const placed = all.map((tracked) => ({
    tracked,
    placement: placementOf(tracked, status, blog.traits.zone, now),
    rival: undefined,
    isPulled: isPulledDraft(tracked, blog.traits.zone),
    addedTags: tags ?? (tracked.post && tracked.link?.addedTags) ?? [],
  }));
  const entries = await chooseEntries(
    blog.holds,
    placed.map(({ tracked: { draft, post }, placement: { slug } }) => ({
      header: draft.header,
      slug,
      existing: post,
    })),
  );
  return zip(placed, entries).map(([item, entry]) => ({ ...item, entry }));
}

function wantedAddress({ tracked, placement, entry: { type, parent } }: Item): PostAddress {
  return { slug: placement.slug, title: tracked.draft.title ?? "", type, parent };
}

async function planRendered(publisher: Publisher, items: readonly Rendered[]): Promise<PublishPlan[]> {
  const [orphans, conflicts, namesakes] = await Promise.all([
    findLimitedOrphans(
      publisher,
      items.map(({ tracked }) => tracked),
    ),
    findSlugConflicts(
      publisher,
      items.map((item) => ({ tracked: item.tracked, address: wantedAddress(item) })),
    ),
    findNamesakes(
      publisher,
      items.filter(({ tracked }) => !tracked.post),
    ),
  ]);
  const formerOptIn = await findFormerOptIn(
    publisher,
    items.map(({ tracked }) => tracked),
  );
  const drafted = items.map((item) => {
    const conflict = conflicts.get(item.tracked);
    const namesake = conflict ? undefined : namesakes.get(item.tracked);
    const duplicate = namesake?.hasSameText ? namesake : undefined;
    const content = contentOf(publisher, item, duplicate?.post);
    return {
      ...item,
      content,
      conflict: duplicate ?? conflict,
      namesake: duplicate ? undefined : namesake?.post,
    };
  });
  // Projected onto the post in its way, a draft shows whether it is that post's source after a lost ledger.
  const projections = await project(
    publisher.blog.holds,
    drafted.map(({ content, tracked, conflict }) => ({ content, existing: tracked.post ?? conflict?.post })),
  );
  const root = publisher.folder.root();
  const plans: PublishPlan[] = [];
  for (const [item, projection] of zip(drafted, projections)) {
    const blogEdits = await blogEditsOf(publisher, item.tracked, projection.fields);
    plans.push(assess(publisher, root, { ...item, projection, blogEdits, orphans, formerOptIn }));
  }
  return (await asOwnFiles(publisher, plans)).map((plan) => heldToHistory(publisher, plan));
}

/** `duplicate` is a post under another slug that has this very draft's title and text. */
function contentOf({ blog }: Publisher, item: Rendered, duplicate: StoredPost | undefined): PostContent {
  const { tracked, article, placement, entry, addedTags } = item;
  const { draft, post } = tracked;
  const content: PostContent = {
    title: draft.title ?? "",
    slug: (draft.hasOwnSlug ? undefined : duplicate?.slug) ?? placement.slug,
    markdown: article.markdown,
    html: article.html,
    isAsStored: article.isAsStored,
    excerpt: draft.hasOwnExcerpt || !blog.traits.makesExcerpts ? draft.excerpt : undefined,
    cover: article.cover,
    status: placement.status,
    date: placement.date,
    tags: [...draft.tags, ...addedTags],
    tagSlugs: addedTags,
    categories: draft.categories,
    lookedUp: { ...article.headerImages, parent_page: entry.parent },
    notFound: article.headerImageFaults,
    audiences: draft.audiences,
    header: draft.header,
    usedKeys: draft.usedKeys,
  };
  return post && item.isPulled ? keepingFields(content, draft, post, blog.traits.zone) : content;
}

async function takeOver(publisher: Publisher, tracked: Tracked, reference: string): Promise<Tracked> {
  const { draft, link } = tracked;
  const post = await findPost(publisher.blog, reference);
  if (tracked.post?.id === post.id) return tracked;
  if (tracked.post && link) throw new Failure({ code: "hasOwnPost", path: draft.path, id: tracked.post.id });
  const owner = ownerOf(post, await linkTo(publisher, post));
  if (isAnotherDrafts(owner, publisher.folder.root(), draft.path))
    throw new UserError(`Post ${post.id} is made from ${owner?.path}. Publish that draft to change it.`);
  return { draft, link: undefined, post, replaces: undefined };
}

async function checkAddedTags(
  { blog }: Publisher,
  { wanted }: PublishPlan,
  added: readonly string[],
): Promise<void> {
  const existing = wanted.tags.filter(({ isNew }) => !isNew);
  const unknown = added.find((typed) => !existing.some(({ slug }) => slug === typed));
  if (unknown === undefined) return;
  if (typeOf(wanted) === "page" && !blog.holds.pages?.terms.tags)
    throw new UserError("A page has no tags on this blog. Publish it without them.");
  throw unknownTag(unknown, await blog.listTags(), true);
}
