// A post that was live has told visitors the address of its preview, at which Ghost shows it whole once it is hidden.
import { randomUUID } from "node:crypto";
import { type Ghost, isGhostMissing, startGhost } from "@draftwire/testing/ghost";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { A, page, writingTo } from "../../support/real-sites.ts";
import { closeSites, draft } from "../../support/site.ts";

const PAID = "visibility: paid";
const OPENS = /^Its members-only text opens at a preview address that was public/;

describe.skipIf(isGhostMissing())("the preview of a post that was live on Ghost", () => {
  let ghost: Ghost;
  const stored = async (id) => (await ghost.api("GET", `posts/${id}/`)).posts[0];
  const previewed = async (id) => page(`${ghost.home}/p/${(await stored(id)).uuid}/`);
  const edit = async (id, values) =>
    ghost.api("PUT", `posts/${id}/`, { posts: [{ ...values, updated_at: (await stored(id)).updated_at }] });
  beforeAll(async () => {
    ghost = await startGhost();
  });
  beforeEach(() => ghost.empty());
  afterEach(async () => {
    vi.unstubAllEnvs();
    await closeSites();
  });
  afterAll(() => ghost?.stop());

  test("is moved or closed by no write, which is why it has to be told", async () => {
    const { publish } = await writingTo(ghost, { "a.md": draft("A", "Paid words.", PAID) });
    const { id } = await publish();
    const { uuid } = await stored(id);
    for (const values of [
      { status: "draft", uuid: randomUUID() },
      { visibility: "tiers", tiers: [] },
      { email_only: true },
    ]) {
      await edit(id, values);
      expect(await page(`${ghost.home}/p/${uuid}/`)).toContain("Paid words.");
    }
  });

  test.each([
    ["unpublishing", "unpublish_post", { post: "a" }, PAID],
    ["a draft that is not ready", "publish_draft", A, `${PAID}\ndraft: true`],
    ["a later date", "publish_draft", A, `${PAID}\ndate: 2099-01-01`],
    ["a private note", "publish_draft", A, `${PAID}\nprivate: true`],
    ["an undo", "undo_publish", A, PAID],
  ])("heads the question when %s hides paid text", async (_way, tool, input, header) => {
    const { site, call, publish } = await writingTo(ghost, { "a.md": draft("A", "Paid words.", PAID) });
    await publish({ ...A, status: "draft" });
    await publish({ ...A, status: "published" });
    site.write({ "a.md": draft("A", "Paid words.", header) });
    await call(tool, input);
    expect(site.forms.at(-1)).toMatch(OPENS);
  });

  test("is not covered by --yes alone, for one post or a batch", async () => {
    const { site, publish } = await writingTo(ghost, {
      "a.md": draft("A", "Paid words.", PAID),
      "b.md": draft("B"),
    });
    const { id } = await publish();
    vi.stubEnv("DRAFTWIRE_SITE_KEY", ghost.key);
    site.write({ "a.md": draft("A", "Paid words.", `${PAID}\nprivate: true`) });
    for (const words of [
      ["unpublish", "a"],
      ["publish", "*.md"],
    ] as const) {
      const { code, output } = await site.run(...words, "--yes");
      expect([code, output]).toEqual([1, expect.stringContaining("could then read its members-only text")]);
      expect((await stored(id)).status).toBe("published");
    }
    expect((await site.run("unpublish", "a", "--yes", "--overwrite")).code).toBe(0);
  });

  test.each([
    ["as a draft", { status: "draft" }],
    ["until later", { status: "draft", published_at: "2099-01-01T00:00:00Z" }],
  ])("is told for new paid text, when the post was hidden on the blog %s", async (_how, values) => {
    const { site, publish } = await writingTo(ghost, { "a.md": draft("A", "Paid words.", PAID) });
    await edit((await publish()).id, values);
    site.write({ "a.md": draft("A", "New paid words.", PAID) });
    await publish({ ...A, status: "draft" });
    expect(site.forms.at(-1)).toContain("members-only text opens");
  });

  test.each(["private: true", "visibility: private"])("gets no text of a note with %s", async (mark) => {
    const { site, publish } = await writingTo(ghost, { "a.md": draft("A", "Public.") });
    const { id } = await publish();
    site.write({ "a.md": draft("A", "Public. Diary.", mark) });
    expect(await publish()).toMatchObject({ action: "unpublished" });
    expect(site.forms[1]).toMatch(/^It stays readable at a preview address that was public/);
    expect(await publish()).toMatchObject({
      action: "unchanged",
      note: expect.stringContaining("gets none of its text"),
    });
    expect(await previewed(id)).not.toContain("Diary");

    site.write({ "a.md": draft("A", "Public again.") });
    expect(await publish()).toMatchObject({ status: "published" });
  });

  test.each(["draft: true\ndate: 2020-01-01", "date: 2099-01-01"])(
    "is no concern for a post that never was, with %j",
    async (header) => {
      const { site, publish } = await writingTo(ghost, { "a.md": draft("A", "One.", `${PAID}\n${header}`) });
      await publish();
      site.write({ "a.md": draft("A", "Two.", `${PAID}\n${header}`) });
      expect(await publish()).toMatchObject({ action: "updated" });
      expect(site.forms.join()).not.toContain("preview");
    },
  );
});
