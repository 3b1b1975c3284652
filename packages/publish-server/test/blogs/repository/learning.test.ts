// A new post looks like the site's own, and what cannot be told is asked or refused.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";
import { builtServer } from "@draftwire/testing/client";
import { afterAll, describe, expect, it } from "vitest";
import { PNG } from "../../support/articles.ts";
import { closeRepositories, GIT_ENV, TestRepository } from "../../support/repositories.ts";
import { draft } from "../../support/site.ts";
import { ASTRO_SITE, ELEVENTY_SITE, HUGO_SITE } from "../../support/static-sites.ts";

afterAll(closeRepositories);

const A = { path: "a.md" };
const HEADER = "date: 2024-03-01\ndescription: Short\ntags: [go]\ncover: a.png\nmath: true\nmood: sad";
const DRAFTS = { "a.md": draft("A title", "![](a.png)", HEADER), "a.png": PNG };
const three = (file: (day: string) => [string, string]) => Object.fromEntries(["01", "02", "03"].map(file));
const schemaOf = (keys: string) => ({
  ...ASTRO_SITE.files,
  "src/content.config.ts": `const blog = defineCollection({ schema: z.object({ title: z.string(), ${keys} }) });`,
});

it.each([
  {
    name: "Hugo's bundles, TOML and permalinks",
    site: {
      "config/_default/hugo.yaml": "baseURL: https://example.com/b/\ntimeZone: Asia/Tokyo",
      "config/_default/permalinks.toml": 'blog = "/:year/:month/:slug/"',
      "content/docs/x.md": draft("Docs"),
      "static/media/2020/x.png": PNG,
      ...three((day) => [
        `content/blog/2020/p${day}/index.md`,
        `+++\ntitle = "P"\ndate = 2020-01-${day}\nsummary = "S"\nauthor = "Ann"\nmath = false\n[cover]\nimage = "/media/2020/x.png"\n+++\n`,
      ]),
    },
    url: "https://example.com/b/2024/03/a/",
    file: "content/blog/2024/a/index.md",
    header:
      '+++\ntitle = "A title"\ndate = 2024-03-01\nsummary = "Short"\ncover.image = "/b/media/IMAGE"\ntags = ["go"]\nauthor = "Ann"\nmath = true\nslug = "a"\n+++',
    image: "static/media",
  },
  {
    name: "Jekyll's layout and a theme's own keys",
    site: {
      "_config.yml": "permalink: pretty",
      "img/x.png": PNG,
      ...three((day) => [
        `_posts/2020-01-${day}-p.markdown`,
        draft("P", "Text", `layout: post\nsubtitle: S${day}\nheader-img: img/x.png`),
      ]),
    },
    url: "/2024/03/01/a/",
    file: "_posts/2024-03-01-a.md",
    header:
      "---\ntitle: A title\ndate: 2024-03-01\nsubtitle: Short\nheader-img: img/IMAGE\ntags: [go]\nlayout: post\n---",
    image: "img",
  },
  {
    name: "Astro's schema",
    site: schemaOf("slug: z.string(), added: z.union([z.string(), z.date()]), draft: z.boolean()"),
    url: "https://example.com/writing/a/",
    file: "src/content/blog/a.md",
    header: '---\ntitle: A title\nadded: "2024-03-01"\ndraft: false\nslug: a\n---',
    image: "public/images",
  },
  {
    name: "Eleventy's tag for posts, and addresses in each header",
    site: {
      ...ELEVENTY_SITE.files,
      ...three((day) => [
        `src/posts/p${day}.md`,
        draft("P", "Text", `layout: post.njk\ndate: 2021-01-${day}\ntags: [post]\npermalink: /2021/p${day}/`),
      ]),
    },
    url: "https://example.com/2024/a/",
    file: "src/posts/a.md",
    header:
      "---\ntitle: A title\ndate: 2024-03-01\ndescription: Short\ntags: [post, go]\nlayout: post.njk\npermalink: /2024/a/\n---",
    image: "src/img",
  },
])("follows $name", async ({ site, url, file, header, image }) => {
  const repository = new TestRepository(site, DRAFTS);
  const session = await repository.serve();
  const { structured, text } = await session.call("publish_draft", A);
  expect(structured, text).toMatchObject({ id: file, url });
  expect(text).toMatch(/keys not used by this blog: .*mood/);
  const name = /\w{24}\.png/.exec(repository.read(file))?.[0] ?? "";
  expect(repository.readUnmarked(file).replaceAll(name, "IMAGE").split("\n\n")[0]).toBe(header);
  expect(repository.files()).toContain(`${image}/${name}`);
  expect((await (await repository.serve()).call("publish_draft", A)).structured.action).toBe("unchanged");
});

it.each([
  [schemaOf('kind: z.enum(["note", "essay"])'), "", "needs kind in the header"],
  [schemaOf('kind: z.enum(["note", "essay"])'), "kind: poem", "only note, essay"],
  [schemaOf("description: z.string().max(4)"), "description: Too long", "at most 4 in description"],
  [{ ...ELEVENTY_SITE.files, "src/tags.njk": "" }, "tags: [C, C++]", "may get one address"],
])("blocks a header that the site would fail on: case %#", async (site, header, why) => {
  const repository = new TestRepository(site, { "a.md": draft("One", "Text.", header) });
  expect((await (await repository.serve()).call("publish_draft", A)).text).toMatch(
    new RegExp(`is blocked:\n.*${why}`),
  );
});

it("gives a post no address that a page has", async () => {
  const repository = new TestRepository(
    { ...ELEVENTY_SITE.files, "src/posts/a.njk": "A page" },
    { "a.md": draft("One") },
  );
  expect((await (await repository.serve()).call("publish_draft", A)).structured.url).toBe(
    "https://example.com/posts/a-2/",
  );
});

it.each([
  [{ "config.toml": 'base_url = "https://example.com"' }, "is a Zola site"],
  [{ "_config.yml": "title: A", "package.json": '{ "hexo": {} }' }, "is a Hexo site"],
  [{ "site/hugo.toml": "" }, "If the site is in site, name that folder"],
  [
    { "hugo.toml": "", "content/notes/a.md": "", "content/essays/a.md": "" },
    "could go to content/essays or content/notes",
  ],
])("refuses %j", async (site, why) => {
  expect((await (await new TestRepository(site, DRAFTS).serve()).call("publish_draft", A)).text).toContain(
    why,
  );
});

describe("in a terminal", () => {
  const run = (repository: TestRepository, ...args: string[]) => {
    const [command, ...rest] = args;
    const line = [builtServer("publish"), command, repository.drafts, "--data", repository.data, ...rest];
    const { stdout, stderr } = spawnSync(process.execPath, line, {
      cwd: repository.drafts,
      env: { ...process.env, ...GIT_ENV },
      encoding: "utf8",
    });
    return stdout + stderr;
  };

  it("init shows a sample beside a real post, and its file is then all that doctor and publish need", () => {
    const repository = new TestRepository(HUGO_SITE.files, DRAFTS);
    const before = repository.personalState();
    const shown = run(repository, "init", "--repository", repository.clone);
    expect(shown).toMatch(
      /content\/posts\/old.md:\n {2}---\n {2}title: Old.*content\/posts\/a-new-post.md:\n {2}---\n {2}title: A new post/s,
    );
    expect(JSON.parse(repository.readDraft("draftwire.json"))).toMatchObject({
      repository: repository.clone,
      postsFolder: "content/posts",
    });
    expect(run(repository, "doctor")).toMatch(
      /Hugo site in .*, branch main, which has 1 post.*Images go to static\/images/s,
    );
    expect([repository.log().length, repository.personalState()]).toEqual([1, before]);
    expect(run(repository, "publish", "a.md", "--yes")).toMatch(/pushed, expected at/);
    expect(existsSync(path.join(repository.data, "blog.db"))).toBe(false);
  });

  it("takes only one kind of blog", () => {
    const repository = new TestRepository(HUGO_SITE.files);
    expect(run(repository, "status", "--repository", repository.clone, "--db", "a.db")).toContain("not both");
  });
});
