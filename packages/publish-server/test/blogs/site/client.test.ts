// What stands between Draftwire and a site, played by a proxy in front of a real WordPress.
import { closeDatabases } from "@draftwire/testing/databases";
import { type SiteProxy, startSiteProxy } from "@draftwire/testing/site-proxy";
import { isWordPressMissing, startWordPress, type WordPress } from "@draftwire/testing/wordpress";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { siteAddress, siteName } from "../../../src/blog/site-address.ts";
import { jsonIn } from "../../../src/blogs/site/answer-json.ts";
import { A, writingTo } from "../../support/real-sites.ts";
import { closeSites, draft } from "../../support/site.ts";

test.each([
  ["example.com", "https://example.com/"],
  [" http://www.example.com/blog/wp-admin/edit.php?x=1 ", "https://www.example.com/blog/"],
  ["https://example.com/ghost/#/dashboard", "https://example.com/"],
  ["http://127.0.0.1.example.com", "https://127.0.0.1.example.com/"],
  ["http://localhost:2368", "http://localhost:2368/"],
])("the address %s is %s", (typed, address) => expect(siteAddress(typed)).toBe(address));

test("an address with a password is refused, and not repeated", () =>
  expect(() => siteAddress("https://me:hunter2@example.com")).toThrow(/^(?!.*hunter2).*DRAFTWIRE_SITE_KEY/));

test("spellings of one site have one name", () =>
  expect(["http://www.Example.com/", "https://example.com", "https://example.com/b"].map(siteName)).toEqual([
    "example.com",
    "example.com",
    "example.com/b",
  ]));

test.each([
  ['Warning: a[] in [p.php]<br />\n[{"a":"]}\\""}]\n<!-- cached -->', [{ a: ']}"' }]],
  ["Notice: old\n[]", []],
  ['<!DOCTYPE html><script>let posts = [], user = {"id":1}</script>', undefined],
  ['[{"id":1,"tags":[]},{"id":2', undefined],
  ["", undefined],
])("the JSON in %j is %j", (body, json) => expect(jsonIn(body)).toEqual(json));

describe.skipIf(isWordPressMissing())("on the way to a site", () => {
  let [wordpress, proxy]: [WordPress?, SiteProxy?] = [];
  const isCreate = (line) => /^POST .*v2\/posts&/.test(line);
  const posts = () => wordpress.database.sql("select ID from wp_posts where post_type = 'post'");
  const start = (options = {}) =>
    writingTo(wordpress, { "a.md": draft("One") }, { url: proxy.url, ...options });
  beforeAll(async () => {
    wordpress = await startWordPress();
  });
  beforeEach(async () => {
    await wordpress.empty();
    proxy = await startSiteProxy(wordpress.home);
  });
  afterEach(async () => {
    await closeSites();
    await proxy.close();
  });
  afterAll(async () => {
    await wordpress?.stop();
    await closeDatabases();
  });

  test.each([429, 502])("a passing %d is tried again", async (status) => {
    const seen = new Set();
    proxy.hook = (line) => {
      const isFirst = seen.size < seen.add(line).size;
      return isFirst && (status === 429 ? isCreate(line) : line.includes("users/me")) ? { status } : "pass";
    };
    await (await start()).publish();
    expect(await posts()).toHaveLength(1);
  });

  test.each([
    [{ status: 429, headers: { "retry-after": "3600" } }, "Try again in 3600 s", 1],
    [{ status: 503 }, "in trouble (503)", 4],
    [{ status: 200, body: "<html>Sign in</html>" }, "a page in place of its API's JSON", 1],
    [{ status: 302, headers: { location: "/login?next=x" } }, "never sent across a redirect", 1],
    ["stall", "no answer in 5 s", 1],
  ])("%j gets its message after a bounded number of tries", async (answer, message, tries) => {
    proxy.hook = (line) => (line.includes("users/me") ? answer : "pass");
    const { text } = await (await start({ args: ["--timeout", "5"] })).session.call("publish_draft", A);
    expect(text).toContain(message);
    expect(proxy.requests.slice(1)).toHaveLength(tries);
  });

  test("a stripped header and a revoked key are named, and the key is not", async () => {
    const { session } = await start();
    proxy.hook = (_line, request) => void delete request.headers.authorization;
    const { text } = await session.call("publish_draft", A);
    expect(text).toMatch(/wrong or revoked.*authorize-application.*CGIPassAuth/);
    expect(text + session.stderr()).not.toContain(wordpress.key.split(":")[1]);
  });

  test("the key follows no redirect to another site", async () => {
    const other = await startSiteProxy(wordpress.home);
    proxy.hook = (_line, { url }) => ({ status: 301, headers: { location: other.url + url } });
    expect((await (await start()).session.call("publish_draft", A)).text).toContain(
      `redirects to ${other.url}/`,
    );
    expect(other.requests).toEqual([]);
    await other.close();
  });

  test("a site that shuts the query's route is reached by its path", async () => {
    await wordpress.php("$wp_rewrite->set_permalink_structure('/%postname%/'); flush_rewrite_rules(false);");
    proxy.hook = (line) => (line.includes("rest_route") ? { status: 403 } : "pass");
    expect(await (await start()).publish()).toMatchObject({ action: "created" });
  });

  test.each([{ status: 504 }, { status: 200, body: "Warning: a plugin printed this" }])(
    "a write that is answered with %j makes one post, which is found",
    async (answer) => {
      proxy.hook = (line) => (isCreate(line) ? { ...answer, isDelivered: true } : "pass");
      const { publish, status } = await start();
      expect(await publish()).toMatchObject({ action: "created" });
      expect(await publish()).toMatchObject({ action: "unchanged" });
      expect(await status()).toContain("a.md | live");
      expect(await posts()).toHaveLength(1);
    },
  );

  test("a write with no answer is not sent again while it may still arrive", async () => {
    proxy.hook = (line) => (isCreate(line) ? { status: 504 } : "pass");
    const { session } = await start();
    expect((await session.call("publish_draft", A)).text).toMatch(/^It is not known yet/);
    expect((await session.call("publish_draft", A)).text).toContain("may still arrive");
    expect(proxy.requests.filter(isCreate)).toHaveLength(1);
  });

  test("lists every post once, page by page", async () => {
    await wordpress.php(
      "for ($n = 0; $n < 130; $n++) wp_insert_post(['post_title' => \"Post $n\", 'post_status' => 'publish', 'post_date' => '202' . $n % 4 . '-01-01 00:00:00']);",
    );
    const pages = await (await start()).session.pages("list_posts", { limit: 45 });
    const titles = pages.join("\n").match(/Post \d+/g);
    expect([titles.length, new Set(titles).size]).toEqual([130, 130]);
  });
});
