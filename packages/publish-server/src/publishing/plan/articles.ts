import { dialectsIn } from "@draftwire/shared/drafts/body/dialects";
import type { Draft } from "@draftwire/shared/drafts/draft";
import { withoutComments } from "@draftwire/shared/drafts/markdown/comments";
import { memoize } from "es-toolkit";
import type { BodyFormat } from "../../blog/body-format.ts";
import { BODY_FIELDS } from "../../blog/fields.ts";
import { addressesOfFile, pendingMediaUrl } from "../../blog/media-store.ts";
import { headerOf } from "../../pulling/header.ts";
import type { Article } from "../../render/article.ts";
import { ArticleRenderer } from "../../render/renderer.ts";
import { encoded } from "../../render/urls.ts";
import type { Publisher } from "../publisher.ts";
import { editedOnBlog, type Tracked } from "../tracking/track.ts";
import { preparedDraft } from "./block-fields.ts";
import type { DraftUrls } from "./draft-urls.ts";

/** `read` are drafts that need not be read again. */
export async function rendererFor(
  { folder, blog, ledger, math }: Publisher,
  urls: DraftUrls,
  read: readonly Draft[] = [],
): Promise<ArticleRenderer> {
  const { media, traits } = blog;
  const chosen = media && !media.urlOf ? await ledger.mediaUrls() : undefined;
  // Another machine may have stored the file, and then only the draft's post tells where.
  const chosenUrl = (name: string, from: string): string => {
    const recorded = chosen?.get(name);
    const inPost = addressesOfFile(name, urls.postOf(from));
    if (recorded && (inPost.length === 0 || inPost.includes(encoded(recorded)))) return recorded;
    return inPost[0] ?? pendingMediaUrl(name);
  };
  const { anchorIn } = blog.holds.body;
  const htmlOfDraft = memoize((path: string): string => {
    const draft = folder.read(path);
    return withoutComments(draft.body, dialectsIn(folder, traits)(draft)).revision.parsed.toHtml();
  });
  return new ArticleRenderer(
    folder,
    {
      ...traits,
      math,
      markdownWriter: blog.holds.markdownWriter,
      urlOfMedia: media && ((name, from) => media.urlOf?.(name) ?? chosenUrl(name, from)),
      urlOfDraft: (path, from) => urls.urlOf(path, from),
      anchorInDraft: anchorIn && ((path, id) => anchorIn(htmlOfDraft(path), id)),
      urlsOfTitle: (title, from) => urls.urlsOfTitle(title, from),
    },
    read,
  );
}

/** Whether the draft came from its post. On another machine, a header that is just as a pull writes it shows that. */
export function isPulledDraft({ draft, link, post, lookalike }: Tracked, zone: string): boolean {
  if (!post) return false;
  return lookalike ? draft.text.startsWith(headerOf(post, zone)) : link?.pulled !== undefined;
}

export async function articleOf(
  renderer: ArticleRenderer,
  { draft, link, post }: Tracked,
  format: BodyFormat,
  isPulled: boolean,
): Promise<Article> {
  const pulledFrom = isPulled ? post : undefined;
  const prepared = await preparedDraft(draft, renderer.dialectOf(draft), format, pulledFrom);
  // A pulled draft is rendered into its post's own markup.
  const rendered = async (text: Draft): Promise<Article> => {
    if (!pulledFrom) return renderer.render(text);
    const { pulledArticle } = await import("../../pulling/article.ts");
    return pulledArticle(renderer, text, {
      post: pulledFrom,
      format,
      rendersAnew: link?.pulled?.rendersAnew === true,
    });
  };
  if (!prepared) return rendered(draft);
  const article = await rendered(prepared.draft);
  // The paths were found at the offsets of the prepared text, which are not the file's.
  return { ...article, findings: [...prepared.findings, ...article.findings], typedPaths: undefined };
}

/**
 * The post's own body, if rendering the draft again would give just that. It spares a large folder most of
 * its rendering, but has no notices or images, so it serves only a plan that will not be written.
 */
export async function storedArticle(
  renderer: ArticleRenderer,
  { draft, link, post }: Tracked,
): Promise<Article | undefined> {
  if (!post || link?.basis === undefined || post.markdown === "" || post.html === "") return undefined;
  const isEdited = editedOnBlog(post, link).some((name) => [...BODY_FIELDS, "cover"].includes(name));
  if (isEdited || !(await renderer.isStillBasis(link.basis, draft))) return undefined;
  const { markdown = "", html = "" } = post;
  const cover = draft.cover && post.cover;
  return { markdown, html, cover, basis: link.basis, media: [], findings: [], isReused: true };
}
