// Makes pulled drafts stand without their blog: its files are copied, and links between its posts name their drafts.
import { MEDIA } from "@draftwire/shared/drafts/file-kinds";
import { setKey } from "@draftwire/shared/drafts/header/edit/set-key";
import type { Objection } from "@draftwire/shared/drafts/links/media-file";
import { parseMarkdown, parser } from "@draftwire/shared/drafts/markdown/parser";
import { EditableText } from "@draftwire/shared/text/editable-text";
import { decodedIfValid, pathOfUrl } from "@draftwire/shared/text/urls";
import { decodeHTML } from "entities/decode";
import { attempt, compact, difference, mapAsync, uniq } from "es-toolkit";
import { placeOf } from "../../../blog/own-addresses.ts";
import { publicUrlOf, type StoredPost } from "../../../blog/post.ts";
import {
  addressesTypedIn,
  type Copies,
  type Copy,
  type DraftText,
  withCopies,
} from "../../../pulling/copies.ts";
import { parted } from "../../../pulling/header.ts";
import type { Remark } from "../../../remarks/remark.ts";
import type { Publisher } from "../../publisher.ts";
import { asOnBlog, draftText, isAsCopied, parsedAs } from "../as-on-blog.ts";
import { rewriting } from "../merge.ts";
import type { CopiedFile, PullPlan } from "../plan.ts";
import type { Downloads } from "./downloads.ts";
import { expansionsOf } from "./expansions.ts";
import { FileNames } from "./file-names.ts";

const POSTS_AT_ONCE = 4;
/** In rendered HTML: the address of a link or a file, also in a style. */
const SHOWN_ADDRESS = /<\w[^<>]*?(?:\s(?:href|src|poster|data)="|url\((?:&quot;|')?)([^"')#]+)/g;
const IMAGE_ADDRESS = /<img\s[^<>]*?(?<=\s)src="((?:https?:)?\/\/[^"]+)/g;

interface Copying {
  readonly publisher: Publisher;
  readonly downloads: Downloads;
  readonly names: FileNames;
  /** By the place of a post's address: the path of its draft. */
  readonly drafts: ReadonlyMap<string, string>;
}

/** A draft's text once it stands alone. */
interface Copied {
  readonly text: string;
  readonly pulled: Copies;
  readonly files: readonly CopiedFile[];
  readonly notices: readonly Remark[];
}

export function withCopiedFiles(
  publisher: Publisher,
  plans: readonly PullPlan[],
  downloads: Downloads,
): Promise<PullPlan[]> {
  const { folder } = publisher;
  const drafts = new Map(
    plans.flatMap(({ existing, path }) =>
      path ? placesOf(existing).map((place) => [place, path] as const) : [],
    ),
  );
  const copying = {
    publisher,
    downloads,
    drafts,
    names: new FileNames(folder.root(), folder.placeForNewDrafts()),
  };
  return mapAsync(plans, (plan) => planCopies(copying, plan), { concurrency: POSTS_AT_ONCE });
}

/** WordPress also leads to a post by its id. */
function placesOf({ url, id }: StoredPost): string[] {
  return url === undefined ? [] : [placeOf(url), `?p=${id}`, `?page_id=${id}`];
}

async function planCopies(copying: Copying, plan: PullPlan): Promise<PullPlan> {
  const { publisher } = copying;
  if (plan.effect === "create") {
    const { notices, ...copied } = await copy(
      copying,
      plan.existing,
      draftText(publisher, plan.place.path, plan.text),
      [],
    );
    return { ...plan, ...copied, notices: [...plan.notices, ...notices] };
  }
  const { draft, link } = plan;
  const pulled = plan.effect === "merge" ? plan.next.pulled : link?.pulled;
  // Any other draft is the writer's own, with files of its own.
  if (!draft || !link || !pulled || plan.blockers.length > 0) return plan;
  const present = plan.effect === "merge" ? parsedAs(publisher, draft.path, plan.text) : draft;
  const { text } = await asOnBlog(publisher, present, pulled);
  const earlier = (pulled.copies ?? []).filter((each) => isAsCopied(publisher, each));
  const copied = await copy(copying, plan.existing, draftText(publisher, draft.path, text), earlier);
  if (copied.text === present.text) return plan;
  const rewritten = await rewriting(publisher, { ...plan, draft, link }, copied.text, {
    ...pulled,
    ...copied.pulled,
  });
  return { ...rewritten, files: copied.files, notices: [...plan.notices, ...copied.notices] };
}

/** `earlier` are the copies that the draft has already. */
async function copy(
  copying: Copying,
  post: StoredPost,
  draft: DraftText,
  earlier: readonly Copy[],
): Promise<Copied> {
  const { publisher, downloads, names, drafts } = copying;
  const isOwn = (address: string): boolean => downloads.addresses.isOwn(urlOf(address));
  const expansions = await expansionsOf(publisher.blog, post, draft, isOwn);
  const typed = addressesTypedIn({ ...draft, text: withCopies(draft, { expansions }) });
  const copies = earlier.filter(({ address }) => typed.includes(address));
  const addresses = difference(
    typed.filter(isOwn),
    copies.map(({ address }) => address),
  );
  const fetched = await Promise.all(
    addresses.map(urlOf).map((url) => (MEDIA.test(pathOfUrl(url)) ? downloads.get(url) : undefined)),
  );

  const files: CopiedFile[] = [];
  const failures = new Map<string, Objection>();
  for (const [index, address] of addresses.entries()) {
    const [url, download] = [urlOf(address), fetched[index]];
    const linked = drafts.get(placeOf(url));
    if (linked) copies.push({ address, path: linked });
    else if (download && "objection" in download) failures.set(url, download);
    else if (download) {
      const file = { ...download, path: names.pathFor(url, download.version) };
      files.push(file);
      copies.push({ address, path: file.path, version: file.version });
    }
  }
  const pulled = { copies, expansions };
  const text = withAlias(publisher, post, withCopies(draft, pulled));
  return { text, pulled, files, notices: whatStays(copying, { ...draft, text }, failures) };
}

/** Without the escapes of markdown and HTML. */
function urlOf(typed: string): string {
  return parser().utils.unescapeAll(typed);
}

/** A draft that has aliases keeps them as they are. */
function withAlias(publisher: Publisher, post: StoredPost, original: string): string {
  const url = publicUrlOf(post);
  if (!url || "aliases" in parsedAs(publisher, "post.md", original).header) return original;
  const text = new EditableText(original);
  const [failure] = attempt(() =>
    setKey(text, "aliases", [decodedIfValid(url.replace(/^\w+:\/\/[^/]*/, "")) || "/"]),
  );
  return failure ? original : text.raw;
}

/** What the draft still needs this blog or another host for. */
function whatStays(
  { publisher, downloads }: Copying,
  { text, path, dialect }: DraftText,
  failures: ReadonlyMap<string, Objection>,
): Remark[] {
  const html = parseMarkdown(parted(text)[1], dialect).toHtml();
  const found = (pattern: RegExp): string[] =>
    Array.from(html.matchAll(pattern), ([, url = ""]) => decodeHTML(url));
  const { cover } = parsedAs(publisher, path, text);
  const isOwn = (url: string): boolean => downloads.addresses.isOwn(url);
  const own = uniq([...failures.keys(), ...found(SHOWN_ADDRESS).filter(isOwn)]).map((url) =>
    compact([url, failures.get(url)?.objection]).join(" "),
  );
  const images = [...found(IMAGE_ADDRESS), ...(cover && /^https?:/.test(cover) ? [cover] : [])];
  const hosts = uniq(images.filter((url) => !isOwn(url)).map((url) => url.split("/")[2] ?? url));
  const notices: Remark[] = [];
  if (own.length > 0) notices.push({ code: "staysWithBlog", addresses: own });
  if (hosts.length > 0) notices.push({ code: "imagesElsewhere", hosts });
  return notices;
}
