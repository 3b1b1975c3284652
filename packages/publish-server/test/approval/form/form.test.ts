import { execSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { ERAS } from "@draftwire/testing/client";
import { closeDatabases, createBlog, isMissing } from "@draftwire/testing/databases";
import { afterAll, afterEach, describe, expect, it } from "vitest";
import { afterReading, closeSites, draft, published, TestSite, YES } from "../../support/site.ts";

afterEach(closeSites);
afterAll(closeDatabases);

const FILES = {
  "a.md": draft("First post", "Hello.", "date: 2024-03-01\ntags: [Rust]"),
  "b.md": draft("Second post"),
};
const A = { path: "a.md" };

describe.each(ERAS)("confirming in a form (%s host)", (era) => {
  it("shows the plan and writes on a yes", async () => {
    const site = new TestSite(FILES);
    const reply = await (await site.serve({ era })).call("publish_draft", A);

    expect(site.forms.map((form) => form.split("  \n"))).toEqual([
      [
        "Publish “First post”.",
        "Goes live now, for everyone.",
        "Blog: the embedded blog.",
        "URL: /posts/a",
        "Tags: Rust (new)",
        "Draft: a.md",
      ],
    ]);
    expect(reply.structured).toEqual({
      action: "created",
      id: "1",
      url: "/posts/a",
      status: "published",
      title: "First post",
      blog: "the embedded blog",
    });
    expect(await site.posts()).toMatchObject([{ slug: "a", title: "First post", published: 1 }]);
  });

  it.each([
    ["declines", { action: "decline" }, "The person said no"],
    ["leaves the box unticked", { action: "accept", content: { confirm: false } }, "The person said no"],
    ["closes the form", { action: "cancel" }, "closed without an answer"],
    ["accepts without the field", { action: "accept", content: {} }, "closed without an answer"],
  ])("asks once and writes nothing when the person %s", async (_name, response, message) => {
    const site = new TestSite(FILES);
    const reply = await (await site.serve({ era, onForm: () => afterReading(response) })).call(
      "publish_draft",
      A,
    );

    expect(reply.text).toContain(message);
    expect(site.forms).toHaveLength(1);
    expect(await site.posts()).toEqual([]);
  });

  it("does not take a host's instant decline for the person's no", async () => {
    const site = new TestSite(FILES);
    const reply = await (await site.serve({ era, onForm: () => ({ action: "decline" }) })).call(
      "publish_draft",
      A,
    );

    expect(reply.text).toMatch(/before anyone could have read it[\s\S]* publish /);
    expect(reply.text).not.toMatch(/said no|refused/);
    expect(await site.posts()).toEqual([]);
  });

  it("gives a working terminal command where the host has no forms", async () => {
    const site = new TestSite({ "it's a post.md": draft("Quoted") });
    const session = await site.serve({ era, onForm: undefined });
    const reply = await session.call("publish_draft", { path: "it's a post.md", status: "draft" });

    expect(reply.isError).toBe(true);
    expect(reply.text).not.toContain("--yes");
    expect(readdirSync(site.data)).toEqual([]);
    execSync(
      `${reply.text.split("\n").at(-1)} --yes`,
      process.platform === "win32" ? { shell: "powershell" } : {},
    );
    expect(await site.posts()).toMatchObject([{ title: "Quoted", published: 0 }]);
  });

  it("writes nothing if the draft changes between question and yes", async () => {
    const site = new TestSite(FILES);
    const onForm = () => {
      site.write({ "a.md": draft("First post", "Not what was shown.") });
      return YES;
    };
    const reply = await (await site.serve({ era, onForm })).call("publish_draft", A);

    expect(reply).toMatchObject({ isError: true, text: expect.stringContaining("changed") });
    expect(await site.posts()).toEqual([]);
  });

  it("honours a no even if the draft changed meanwhile", async () => {
    const site = new TestSite(FILES);
    const onForm = () => {
      site.write({ "a.md": draft("First post", "Edited while reading.") });
      return afterReading({ action: "decline" });
    };
    expect((await (await site.serve({ era, onForm })).call("publish_draft", A)).text).toContain(
      "The person said no",
    );
  });

  it("writes nothing if the post changes between question and yes", async () => {
    const site = new TestSite(FILES);
    await site.run("publish", "a.md", "--yes");
    site.write({ "a.md": draft("First post", "Edited.") });
    const onForm = async () => {
      await site.sql("update posts set body_markdown = 'From the admin page'");
      return YES;
    };
    const reply = await (await site.serve({ era, onForm })).call("publish_draft", A);

    expect(reply.isError).toBe(true);
    expect(await site.posts()).toMatchObject([{ body_markdown: "From the admin page" }]);
  });

  it("ignores a yes that comes after the call was cancelled", async () => {
    const site = new TestSite(FILES);
    const cancel = new AbortController();
    const onForm = async () => {
      cancel.abort();
      await delay(200);
      return YES;
    };
    const session = await site.serve({ era, onForm });
    await expect(session.call("publish_draft", A, cancel.signal)).rejects.toThrow();
    await delay(600);

    expect((await session.call("list_posts")).text).toContain("No posts");
  });

  it("ignores a yes that nobody asked for", async () => {
    const site = new TestSite(FILES);
    const session = await site.serve({ era, onForm: () => ({ action: "cancel" }) });
    const result = await session.client.callTool({
      name: "publish_draft",
      arguments: A,
      inputResponses: { confirm: YES },
    });

    expect(result.content[0].text).toContain("Nothing was written");
    expect(await site.posts()).toEqual([]);
  });

  it("makes one post when two servers are told yes at once", async () => {
    const site = new TestSite(FILES);
    const onForm = async () => {
      while (site.forms.length < 2) await delay(5);
      return YES;
    };
    const sessions = await Promise.all([site.serve({ era, onForm }), site.serve({ era, onForm })]);
    const replies = await Promise.all(sessions.map((session) => session.call("publish_draft", A)));

    expect(replies.filter((reply) => reply.structured?.action === "created")).toHaveLength(1);
    expect(await site.posts()).toHaveLength(1);
  });
});

describe("the first three rows", () => {
  const rowsOf = (site) => site.forms.at(-1).split("  \n").slice(0, 3);

  it("hold a long Chinese title, the time in the blog's zone, the notices and the blog in 80 columns", async () => {
    const site = new TestSite({
      "a.md": draft("慢查询".repeat(60), "Text <script>a()</script>", "date: 2099-03-05 09:00"),
      "draftwire.json": '{ "version": 1, "name": "staging", "zone": "America/Los_Angeles" }',
    });
    const reply = await (await site.serve()).call("publish_draft", A);

    expect(rowsOf(site)).toEqual([
      `Schedule “${"慢查询".repeat(6)}慢…” on staging. 1 notice.`,
      "Goes live 2099-03-05 09:00 America/Los_Angeles, for everyone.",
      "Notice: Removed for safety: `<script>` (line 6).",
    ]);
    expect(reply.structured).toMatchObject({
      blog: "staging",
      date: "2099-03-05 09:00 America/Los_Angeles",
      notices: [expect.stringContaining("<script>")],
    });
    expect(reply.text).toContain(`Notice: ${reply.structured.notices[0]}`);
  });

  it.each([
    ["one word", draft("Mine", "First!\n\nSecond."), "Changed: “First.” to “First!”"],
    ["the slug", draft("Mine", "First.\n\nSecond.", "slug: b"), "Changed: “a” to “b” (slug)"],
    [
      "several fields",
      draft("Ours", "First.\n\nSecond.\n\nThird.", "slug: b"),
      /^Changes the slug to “b”, the text in 1 place, title/,
    ],
  ])("say what an update changes: %s", async (_name, text, said) => {
    const { site, session } = await published(
      draft("Mine", "First.\n\nSecond.", "").replace("---\n\n", "excerpt: Short.\n---\n\n"),
    );
    site.write({ "a.md": text.replace("---\n\n", "excerpt: Short.\n---\n\n") });
    await session.call("publish_draft", A);
    expect(rowsOf(site)[1]).toBe("Goes live now, for everyone. Blog: the embedded blog.");
    expect(rowsOf(site)[2]).toMatch(said);
  });

  it("are followed by every loss of a batch, by name, where the first cannot hold them", async () => {
    const names = Array.from({ length: 9 }, (_, n) => `Post ${n}`);
    const site = new TestSite(Object.fromEntries(names.map((name) => [`${name}.md`, draft(name)])));
    await site.run("publish", "*.md", "--yes");
    await site.sql("update posts set title = 'Theirs'");
    await (await site.serve()).call("publish_draft", { paths: ["*.md"] });

    expect(rowsOf(site)[0]).toMatch(/^Blog text lost. In “Post 0”, “Post 1”.* \(9 warnings\)$/);
    for (const name of names)
      expect(site.forms[0]).toContain(`\n“${name}”: Edits made on the blog will be lost: title`);
  });

  it("start with the loss where no page can open", async () => {
    const { site, session } = await published(draft("Mine", "First.\n\nSecond."));
    await site.sql("update posts set body_markdown = body_markdown || char(10) || 'From the editor.'");
    site.write({ "a.md": draft("Mine", "First, again.\n\nSecond.") });
    await session.call("publish_draft", A);

    expect(site.forms.at(-1).split("  \n")).toEqual([
      "Edits made on the blog will be lost: body.",
      "Overwrite with “Mine”.",
      "Goes live now, for everyone. Blog: the embedded blog.",
      "Added on the blog: “From the editor.”",
      "Changed: “First.” to “First, again.”",
    ]);
  });

  it("start with the post that would be replaced", async () => {
    const { site, session } = await published(draft("Old", "Old text.", "slug: old"));
    rmSync(path.join(site.folder, "a.md"));
    site.write({ "b.md": draft("New", "Other text.", "slug: old"), "c.md": draft("Third") });
    await session.call("publish_draft", { path: "b.md" });
    expect(rowsOf(site)[0]).toBe("Replaces the post of a draft that is gone: “Old”.");

    await site.sql(
      "insert into posts (slug, title, body_markdown, body_html) values ('x', 'Theirs', 'x', 'x')",
    );
    await session.call("publish_draft", { path: "c.md", post: "x" });
    expect(rowsOf(site)[0]).toBe("Replaces a post that this draft did not make: “Theirs”.");
  });
});

it("tells the model the notices after a no too, so that it can offer to fix them", async () => {
  const site = new TestSite({ "a.md": draft("Post", "Text <script>a()</script>") });
  const session = await site.serve({ onForm: () => afterReading({ action: "decline" }) });
  expect((await session.call("publish_draft", A)).text).toMatch(
    /said no.*"Post" on the embedded blog.*Notice: .*<script>/s,
  );
});

it.skipIf(isMissing("postgres"))("asks nobody where the ledger's driver cannot be loaded", async () => {
  const site = new TestSite(
    { ...FILES, "no-addons.cjs": 'process.dlopen = () => { throw new Error("No addon"); };' },
    await createBlog("postgres"),
  );
  const preload = JSON.stringify(path.join(site.folder, "no-addons.cjs"));
  const reply = await (await site.serve({ env: { NODE_OPTIONS: `--require ${preload}` } })).call(
    "publish_draft",
    A,
  );

  expect(reply).toMatchObject({
    isError: true,
    text: expect.stringContaining("better-sqlite3 cannot be loaded"),
  });
  expect(site.forms).toEqual([]);
});

it("gives up on a form that the host never answers, without calling it a no", async () => {
  const site = new TestSite(FILES);
  const session = await site.serve({ onForm: () => new Promise(() => {}), args: ["--confirm-wait", "1"] });
  const reply = await session.call("publish_draft", A);

  expect(reply.text).toMatch(/got no answer[\s\S]* publish /);
  expect(await site.posts()).toEqual([]);
});

describe("answers that travel through a 2026-07-28 host", () => {
  async function asked() {
    const site = new TestSite(FILES);
    const session = await site.serve({ era: "modern" });
    const send = (params) =>
      session.client.callTool(
        { name: "publish_draft", arguments: A, ...params },
        { allowInputRequired: true },
      );
    const { requestState, inputRequests } = await send({});
    const answer = (response, params = {}) =>
      send({ requestState, inputResponses: { confirm: response }, ...params });
    return { site, session, answer, requestState, inputRequests };
  }

  it("asks for one required boolean", async () => {
    const { inputRequests } = await asked();
    expect(inputRequests.confirm.params.requestedSchema).toEqual({
      type: "object",
      properties: { confirm: { type: "boolean", title: "Yes, publish", default: false } },
      required: ["confirm"],
    });
  });

  it("spends a yes once, even when the same plan comes up again", async () => {
    const { site, session, answer } = await asked();
    expect((await answer(YES)).structuredContent.action).toBe("created");
    await session.call("undo_publish", A);

    expect((await answer(YES)).isError).toBe(true);
    expect(await site.posts()).toEqual([]);
  });

  it("asks again when the host calls back with no answer, and the question still stands", async () => {
    const { site, answer } = await asked();
    const again = await answer(undefined, { inputResponses: undefined });
    expect(again.inputRequests.confirm.params.message).toContain("First post");
    expect(await site.posts()).toEqual([]);
    expect((await answer(YES)).structuredContent.action).toBe("created");
  });

  it("takes no yes for a question that was answered no", async () => {
    const { site, answer } = await asked();
    await answer(await afterReading({ action: "decline" }));

    expect((await answer(YES)).isError).toBe(true);
    expect(await site.posts()).toEqual([]);
  });

  it.each([
    ["another draft", { arguments: { path: "b.md" } }],
    ["other arguments", { arguments: { ...A, status: "draft" } }],
    ["an altered state", { requestState: "v1.e30.AAAA" }],
  ])("takes no yes for %s", async (_name, params) => {
    const { site, answer } = await asked();
    expect((await answer(YES, params)).isError).toBe(true);
    expect(await site.posts()).toEqual([]);
  });
});

it("refuses to serve with --yes", async () => {
  await expect(new TestSite(FILES).serve({ args: ["--yes"] })).rejects.toThrow();
});
