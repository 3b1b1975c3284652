// Links to addresses on the blog where no post is.
import { decodeHTML } from "entities/decode";
import { compact, uniq } from "es-toolkit";
import type { Blog } from "../../blog/blog.ts";
import { type NamedPost, OwnAddresses, placeOf } from "../../blog/own-addresses.ts";
import { publicUrlOf, visibilityOf } from "../../blog/post.ts";
import { foreseenUrl, urlPartsOf } from "../../blog/urls.ts";
import type { PublishPlan } from "./plan.ts";

const LINK_ADDRESS = /<a\s(?:[^<>]*?\s)?href="([^"]+)"/g;

/** The plans, each with a notice of its own such links. The posts that they make count as there. */
export async function withDeadLinks(blog: Blog, plans: readonly PublishPlan[]): Promise<PublishPlan[]> {
  const links = new Map(plans.map((plan) => [plan, linksOf(plan)]));
  const named = postsNamedBy(blog, uniq([...links.values()].flat()));
  if (named.size === 0) return [...plans];
  const promised = new Set(plans.flatMap((plan) => placesOf(blog, promisedUrl(blog, plan))));
  const doubtful = new Map([...named].filter(([url]) => !promised.has(placeOf(url))));
  const live = await livePlaces(blog, [...doubtful.values()]);
  return plans.map((plan) => {
    const urls = links.get(plan)?.filter((url) => doubtful.has(url) && !live.has(placeOf(url))) ?? [];
    return urls.length > 0 ? { ...plan, notices: [...plan.notices, { code: "deadLinks", urls }] } : plan;
  });
}

function linksOf({ article }: PublishPlan): string[] {
  if (article.isReused) return [];
  return uniq(Array.from(article.html.matchAll(LINK_ADDRESS), ([, url = ""]) => decodeHTML(url)));
}

/** By address, for those that have the form of this blog's posts' and are no other page of its site. */
function postsNamedBy(blog: Blog, urls: readonly string[]): Map<string, NamedPost> {
  const posts = new Map<string, NamedPost>();
  if (urls.length === 0) return posts;
  const addresses = new OwnAddresses(blog);
  for (const url of urls) {
    const named = addresses.postNamedBy(url);
    const isOtherPage = named?.slug !== undefined && blog.holds.slugs?.isReserved?.(named.slug);
    if (named && !isOtherPage) posts.set(url, named);
  }
  return posts;
}

function promisedUrl(blog: Blog, { wanted, existing, blockers }: PublishPlan): string | undefined {
  const isLive = blockers.length === 0 && visibilityOf(wanted, true) === "live";
  return isLive ? foreseenUrl(blog, urlPartsOf(wanted), existing) : undefined;
}

async function livePlaces(blog: Blog, named: readonly NamedPost[]): Promise<Set<string>> {
  const slugs = uniq(compact(named.map(({ slug }) => slug)));
  const ids = uniq(compact(named.map(({ id }) => id)));
  const [holders, identified] = await Promise.all([
    slugs.length > 0 ? blog.postsAt(slugs.map((slug) => ({ slug, title: slug }))) : [],
    ids.length > 0 ? blog.postsById(ids) : [],
  ]);
  return new Set([...holders.flat(), ...identified].flatMap((post) => placesOf(blog, publicUrlOf(post))));
}

function placesOf(blog: Blog, url: string | undefined): string[] {
  return compact([url, url && blog.linkTo?.(url)]).map(placeOf);
}
