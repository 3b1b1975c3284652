// A throwaway MinIO on 127.0.0.1, which checks signatures as S3 does.
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { AwsClient } from "aws4fetch";
import { findProgram, freePort, stopProcess } from "./database-servers.ts";
import { skipsWithout } from "./databases.ts";

const KEYS = { accessKeyId: "test", secretAccessKey: "test/secret+key", region: "eu-west-1" };

export interface S3Server {
  /** What a client needs to be let in. */
  readonly env: Record<string, string>;
  /** Makes a bucket that anyone may read unless it is told otherwise, and gives its address. */
  createBucket(options?: { readonly isPublic: boolean }): Promise<string>;
  keysIn(bucket: string): Promise<string[]>;
  stop(): Promise<void>;
}

export function isS3Missing(): boolean {
  return skipsWithout("MinIO", findProgram("minio") !== undefined);
}

export async function startS3(): Promise<S3Server> {
  const home = mkdtempSync(path.join(tmpdir(), "draftwire-s3-"));
  const address = `127.0.0.1:${await freePort()}`;
  const child = spawn(findProgram("minio") ?? "", ["server", "--address", address, path.join(home, "data")], {
    stdio: "ignore",
    env: {
      HOME: home,
      MINIO_ROOT_USER: KEYS.accessKeyId,
      MINIO_ROOT_PASSWORD: KEYS.secretAccessKey,
      MINIO_SITE_REGION: KEYS.region,
      MINIO_UPDATE: "off",
      MINIO_BROWSER: "off",
    },
  });
  const client = new AwsClient({ ...KEYS, service: "s3" });
  const send = async (method: string, url: string, body?: string): Promise<string> => {
    const response = await client.fetch(url, { method, body });
    if (!response.ok) throw new Error(await response.text());
    return response.text();
  };
  const stop = async (): Promise<void> => {
    await stopProcess(child, "SIGKILL");
    rmSync(home, { recursive: true, force: true });
  };
  for (const deadline = Date.now() + 90_000; !(await send("GET", `http://${address}`).catch(() => "")); ) {
    if (child.exitCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error("MinIO did not start");
    }
    await delay(100);
  }
  let made = 0;
  return {
    env: {
      AWS_ACCESS_KEY_ID: KEYS.accessKeyId,
      AWS_SECRET_ACCESS_KEY: KEYS.secretAccessKey,
      AWS_REGION: KEYS.region,
    },
    createBucket: async ({ isPublic } = { isPublic: true }) => {
      const name = `blog-${++made}`;
      const read = {
        Effect: "Allow",
        Principal: "*",
        Action: "s3:GetObject",
        Resource: `arn:aws:s3:::${name}/*`,
      };
      const bucket = `http://${address}/${name}`;
      await send("PUT", bucket);
      if (isPublic)
        await send("PUT", `${bucket}?policy`, JSON.stringify({ Version: "2012-10-17", Statement: [read] }));
      return bucket;
    },
    keysIn: async (bucket) => (await send("GET", `${bucket}?list-type=2`)).match(/(?<=<Key>)[^<]+/g) ?? [],
    stop,
  };
}
