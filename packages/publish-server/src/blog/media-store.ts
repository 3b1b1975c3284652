import type { PostFields, RecordedFields } from "./post.ts";

const PENDING = "/draftwire-pending/";

/** Until the server has chosen an image's address, this stands in its place. */
export function pendingMediaUrl(name: string): string {
  return PENDING + name;
}

/** Whether this address or body stands for a file that is still to be stored. */
export function isPending(text: string): boolean {
  return text.includes(PENDING);
}

/** Long enough that nobody can guess a file's address from its words. */
export const SHORT_HASH_LENGTH = 12;

/** The start of a file's content-based name. A server that chooses the address keeps that in it. */
export function shortHashOf(name: string): string {
  return name.slice(0, SHORT_HASH_LENGTH);
}

const ADDRESS = /https?:\/\/[^\s"'<>#\\]+/g;
/** How sites name the smaller copies that they make of an image. */
const RESIZED = /-\d+x\d+\.\w+$|\/size\/w\d+/;

/** Those at which this post has the file with this content-based name. */
export function addressesOfFile(name: string, post: PostFields | undefined): string[] {
  const texts = post ? [post.html ?? "", post.cover ?? "", ...Object.values(post.extra)] : [];
  const hash = shortHashOf(name);
  return texts
    .flatMap((text) => (text.includes(hash) && text.match(ADDRESS)) || [])
    .filter((address) => address.includes(hash) && !RESIZED.test(address));
}

/** In pixels, as a browser shows the image. */
export interface ImageSize {
  readonly width: number;
  readonly height: number;
}

export interface PutOptions {
  /** A store that lists its files to visitors must not list this one. */
  readonly isUnlisted?: boolean;
  /** What the writer calls the file, without its folder. A store that chooses the address may make it of this. */
  readonly ownName?: string;
}

/** Where a blog's images are. A file's name is made from its bytes, so one name is always the same file. */
export interface MediaStore {
  /** For people: a folder, a bucket. Holds no secret. */
  readonly place: string;
  /** Absent where the server chooses the address, which is then known only after `put`. */
  urlOf?(name: string): string;
  /** The file's address if it is there. `knownUrl` is what `put` gave for it before. */
  find(name: string, knownUrl: string | undefined): Promise<string | undefined>;
  /** The file appears whole or not at all. Gives its address. */
  put(name: string, bytes: Uint8Array, type: string, options?: PutOptions): Promise<string>;
  /** True only where it is known that `put` would refuse a file of this type. */
  refusesType?(type: string): Promise<boolean>;
  /** Throws if readers are known not to get this stored file. */
  checkServed?(name: string): Promise<void>;
  /**
   * Does nothing if the file is not there, may be in use beyond the blog's posts, or has a caption or the like that is
   * not from `posts`, which it was stored for. Absent where files cannot be removed.
   */
  remove?(name: string, knownUrl: string | undefined, posts?: readonly RecordedFields[]): Promise<void>;
  /** Throws what would keep `put` from working, as far as that shows without writing. */
  check?(): Promise<void>;
  /** The stored file's path, where it is on this machine. */
  pathOf?(name: string): string;
}
