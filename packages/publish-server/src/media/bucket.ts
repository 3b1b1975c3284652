import { createHash } from "node:crypto";
import { codeOf, UserError } from "@draftwire/shared/errors";
import { AwsClient } from "aws4fetch";
import type { MediaStore } from "../blog/media-store.ts";
import { Failure } from "../remarks/failure.ts";
import { transferMs } from "./transfer.ts";

const KEYS = "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY";
/** Matched against the status, a space and S3's code. */
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/Signature|AccessKey|Token|^401/, `Check ${KEYS}, and AWS_REGION.`],
  [/Region|AuthorizationHeader|^30/, "Check AWS_REGION, and that media.bucket has that region's endpoint."],
  [/Skewed/, "Set this machine's clock."],
  [/^403/, "The key has to be allowed to read, write and delete there."],
  [/^(429|5)/, "Try again later."],
];
/** How a bucket, or what stands in front of it, keeps a file from a visitor. */
const WITHHELD = [400, 401, 403, 404];

/** A place in an S3-compatible bucket that is served at `url`. */
export class MediaBucket implements MediaStore {
  readonly place: string;
  private readonly url: string;
  private readonly timeoutMs: number;
  private isServed: boolean = false;

  constructor(bucket: string, url: string, timeoutMs: number) {
    this.place = bucket.replace(/\/+$/, "");
    this.url = url.replace(/\/$/, "");
    this.timeoutMs = timeoutMs;
  }

  urlOf(name: string): string {
    return `${this.url}/${name}`;
  }

  /** To a key that may not list the bucket, a missing file is forbidden. If the key is wrong, `put` says so. */
  async find(name: string): Promise<string | undefined> {
    return (await this.send("HEAD", name, /^40[034]/)) ? this.urlOf(name) : undefined;
  }

  async put(name: string, bytes: Uint8Array, type: string): Promise<string> {
    await this.send("PUT", name, undefined, bytes, {
      "content-type": type,
      "cache-control": "public, max-age=31536000, immutable",
      "x-amz-content-sha256": createHash("sha256").update(bytes).digest("hex"),
    });
    return this.urlOf(name);
  }

  /** Asks for the file as a reader would, until that has worked once. An address that gives no answer proves nothing. */
  async checkServed(name: string): Promise<void> {
    const url = this.urlOf(name);
    if (this.isServed || !URL.canParse(url)) return;
    const response = await fetch(url, { signal: AbortSignal.timeout(this.timeoutMs) }).catch(() => undefined);
    await response?.body?.cancel();
    if (response && WITHHELD.includes(response.status))
      throw new Failure({ code: "fileNotServed", url, status: response.status });
    this.isServed = true;
  }

  async remove(name: string): Promise<void> {
    await this.send("DELETE", name, /^404/);
  }

  /** Reads a file that is not there, which proves the endpoint and the key. */
  async check(): Promise<void> {
    await this.send("GET", "draftwire-check", /^404 (NoSuchKey|not_found)|^403 AccessDenied/i);
  }

  /** False for a refusal that is `expected`. */
  private async send(
    method: string,
    name: string,
    expected: RegExp | undefined,
    body?: Uint8Array,
    headers?: Record<string, string>,
  ): Promise<boolean> {
    const client = this.client();
    const ms = transferMs(this.timeoutMs, body?.length);
    const signal = AbortSignal.timeout(ms);
    let answer: string;
    try {
      const response = await client.fetch(`${this.place}/${name}`, {
        method,
        body,
        headers,
        signal,
        redirect: "manual",
      });
      const text = await response.text();
      // A website in the endpoint's place may answer anything with its front page.
      const isPage =
        /^text\/html/.test(response.headers.get("content-type") ?? "") && (text || method === "HEAD");
      if (response.ok && !isPage) return true;
      answer =
        `${response.status} ${/<Code>(\w+)</.exec(text)?.[1] ?? (response.ok ? "and a web page" : "")}`.trim();
    } catch (error) {
      // The error's own text may quote a header.
      const code = codeOf(error instanceof Error && error.cause) ?? "the request failed";
      throw new UserError(
        `Cannot reach the bucket ${this.place}: ${signal.aborted ? `no answer in ${ms / 1000} s` : code}. Check media.bucket and the network.`,
      );
    }
    if (expected?.test(answer)) return false;
    const advice = ADVICE.find(([pattern]) => pattern.test(answer))?.[1];
    throw new UserError(
      `The bucket ${this.place} answered ${answer}. ${advice ?? "Check that media.bucket is https://<S3 endpoint>/<bucket>/<prefix>, and that the bucket exists."}`,
    );
  }

  private client(): AwsClient {
    const read = (name: string): string | undefined => process.env[`AWS_${name}`]?.trim() || undefined;
    const [accessKeyId, secretAccessKey] = [read("ACCESS_KEY_ID"), read("SECRET_ACCESS_KEY")];
    if (!accessKeyId || !secretAccessKey)
      throw new UserError(`The bucket ${this.place} needs ${KEYS} in this server's environment.`);
    const [sessionToken, region] = [read("SESSION_TOKEN"), read("REGION")];
    return new AwsClient({ accessKeyId, secretAccessKey, sessionToken, region, service: "s3", retries: 2 });
  }
}
