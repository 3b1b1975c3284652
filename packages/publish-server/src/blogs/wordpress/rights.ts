import { mapValues, uniq } from "es-toolkit";
import { isPending } from "../../blog/media-store.ts";
import type { EntryType, PostFields, StoredPost } from "../../blog/post.ts";
import type { Remark } from "../../remarks/remark.ts";
import type { Query } from "../site/client.ts";
import { descendants, escaped, isElement, parse } from "../site/html.ts";
import type { Author } from "../site/site.ts";

export type Rights = Readonly<Record<string, unknown>>;

const LIMITS = {
  publish_posts: "The key's user may not publish, only store drafts.",
  edit_pages: "The key's user may not read or write pages.",
  upload_files: "The key's user may not upload files.",
  manage_categories: "The key's user may not make categories.",
  edit_others_posts:
    "The key's user sees and changes only their own posts, so an undo deletes no file: another's post may use it.",
  unfiltered_html:
    "WordPress strips frames, formulas, SVG, check boxes and scripts from what the key's user writes.",
};

export const EVERY_RIGHT: Rights = {
  ...mapValues(LIMITS, () => true),
  publish_pages: true,
  edit_others_pages: true,
};

/** The posts or pages that the key may change. */
export function scopeOf(type: EntryType, rights: Rights, user: Author): Query {
  const seesAll = type === "page" ? rights.edit_others_pages : rights.edit_others_posts;
  return { status: "any", author: seesAll ? undefined : user.id };
}

/** By right: the link that a post has if the user holds it. */
const ACTION_LINKS = {
  publish_posts: "wp:action-publish",
  manage_categories: "wp:action-create-categories",
  edit_others_posts: "wp:action-assign-author",
  unfiltered_html: "wp:action-unfiltered-html",
};

/** The rights that a role lists, corrected by what the links of a post say that its user may really do. */
export function actualRights(listed: Rights, linksOfPost: readonly string[]): Rights {
  // There is no post yet, or a plugin has removed these links.
  if (!linksOfPost.some((link) => link.startsWith("wp:action-"))) return listed;
  const actions = Object.entries(ACTION_LINKS);
  const isSuperAdmin =
    actions.every(([, link]) => linksOfPost.includes(link)) && actions.some(([right]) => !listed[right]);
  if (isSuperAdmin) return { ...listed, ...EVERY_RIGHT };
  // A network, or DISALLOW_UNFILTERED_HTML, denies this one though the role lists it.
  return { ...listed, unfiltered_html: linksOfPost.includes(ACTION_LINKS.unfiltered_html) };
}

/** Up to WordPress 6.8 at least, the filter on a user's HTML turns the text `&#039;` into the character that it names. */
export function keepingNumericEntities(html: string): string {
  return html.replace(/&amp;#(?=\d+;|x[\da-f]+;)/gi, "&amp;&#035;");
}

export function asHtml(text: string): string {
  return keepingNumericEntities(escaped(text));
}

/** What WordPress keeps of the HTML of a user who lacks `unfiltered_html`. */
const KEPT_ELEMENTS = new Set(
  `a abbr acronym address area article aside audio b bdo big blockquote br button caption cite code col colgroup dd del
  details dfn div dl dt em fieldset figcaption figure font footer h1 h2 h3 h4 h5 h6 header hgroup hr i img ins kbd label
  legend li main map mark menu nav object ol p pre q rb rp rt rtc ruby s samp section small span strike strong sub summary
  sup table tbody td textarea tfoot th thead title tr track tt u ul var video`.split(/\s+/),
);

export function limitsOf(rights: Rights): string[] {
  return Object.entries(LIMITS).flatMap(([right, limit]) => (rights[right] ? [] : [limit]));
}

/** What the role of the key's user keeps from this write. */
export function checkRights(rights: Rights, fields: PostFields, existing: StoredPost | undefined): Remark[] {
  const { type, status, audience, categories, html = "", cover = "", extra } = fields;
  if (type === "page" && !rights.edit_pages) return [{ code: "roleForbids", limit: LIMITS.edit_pages }];
  const held: Rights = type === "page" ? { ...rights, publish_posts: rights.publish_pages } : rights;
  const needs = [
    ["publish_posts", status === "published" || audience.kind === "private"],
    ["upload_files", isPending(html + cover + (extra.share_image ?? ""))],
    ["manage_categories", categories.some(({ isNew }) => isNew)],
  ] as const;
  const remarks = needs
    .filter(([right, isNeeded]) => isNeeded && !held[right])
    .map(([right]): Remark => ({ code: "roleForbids", limit: LIMITS[right] }));
  const markup = rights.unfiltered_html || html === existing?.html ? [] : strippedFrom(html);
  return markup.length > 0 ? [...remarks, { code: "roleStrips", markup }] : remarks;
}

function strippedFrom(html: string): string[] {
  const names = [...descendants(parse(html))]
    .filter(isElement)
    .flatMap(({ tagName, namespaceURI, attrs }) => {
      if (!KEPT_ELEMENTS.has(tagName))
        return namespaceURI.endsWith("html") || /^(svg|math)$/.test(tagName) ? [`<${tagName}>`] : [];
      return attrs.flatMap(({ name, value }) => {
        if (name === "src" && value.startsWith("data:")) return ["data: addresses"];
        return /^(on|srcset$)/.test(name) ? [name] : [];
      });
    });
  return uniq(names);
}
