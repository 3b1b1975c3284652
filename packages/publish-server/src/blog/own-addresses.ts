// Tells from an address whether it is the blog's own, and which of its posts it would be.
import { decodedIfValid } from "@draftwire/shared/text/urls";
import { compact, escapeRegExp } from "es-toolkit";
import { type Blog, typesOn } from "./blog.ts";
import { siteName } from "./site-address.ts";
import { originOf } from "./urls.ts";

/** A post whose address shows where each part stands. */
const SAMPLE = { slug: "draftwire-slug", id: "987654321", date: "2011-11-11T12:00:00.000Z" };

export interface NamedPost {
  readonly slug?: string | undefined;
  readonly id?: string | undefined;
}

export class OwnAddresses {
  private readonly origins: readonly string[];
  private readonly patterns: readonly RegExp[];

  constructor(blog: Blog) {
    const samples = typesOn(blog).flatMap((type) => blog.urlOf({ ...SAMPLE, type }) ?? []);
    this.origins = compact([...samples, blog.media?.urlOf?.("a.png")].map(originOf));
    this.patterns = samples.map(placeOf).map(patternLike);
  }

  /** Whether it is on the blog's host or that of its images, or starts at the site's root. */
  isOwn(url: string): boolean {
    if (!/^(?:https?:)?\//i.test(url) || !URL.canParse(url, NO_HOST)) return false;
    return [NO_HOST, ...this.origins].map(hostOf).includes(hostOf(url));
  }

  /** Undefined where the blog's host is not known. */
  absolute(url: string): string | undefined {
    return URL.canParse(url, this.origins[0]) ? new URL(url, this.origins[0]).href : undefined;
  }

  /** Undefined for an address on another site, or unlike those of posts and pages. */
  postNamedBy(url: string): NamedPost | undefined {
    if (!this.isOwn(url)) return undefined;
    return this.patterns.map((pattern) => pattern.exec(placeOf(url))?.groups).find(Boolean);
  }
}

const NO_HOST = "https://this.invalid";

function hostOf(url: string): string {
  return siteName(new URL(url, NO_HOST).origin);
}

/** Equal for two addresses of one page on a site: its path, and the query if that names a post. */
export function placeOf(url: string): string {
  const { pathname, search } = new URL(url, NO_HOST);
  const query = /^\?(?:p|page_id|id|slug|post)=[^&]*/.exec(search)?.[0] ?? "";
  return decodedIfValid(pathname).replace(/\/(?:index\.html)?$/, "") + query;
}

function patternLike(sample: string): RegExp {
  const source = escapeRegExp(sample)
    .replace(SAMPLE.id, "(?<id>[^/.]+)")
    .replace(SAMPLE.slug, "(?<slug>[^/.?]+)")
    .replace(/\b(?:2011|1[12])\b/g, "\\d+");
  return new RegExp(`^${source}$`);
}
