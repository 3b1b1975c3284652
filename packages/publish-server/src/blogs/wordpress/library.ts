import path from "node:path";
import { difference, uniq } from "es-toolkit";
import * as z from "zod";
import { type MediaStore, type PutOptions, SHORT_HASH_LENGTH, shortHashOf } from "../../blog/media-store.ts";
import type { RecordedFields, StoredPost } from "../../blog/post.ts";
import { type Client, ifRefused } from "../site/client.ts";
import { attribute, descendants, isElement, parse } from "../site/html.ts";
import { byLists } from "../site/paging.ts";
import { uploadName } from "../site/upload-name.ts";
import { destroy, readPage } from "./api.ts";
import { featuredBy, mayBeUsed } from "./file-users.ts";
import { hasOthersWords } from "./file-words.ts";
import { protects } from "./posts.ts";
import { savedSince } from "./saved-since.ts";

/**
 * The name of a file of ours, with whatever WordPress adds to it. It has words and a short hash, which is the first
 * group, or is a whole hash, which is the second.
 */
const OWN_FILES = new RegExp(
  String.raw`/(?:[a-z\d-]+-([\da-f]{${SHORT_HASH_LENGTH}})|([\da-f]{24}))(?:-[\w-]*)?\.\w+`,
  "g",
);

/** The types that sites often refuse. No request is spent on asking about others. */
const DOUBTFUL_TYPE = /^image\/(svg\+xml|apng|avif|bmp|x-icon)$/;

const attachmentSchema = z.object({
  id: z.number(),
  date: z.string(),
  source_url: z.string(),
  alt_text: z.string().catch(""),
  status: z.string().catch(""),
  /** The post that it is attached to. */
  post: z.number().nullable().catch(null),
});
type Attachment = z.infer<typeof attachmentSchema>;
const _fields: string = Object.keys(attachmentSchema.shape).join();

/** A post or a page that may use a file. */
const userSchema = z.object({
  id: z.number(),
  password: z.string().catch(""),
  content: z.object({ raw: z.string() }),
  featured_media: z.number().optional(),
});

type User = z.infer<typeof userSchema>;

/** A change to whether the API lists a file. WordPress turns any status but `private` into `inherit`. */
type Listing = { readonly status: "private" } | { readonly status: "publish"; readonly post: number };

const UNLISTED: Listing = { status: "private" };

function listedWith(post: number): Listing {
  return { status: "publish", post };
}

/** Of the files of ours that an address or a body names. Each is its file's slug. */
function hashesIn(text: string): string[] {
  return Array.from(text.matchAll(OWN_FILES), ([, short, whole]) => short ?? whole ?? "");
}

function nameOf({ source_url }: Attachment): string {
  return hashesIn(source_url).at(-1) ?? "";
}

function uses(user: User, file: Attachment): boolean {
  return user.featured_media === file.id || user.content.raw.includes(nameOf(file));
}

export function isOwnFile(url: string): boolean {
  return hashesIn(url).length > 0;
}

function isOpen({ visibility, audience }: StoredPost): boolean {
  return visibility === "live" && audience.kind === "public";
}

/** By their hashes. */
function ownFilesOf({ html, cover }: StoredPost): string[] {
  return uniq(hashesIn(`${html} ${cover}`));
}

/** What to send so that a file is listed as widely as its post, and no more. Undefined where it is so already. */
function listingOf(file: Attachment, post: StoredPost, isDropped: boolean): Listing | undefined {
  const isPrivate = file.status === "private";
  const isAttached = file.post === Number(post.id);
  const followsAnother = file.post !== null && !isAttached;
  if (isDropped) return isPrivate || (followsAnother && isOpen(post)) ? undefined : UNLISTED;
  if (post.audience.kind !== "public") return isPrivate ? undefined : UNLISTED;
  // The API refuses visitors a cover that is attached to a hidden post.
  const isBorrowedCover = file.source_url === post.cover && file.post !== null;
  const needsAttaching = isPrivate || (!isAttached && (!isOpen(post) || isBorrowedCover));
  return needsAttaching ? listedWith(Number(post.id)) : undefined;
}

/** The media library. A file's slug there is the hash in its name, so it is found again without a ledger. */
export class Library implements MediaStore {
  readonly place: string = "the site's media library";
  private readonly client: Client;
  private readonly seesAllPosts: boolean;

  constructor(client: Client, seesAllPosts: boolean) {
    this.client = client;
    this.seesAllPosts = seesAllPosts;
  }

  /** WordPress ignores a filter for a type that it does not allow, so any file of another type gives that away. */
  async refusesType(type: string): Promise<boolean> {
    if (!DOUBTFUL_TYPE.test(type)) return false;
    const query = { mime_type: type, status: "inherit,private", per_page: 1, _fields: "mime_type" };
    const schema = z.object({ mime_type: z.string() });
    const page = await readPage(this.client, schema, "media", query).catch(ifRefused);
    return page?.items.some(({ mime_type }) => mime_type !== type) ?? false;
  }

  async find(name: string): Promise<string | undefined> {
    return (await this.holding(name))?.source_url;
  }

  async put(name: string, bytes: Uint8Array, type: string, options: PutOptions = {}): Promise<string> {
    const { file, title } = uploadName(name, options.ownName);
    const upload = {
      file: new File([Buffer.from(bytes)], file, { type }),
      // The API lists every other upload to anyone, with its address and description.
      fields: { slug: shortHashOf(name), title, ...(options.isUnlisted && { status: "private" }) },
    };
    return (await this.client.data(attachmentSchema, "media", { method: "POST", query: { _fields }, upload }))
      .source_url;
  }

  /** Once in the library, a file may be chosen for anything, in any of its sizes. It stays unless that is ruled out. */
  async remove(
    name: string,
    _knownUrl: string | undefined,
    posts: readonly RecordedFields[] = [],
  ): Promise<void> {
    if (!this.seesAllPosts) return;
    const file = await this.holding(name);
    if (!file || (await mayBeUsed(this.client, { ...file, name: nameOf(file) }))) return;
    if (await hasOthersWords(this.client, { id: file.id, name }, posts)) return;
    await destroy(this.client, `media/${file.id}`).catch(ifRefused);
  }

  /** The id of the file at this address, if the library has it. */
  async idOf(url: string): Promise<number | undefined> {
    const isIt = (file: Attachment): boolean => file.source_url === url;
    const own = (await this.named(hashesIn(url))).find(isIt);
    const query = { search: path.posix.basename(url), _fields };
    return (own ?? (await readPage(this.client, attachmentSchema, "media", query)).items.find(isIt))?.id;
  }

  /**
   * The files of ours that this body shows, by address. If the body `isPublic`, those without an alt text get its own,
   * unless they are a post's cover, whose alt text that would change.
   */
  async describe(html: string, isPublic: boolean): Promise<Map<string, Attachment>> {
    const alts = new Map<string, string>();
    for (const node of descendants(parse(html))) {
      const url = isElement(node) && node.tagName === "img" ? attribute(node, "src") : undefined;
      if (url && isElement(node) && !alts.get(url)) alts.set(url, attribute(node, "alt") ?? "");
    }
    const files = await this.named([...alts.keys()].flatMap(hashesIn));
    const bare = files.filter(({ source_url, alt_text }) => isPublic && !alt_text && alts.get(source_url));
    const featuring = await featuredBy(this.client, bare, this.seesAllPosts);
    for (const { id, source_url } of bare) {
      const alt = alts.get(source_url);
      if (featuring.some(({ featured_media }) => featured_media === id)) continue;
      const call = { method: "POST", query: { _fields }, json: { alt_text: alt, title: alt } } as const;
      await this.client.call(attachmentSchema, `media/${id}`, call).catch(ifRefused);
    }
    return new Map(files.map((file) => [file.source_url, file]));
  }

  /**
   * Has the API list a post's files of ours to those who may read the post, or another that uses them. An attached file
   * shows when its post does, also when a schedule runs out, but WordPress takes no notice of a password there.
   */
  async follow(post: StoredPost, former: StoredPost | undefined): Promise<void> {
    const used = ownFilesOf(post);
    // What was taken out must neither show with the post later, nor outlast its hiding.
    const dropped = former ? difference(ownFilesOf(former), used) : [];
    const files = await this.named([...used, ...dropped]);
    const ownListing = (file: Attachment): Listing | undefined =>
      listingOf(file, post, dropped.includes(nameOf(file)));

    const isTakenDown = former !== undefined && isOpen(former) && !isOpen(post);
    const aboutToHide = files.filter((file) => {
      const showsWithPost = isOpen(post) && used.includes(nameOf(file));
      return file.status !== "private" && !showsWithPost && (isTakenDown || ownListing(file));
    });
    const openUsers = (await this.publishedSince(aboutToHide)).filter(({ password }) => !protects(password));
    for (const file of files) {
      const openUser = aboutToHide.includes(file) && openUsers.find((user) => uses(user, file));
      const json = openUser ? listedWith(openUser.id) : ownListing(file);
      if (!json) continue;
      const call = { method: "POST", query: { _fields }, json } as const;
      await this.client.call(attachmentSchema, `media/${file.id}`, call).catch(ifRefused);
    }
  }

  /** WordPress detaches a deleted post's files and so lists them to anyone, though a hidden post may use them too. */
  release(deleted: StoredPost): Promise<void> {
    return this.follow({ ...deleted, html: "", cover: undefined, visibility: "draft" }, deleted);
  }

  /** The published posts and pages that were saved since the first of these files came. No other can use one. */
  private async publishedSince(files: readonly Attachment[]): Promise<User[]> {
    const query = { context: "edit", status: "publish", _fields: "id,password,content.raw,featured_media" };
    const read = (route: string): Promise<User[] | undefined> =>
      savedSince(this.client, userSchema, route, query, files).catch(ifRefused);
    return [...((await read("posts")) ?? []), ...((await read("pages")) ?? [])];
  }

  /** The file with this content-based name. One that is stored under the whole hash keeps its address. */
  private async holding(name: string): Promise<Attachment | undefined> {
    const whole = path.parse(name).name;
    const files = await this.named([whole, shortHashOf(name)]);
    return files.find((file) => nameOf(file) === whole) ?? files[0];
  }

  private named(slugs: readonly string[]): Promise<Attachment[]> {
    return byLists(
      slugs,
      async (list) =>
        (
          await readPage(this.client, attachmentSchema, "media", {
            slug: list.join(),
            status: "inherit,private",
            _fields,
          })
        ).items,
    );
  }
}
