import { once } from "node:events";
import { createServer } from "node:http";
import { freePort } from "@draftwire/testing/database-servers";
import { startProxy } from "@draftwire/testing/proxy";
import { isS3Missing, type S3Server, startS3 } from "@draftwire/testing/s3-server";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { PNG } from "../support/articles.ts";
import { configuredSite, runWith } from "../support/configured.ts";
import { closeSites, draft } from "../support/site.ts";

afterEach(closeSites);

const A = { path: "a.md" };
const SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>';
const FILES = { "a.md": draft("A", "![](a.png) ![](b.svg)"), "b.md": draft("B"), "a.png": PNG, "b.svg": SVG };
const siteOn = (bucket, url = bucket) => configuredSite({ media: { bucket, url } }, FILES);

test.each([
  [{ folder: "s3://blog/images" }, /media\.folder.*"bucket"/],
  [{ folder: "https://example.com/blog" }, /media\.folder.*"bucket"/],
  [{ bucket: "s3://blog" }, /media\.bucket.*https:/],
  [{ bucket: "https://key:hunter2@example.com/blog" }, /^(?!.*hunter2).*no key in it/],
  [{ bucket: "https://example.com/blog", folder: "media" }, /one of "folder" and "bucket"/],
  [{}, /one of "folder" and "bucket"/],
  [{ buckett: "https://example.com/blog" }, /unknown key.*bucket/],
])("refuses %j", async (media, message) => {
  const site = configuredSite({ media: { ...media, url: "/media" } }, FILES);
  expect(await site.run("publish", "a.md", "--yes")).toEqual({
    code: 1,
    output: expect.stringMatching(message),
  });
});

describe.skipIf(isS3Missing())("on a real S3 server", () => {
  let s3: S3Server;
  beforeAll(async () => {
    s3 = await startS3();
  });
  afterAll(() => s3?.stop());

  test("a reader gets each image with its type; none is sent twice, and an undo takes them away", async () => {
    const bucket = await s3.createBucket();
    const proxy = await startProxy(bucket);
    const site = siteOn(`${proxy.url}/my images/é`.replace(" ", "%20"), `${bucket}/my%20images/%C3%A9/`);
    const puts = [];
    proxy.hook = (text) => void (text.startsWith("PUT") && puts.push(site.posts()));
    const session = await site.serve({ env: s3.env });
    expect((await session.call("publish_draft", A)).text).toContain("Created");
    expect(await Promise.all(puts)).toEqual([[], []]);

    const [{ body_html: html }] = await site.posts();
    const [png, svg] = await Promise.all([...html.matchAll(/src="([^"]+)"/g)].map(([, url]) => fetch(url)));
    expect([png, svg].map(({ headers }) => headers.get("content-type"))).toEqual([
      "image/png",
      "image/svg+xml",
    ]);
    expect(Buffer.from(await png.arrayBuffer())).toEqual(PNG);

    site.write({ "a.md": `${FILES["a.md"]}More.` });
    expect((await session.call("publish_draft", A)).text).toContain("Updated");
    await session.call("undo_publish", A);
    expect([puts.length, (await s3.keysIn(bucket)).length]).toEqual([2, 2]);
    await session.call("undo_publish", A);
    expect(await s3.keysIn(bucket)).toEqual([]);
    expect((await runWith(s3.env, site, "doctor")).output).toContain(`Images are copied to ${proxy.url}`);
    await proxy.close();
  });

  test.each([
    ["a wrong secret", { AWS_SECRET_ACCESS_KEY: "hunter2" }, "", /SignatureDoesNotMatch.*AWS_SECRET/],
    ["an unknown key", { AWS_ACCESS_KEY_ID: "nobody" }, "", /InvalidAccessKeyId/],
    ["a key that no header holds", { AWS_ACCESS_KEY_ID: "hunter2\nx" }, "", /Cannot reach the bucket/],
    ["no key", { AWS_ACCESS_KEY_ID: "" }, "", /needs AWS_ACCESS_KEY_ID/],
    ["another region", { AWS_REGION: "us-west-2" }, "", /Check AWS_REGION/],
    ["a missing bucket", {}, "-typo", /NoSuchBucket.*bucket exists/],
  ])("%s is named by publish and doctor, and no post is written", async (_name, own, suffix, cause) => {
    const site = siteOn((await s3.createBucket()) + suffix);
    const env = { ...s3.env, ...own };
    const runs = [await runWith(env, site, "publish", "a.md", "--yes"), await runWith(env, site, "doctor")];
    for (const run of runs) expect(run).toEqual({ code: 1, output: expect.stringMatching(cause) });
    expect(runs[0].output).toContain("Nothing was written");
    expect(JSON.stringify(runs)).not.toMatch(/hunter2|secret\+key/);
    expect(await site.posts()).toEqual([]);
  });

  test("a bucket that readers cannot read is named at the first upload, and no post is written", async () => {
    const bucket = await s3.createBucket({ isPublic: false });
    const site = siteOn(bucket);
    const { output } = await runWith(s3.env, site, "publish", "a.md", "--yes");
    expect(output).toMatch(/Nothing was written.*readers would not get it.*403/);
    expect([await site.posts(), await s3.keysIn(bucket)]).toEqual([[], []]);
  });

  test("a refused image holds back no other post", async () => {
    const site = siteOn(await s3.createBucket());
    const { output } = await runWith({ ...s3.env, AWS_ACCESS_KEY_ID: "x" }, site, "publish", "*.md", "--yes");
    expect(output).toContain("Wrote 1 post; 1 failed");
    expect(await site.posts()).toMatchObject([{ slug: "b" }]);
  });

  test.each(["cut", "cut-reply", "stall"])("%s at an upload leaves no post and no image", async (fault) => {
    const bucket = await s3.createBucket();
    const proxy = await startProxy(bucket);
    const site = siteOn(proxy.url);
    const session = await site.serve({ env: s3.env, args: ["--timeout", "3"] });
    proxy.hook = (text) => (/^PUT \S+svg/.test(text) ? fault : "pass");
    expect((await session.call("publish_draft", A)).text).toMatch(
      /^Nothing was written. Cannot reach the bucket/,
    );
    expect([await site.posts(), await s3.keysIn(bucket)]).toEqual([[], []]);
    proxy.hook = undefined;
    expect((await session.call("publish_draft", A)).isError).toBe(false);
    await proxy.close();
  });

  test("a bucket that goes down during an upload does not stop other work", async () => {
    const proxy = await startProxy(await s3.createBucket());
    const session = await siteOn(proxy.url).serve({ env: s3.env });
    let isDown = false;
    proxy.hook = (text) => {
      isDown ||= text.startsWith("PUT");
      return isDown ? "cut" : "pass";
    };
    expect((await session.call("publish_draft", A)).isError).toBe(true);
    expect((await session.call("publish_draft", { path: "b.md" })).text).toContain("Created");
    await proxy.close();
  });

  test("a website in the endpoint's place is not taken for a bucket", async () => {
    const port = await freePort();
    const server = createServer((_, response) =>
      response.writeHead(200, { "content-type": "text/html" }).end("Hi"),
    );
    await once(server.listen(port, "127.0.0.1"), "listening");
    const { output } = await runWith(
      s3.env,
      siteOn(`http://127.0.0.1:${port}/blog`),
      "publish",
      "a.md",
      "--yes",
    );
    server.close();
    expect(output).toMatch(/Nothing was written.*200 and a web page.*S3 endpoint/);
  });
});
