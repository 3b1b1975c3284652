// A block that WordPress or a plugin hides from visitors stays hidden, or the person is warned as of a wider audience.
import { closeDatabases } from "@draftwire/testing/databases";
import { isWordPressMissing, startWordPress, type WordPress } from "@draftwire/testing/wordpress";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { edit, textOf } from "../../support/pulling.ts";
import { A, unmarkedPost, writingTo } from "../../support/real-sites.ts";
import { closeSites, draft, TestSite } from "../../support/site.ts";

const HIDE = '{"metadata":{"blockVisibility":false}}';
const block = (name, attributes, html) =>
  `<!-- wp:${name} ${attributes}${attributes && " "}-->\n${html}\n<!-- /wp:${name} -->`;
const item = (attributes, text) => block("list-item", attributes, `<li>${text}</li>`);
const OPEN = block("paragraph", "", "<p>Open to all.</p>");
const SECRET = "The discount code is SECRET today.";

const LIMITED = {
  "a hidden paragraph": block("paragraph", HIDE, `<p>${SECRET}</p>`),
  "a hidden list": block("list", HIDE, `<ul>${item("", SECRET)}</ul>`),
  "a hidden item of a list": block("list", "", `<ul>${item("", "Shown")}${item(HIDE, SECRET)}</ul>`),
  "a heading that a plugin limits": block("heading", '{"mepr_protection_rule":4}', `<h2>${SECRET}</h2>`),
  "what follows a paywall": `<!-- wp:jetpack/paywall /-->\n\n${block("paragraph", "", `<p>${SECRET}</p>`)}`,
};

afterAll(closeDatabases);

describe.skipIf(isWordPressMissing())("on WordPress", () => {
  let wordpress: WordPress;
  beforeAll(async () => {
    wordpress = await startWordPress();
  });
  afterEach(async () => {
    await closeSites();
    await wordpress.empty();
  });
  afterAll(() => wordpress?.stop());
  const stored = async (id) => (await unmarkedPost(wordpress, id)).content.raw;

  test.each(Object.entries(LIMITED))("%s keeps its limit through a pull", async (_name, limited) => {
    const content = `${OPEN}\n\n${limited}`;
    const { id } = await wordpress.api("POST", "posts", { title: "Old", status: "publish", content });
    const { site, call, publish, preview } = await writingTo(wordpress, {});
    await call("pull_post", { post: String(id), ...A });
    const pulled = textOf(site, A.path);

    expect(pulled).toContain(limited.split("\n\n")[0]);
    const elsewhere = new TestSite({ "a.md": pulled });
    expect((await elsewhere.run("publish", A.path, "--yes")).code).toBe(1);
    expect(await elsewhere.posts()).toEqual([]);

    edit(site, "today", "this week", A.path);
    await publish();
    expect(await stored(id)).toBe(content.replace("today", "this week"));

    site.write({ "a.md": textOf(site, A.path).replace(/<!-- \/?wp:.*?-->/g, "") });
    expect(await preview()).toMatch(/only for some readers.*SECRET/);
  });

  test("a paragraph that is hidden after it was published stays hidden through a merge", async () => {
    const { site, call, publish } = await writingTo(wordpress, {
      "a.md": draft("Post", `First.\n\n${SECRET}`),
    });
    const { id } = await publish();
    const content = (await stored(id)).replace(/wp:paragraph(?= -->\n<p>The)/, `wp:paragraph ${HIDE}`);
    await wordpress.api("POST", `posts/${id}`, { content });
    await call("pull_post", { post: id });
    expect(textOf(site, A.path)).toContain(LIMITED["a hidden paragraph"]);

    edit(site, "First", "Second", A.path);
    await publish();
    expect(await stored(id)).toContain(
      `<p>Second.</p>\n<!-- /wp:paragraph -->\n\n${LIMITED["a hidden paragraph"]}`,
    );
  });
});
