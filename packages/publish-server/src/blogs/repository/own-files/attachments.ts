// The files in the clone that one of the site's own posts shows or links to.
import { posix } from "node:path";
import { MARKDOWN, MEDIA } from "@draftwire/shared/drafts/file-kinds";
import { mentionsIn } from "@draftwire/shared/drafts/links/mentions";
import { isExternal } from "@draftwire/shared/drafts/links/resolver";
import type { Revision } from "@draftwire/shared/drafts/markdown/revision";
import { covers } from "@draftwire/shared/drafts/markdown/spans";
import { decodedIfValid, pathOfUrl } from "@draftwire/shared/text/urls";
import { compact, uniqBy } from "es-toolkit";
import { folderPath } from "../generators/reading.ts";
import { leavesOf } from "../posts/header-check.ts";
import { servedFile } from "../site/places.ts";
import type { PostText } from "../site/post-text.ts";
import type { Site } from "../site/site.ts";

export interface Attachment {
  /** From the site's folder. */
  readonly path: string;
  /** In the post's text. */
  readonly offset: number;
}

/** A path in a template tag's arguments, or right after the tag that gives the site's base. */
const IN_TEMPLATE = /(?<=\{[{%][^{}]{0,500}["'])[^"'{}\n]+(?=["'])|(?<=\}\})\/[^\s"')]+/g;

const HAS_EXTENSION = /\.\w{1,8}$/;

/** `body` is the post's, parsed. `exists` says whether the working tree has a file. */
export function attachmentsOf(
  post: PostText,
  body: Revision,
  site: Site,
  exists: (path: string) => boolean,
): Attachment[] {
  const linked = mentionsIn(body).flatMap(({ references, start }) =>
    references.filter(({ kind }) => kind === "link").map(({ target }) => ({ target, start })),
  );
  const inTemplates = Array.from(body.markdown.matchAll(IN_TEMPLATE), ({ 0: target, index }) => ({
    target,
    start: index,
  })).filter(({ start }) => !covers(body.survey.verbatim(), start));
  // A theme may show the image under any key.
  const inHeader = leavesOf(post.values)
    .map(({ value }) => String(value))
    .filter((value) => MEDIA.test(value));
  const named = [
    ...inHeader.map((target) => ({ target, offset: 0 })),
    ...[...linked, ...inTemplates].map(({ target, start }) => ({ target, offset: post.bodyStart + start })),
  ];
  const found = named.flatMap(({ target, offset }) => {
    const path = fileAt(decodedIfValid(pathOfUrl(target)), post, site, exists);
    return path === undefined || isExternal(target) ? [] : { path, offset };
  });
  return uniqBy(found, ({ path }) => path);
}

function fileAt(
  address: string,
  post: PostText,
  { setup, base }: Site,
  exists: (path: string) => boolean,
): string | undefined {
  if (!HAS_EXTENSION.test(address) || MARKDOWN.test(address)) return undefined;
  const beside = posix.join(post.path, "..", address);
  if (!address.startsWith("/") && !beside.startsWith("../") && exists(beside)) return beside;
  const path = `/${folderPath(address.startsWith(`${base}/`) ? address.slice(base.length) : address)}`;
  return servedFile(compact([setup.imageSource, ...setup.served]), path, exists);
}
