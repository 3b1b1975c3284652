// The files that Draftwire adds to a site are named by their bytes, so a post's text says which of them it needs.
import { posix } from "node:path";
import { IMAGE } from "@draftwire/shared/drafts/file-kinds";
import { uniq } from "es-toolkit";
import type { Served } from "../generators/generator.ts";
import { servedFile } from "../site/places.ts";
import type { Site } from "../site/site.ts";

const MEDIA_NAME = /\b[\da-f]{24}\.[a-z\d]{3,4}\b/g;

const SHOWN_IMAGE = /!\[(?:[^\]\\]|\\.)*\]\([^)]*\)/g;

function mediaNamesIn(text: string): string[] {
  return uniq(text.match(MEDIA_NAME) ?? []);
}

/** The file's path in the site, and its address in a post. Undefined where the site has no place for it. */
export function placeOfMedia(
  { images, otherFiles }: Site,
  name: string,
): { path: string; url: string } | undefined {
  const served: Served | undefined = IMAGE.test(name) ? images : (otherFiles ?? images);
  return served && { path: posix.join(served.folder, name), url: `${served.url}/${name}` };
}

/** The files that a post needs. Where the site outputs only its own versions of an image, a link to one needs a copy. */
export function mediaFilesOf(site: Site, text: string): { name: string; path: string }[] {
  const { served, imageSource } = site.setup;
  const links = text.replace(SHOWN_IMAGE, "");
  return mediaNamesIn(text).flatMap((name) => {
    const place = placeOfMedia(site, name);
    if (!place) return [];
    const isLinked =
      imageSource &&
      [`](${place.url}`, `]: ${place.url}`, `href="${place.url}`].some((link) => links.includes(link));
    const address = site.setup.addsBase ? place.url : place.url.slice(site.base.length);
    const copy = isLinked ? servedFile(served, address, () => true) : undefined;
    return uniq([place.path, copy ?? place.path]).map((path) => ({ name, path }));
  });
}

/** How the header of the post at `path` names the cover with this address. */
export function spellCover(site: Site, path: string, cover: string): string {
  const place = ownPlace(site, cover);
  if (place?.url !== cover) return cover;
  if (site.coverStyle === "relative")
    return posix.relative(`/${posix.dirname(path)}`, `/${place.path}`).replace(/^(?!\.)/, "./");
  const isBased = site.generator.addsBaseToCover && cover.startsWith(`${site.base}/`);
  const rooted = isBased ? cover.slice(site.base.length) : cover;
  return site.coverStyle === "unrooted" ? rooted.replace(/^\//, "") : rooted;
}

/** The other way round. */
export function readCover(site: Site, path: string, typed: string): string {
  const url = ownPlace(site, typed)?.url;
  return url !== undefined && spellCover(site, path, url) === typed ? url : typed;
}

function ownPlace(site: Site, address: string): ReturnType<typeof placeOfMedia> {
  const [name] = mediaNamesIn(posix.basename(address));
  return name === undefined ? undefined : placeOfMedia(site, name);
}
