// What a site's other files, or its plugins, need of a post.
import { afterAll, expect, it } from "vitest";
import { PNG } from "../../support/articles.ts";
import { closeRepositories, TestRepository } from "../../support/repositories.ts";
import { draft } from "../../support/site.ts";
import { ELEVENTY_SITE, HUGO_SITE, JEKYLL_SITE } from "../../support/static-sites.ts";

afterAll(closeRepositories);

it.each(["{% post_url 2020-01-01-old %}", "{% link _posts/2020-01-01-old.md %}"])(
  "does not hide a post that Jekyll needs for %s",
  async (tag) => {
    const linking = { "_posts/2021-01-01-b.md": draft("B", `[It](${tag})`, "layout: post") };
    const repository = new TestRepository({ ...JEKYLL_SITE.files, ...linking });
    const { text } = await (await repository.serve()).call("unpublish_post", { post: "old" });
    expect(text).toContain("2021-01-01-b.md refers to a post that would be gone");
    expect(repository.log()).toHaveLength(1);
  },
);

it("serves a linked image as it is, where Eleventy outputs only its own versions", async () => {
  const config = `import { eleventyImageTransformPlugin } from "@11ty/eleventy-img";
    export default (config) => { config.addPassthroughCopy({ "./public/": "/" }); };
    export const config = { dir: { input: "src" } };`;
  const site = { ...ELEVENTY_SITE.files, "eleventy.config.mjs": config, "public/img/.keep": "" };
  const repository = new TestRepository(site, { "a.md": draft("A", "[Full size](p.png)"), "p.png": PNG });
  await (await repository.serve()).call("publish_draft", { path: "a.md" });
  const [, address] = /\]\((\S+)\)/.exec(repository.read("src/posts/a.md"));
  expect(repository.files()).toContain(`public${address}`);
});

it.each(["l", "ml", "html"])("takes the slug %s as it is", async (slug) => {
  const config = `${HUGO_SITE.files["hugo.toml"]}[permalinks]\nposts = "/:year/:title/"\n`;
  const repository = new TestRepository(
    { ...HUGO_SITE.files, "hugo.toml": config },
    { [`${slug}.md`]: draft("A title") },
  );
  const { text } = await (await repository.serve()).call("publish_draft", { path: `${slug}.md` });
  expect(text).toMatch(new RegExp(`^Created.*/${slug}/\n`));
});
