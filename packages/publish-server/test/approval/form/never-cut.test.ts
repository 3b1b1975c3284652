// What a form says however many notices there are, on a real WordPress.
import { isWordPressMissing, startWordPress, type WordPress } from "@draftwire/testing/wordpress";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { PNG } from "../../support/articles.ts";
import { A, writingTo } from "../../support/real-sites.ts";
import { closeSites, draft, prose } from "../../support/site.ts";

afterEach(closeSites);

/** Gives many harmless notices, and two of text that is left out. */
const BUSY =
  "[[Nowhere]] [a](gone.md) {{ raw }} <Thing>b</Thing> TODO: c $\\nope{$\n\n<script>d()</script>\n\n[^unused]: Zebra.";

describe.skipIf(isWordPressMissing())("a form", () => {
  let wordpress: WordPress;
  beforeAll(async () => {
    wordpress = await startWordPress();
  });
  beforeEach(() => wordpress.empty());
  afterAll(() => wordpress?.stop());

  it.each([[A], [{ paths: ["*.md"] }]])("for %j names all that goes public or is left out", async (args) => {
    const { site, call } = await writingTo(wordpress, {
      "a.md": draft("A", BUSY, "draft: true\nmood: low\ncategories: [Custody]"),
      "b.md": draft("B", "Other.", "password: k\ntags: [Merger]"),
    });
    await call("publish_draft", args);
    const [form] = site.forms;

    expect(form.split("\n")[0]).toMatch(/^Anyone can list the new tags or categories: "Custody"/);
    expect(form.includes('"Merger"')).toBe("paths" in args);
    expect(form).toMatch(/Removed for safety: `<script>`/);
    expect(form).toMatch(/Not shown to readers: unused `\[\^unused\]`/);
    expect(form).toContain("not used by this blog: mood");
  });

  it("calls a file that is yet to be stored by its own name", async () => {
    const { site, publish } = await writingTo(wordpress, { "a.md": draft("A", "Text."), "cat.png": PNG });
    await publish();
    site.write({ "a.md": draft("A", "[Text.](cat.png)\n\n![](cat.png)", "cover: cat.png") });
    await publish();

    expect(site.forms[1]).toContain("cat.png");
    expect(site.forms[1]).not.toContain("draftwire-pending");
  });

  it("does not give a draft the deleted post of another", async () => {
    const { site, call, publish } = await writingTo(wordpress, { "a.md": draft("A", prose(1)) });
    await publish();
    const [{ id }] = await wordpress.api("GET", "posts");
    await wordpress.api("DELETE", `posts/${id}`);
    await publish();
    site.write({ "b.md": draft("B", prose(1)) });
    const { text } = await call("publish_draft", { path: "b.md" });

    expect(site.forms[1]).toContain(`Post ${id}, made from this draft, was deleted`);
    expect(site.forms[2] + text).not.toContain("deleted");
  });
});
