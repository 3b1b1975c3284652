// Fetches the files that a blog serves, as a visitor would: with no key, and from no other host.
import { createWriteStream, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { versionOf } from "@draftwire/shared/drafts/folder/file";
import { MAX_MEDIA_BYTES, type Objection, readMediaFile } from "@draftwire/shared/drafts/links/media-file";
import { codeOf, messageOf } from "@draftwire/shared/errors";
import { pathOfUrl } from "@draftwire/shared/text/urls";
import { memoize, retry } from "es-toolkit";
import pLimit, { type LimitFunction } from "p-limit";
import type { Blog } from "../../../blog/blog.ts";
import { OwnAddresses } from "../../../blog/own-addresses.ts";

/** Gentle on shared hosting. */
const AT_ONCE = 4;
const RETRYING = { retries: 3, delay: 1000 };
const MOST_REDIRECTS = 5;
/** A video takes longer than an answer of the blog's API. */
const TIMEOUTS_FOR_A_FILE = 10;

/** A file that waits outside the drafts folder for the person's yes. */
export interface Download {
  readonly file: string;
  readonly version: string;
}

export class Downloads {
  readonly addresses: OwnAddresses;
  /** Each address is fetched once. */
  readonly get: (url: string) => Promise<Download | Objection>;
  private readonly blog: Blog;
  private readonly timeoutMs: number;
  private readonly folder: string = mkdtempSync(path.join(tmpdir(), "draftwire-"));
  private count: number = 0;

  constructor(blog: Blog, timeoutMs: number) {
    const limit: LimitFunction = pLimit(AT_ONCE);
    this.blog = blog;
    this.timeoutMs = timeoutMs;
    this.addresses = new OwnAddresses(blog);
    this.get = memoize((url: string) => limit(() => this.download(url)));
  }

  discard(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }

  private async download(url: string): Promise<Download | Objection> {
    const name = path.posix.basename(pathOfUrl(url));
    const { media } = this.blog;
    const stored = media?.urlOf?.(name) === url ? media.pathOf?.(name) : undefined;
    const file = stored ?? path.join(this.folder, `${this.count++}${path.extname(name)}`);
    const failure = stored
      ? undefined
      : await retry(() => this.fetchInto(file, url), RETRYING).catch(failureOf);
    if (failure) return failure;
    const read = await readMediaFile(file, true);
    return "objection" in read ? read : { file, version: versionOf(read.bytes) };
  }

  /** Throws where another try may go better. */
  private async fetchInto(file: string, address: string): Promise<Objection | undefined> {
    const signal = AbortSignal.timeout(this.timeoutMs * TIMEOUTS_FOR_A_FILE);
    let url = this.addresses.absolute(address);
    if (url === undefined) return { objection: "cannot be fetched, since the blog's address is not known" };
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const response: Response = await fetch(url, { signal, redirect: "manual" });
      if (response.ok && response.body) {
        await pipeline(response.body, upToLimit, createWriteStream(file));
        return undefined;
      }
      await response.body?.cancel();
      if (response.status === 429 || response.status >= 500)
        throw new Error(`answered with ${response.status}`);
      const location = response.headers.get("location");
      if (!location) return { objection: `is answered with ${response.status}` };
      url = new URL(location, url).href;
      if (!this.addresses.isOwn(url)) return { objection: "leads on to another host" };
    }
    return { objection: "is redirected without end" };
  }
}

/** What is past the limit is refused when the file is read. */
async function* upToLimit(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let size = 0;
  for await (const chunk of chunks) {
    yield chunk;
    size += chunk.length;
    if (size > MAX_MEDIA_BYTES) return;
  }
}

function failureOf(error: unknown): Objection {
  const cause = error instanceof Error ? error.cause : undefined;
  return { objection: `could not be fetched (${codeOf(cause) ?? messageOf(error)})` };
}
