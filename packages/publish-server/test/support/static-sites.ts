// A small site for each generator, and the real generator to build it with.
import { execFile } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { skipsWithout } from "@draftwire/testing/databases";

const TOOLS = path.join(tmpdir(), "draftwire-tools");
const MODULES = path.join(TOOLS, "generators", "node_modules");
/** Astro needs a newer one than Draftwire does. */
const NODE = path.join(TOOLS, "conda", "bin", "node");
const HUGO = process.env.DRAFTWIRE_HUGO ?? path.join(TOOLS, "conda", "bin", "hugo");
const JEKYLL = "/usr/bin/jekyll";

export interface StaticSite {
  readonly name: string;
  /** Each has one post, and each post's page has an `h1`, a `time` and an `article`. */
  readonly files: Record<string, string>;
  isMissing(): boolean;
  /** The command that builds it into `out`. */
  readonly command: readonly [string, ...string[]];
  readonly needsModules?: boolean;
}

const lacks = (name: string, ...files: string[]) =>
  skipsWithout(`${name} (.ci/install-generators)`, files.every(existsSync));
const page = (title: string, day: string, content: string) =>
  `<!doctype html><meta charset="utf-8"><h1>${title}</h1><time>${day}</time><article>${content}</article>`;

export const HUGO_SITE: StaticSite = {
  name: "Hugo",
  files: {
    "hugo.toml": 'baseURL = "https://example.com/"\ndisableKinds = ["home", "section", "taxonomy", "term"]\n',
    "layouts/_default/single.html": page("{{ .Title }}", '{{ .Date.Format "2006-01-02" }}', "{{ .Content }}"),
    "content/posts/old.md": "---\ntitle: Old\ndate: 2020-01-01\n---\n\nAn old post.\n",
  },
  isMissing: () => lacks("Hugo", HUGO),
  command: [HUGO, "--panicOnWarning", "--destination", "out"],
};

export const JEKYLL_SITE: StaticSite = {
  name: "Jekyll",
  files: {
    "_config.yml": "url: https://example.com\nbaseurl: /blog\ntimezone: America/New_York\n",
    "_layouts/post.html": page("{{ page.title | escape }}", '{{ page.date | date: "%F" }}', "{{ content }}"),
    "_posts/2020-01-01-old.md": "---\nlayout: post\ntitle: Old\n---\n\nAn old post.\n",
  },
  isMissing: () => lacks("Jekyll", JEKYLL),
  command: [JEKYLL, "build", "--strict_front_matter", "--destination", "out/blog"],
};

export const ASTRO_SITE: StaticSite = {
  name: "Astro",
  files: {
    "package.json": '{ "type": "module" }',
    "astro.config.mjs": `import { passthroughImageService } from "astro/config";
      export default { site: "https://example.com", cacheDir: ".cache", vite: { cacheDir: ".vite" }, image: { service: passthroughImageService() } };`,
    "src/content.config.ts": `import { defineCollection } from "astro:content";
      import { glob } from "astro/loaders";
      import { z } from "astro/zod";
      const blog = defineCollection({
        loader: glob({ base: "./src/content/blog", pattern: "**/*.md" }),
        schema: ({ image }) => z.object({
          title: z.string(),
          // Shown in lists, as in: title, description.
          description: z.string(),
          pubDate: z.date(),
          heroImage: image().optional(),
          tags: z.array(z.string()).default([]),
        }),
      });
      export const collections = { blog };`,
    "src/pages/writing/[...slug].astro": `---
import { getCollection, render } from "astro:content";
export async function getStaticPaths() {
  return (await getCollection("blog")).map((post) => ({ params: { slug: post.id }, props: post }));
}
const { data } = Astro.props;
const { Content } = await render(Astro.props);
---
${page("{data.title}", "{data.pubDate.toISOString().slice(0, 10)}", "<Content />")}
{data.heroImage && <img class="cover" src={data.heroImage.src} />}`,
    "src/content/blog/old.md":
      "---\ntitle: Old\ndescription: Old\npubDate: 2020-01-01\n---\n\nAn old post.\n",
  },
  isMissing: () => lacks("Astro", NODE, path.join(MODULES, "astro")),
  command: [NODE, "node_modules/.bin/astro", "build", "--outDir", "out"],
  needsModules: true,
};

export const ELEVENTY_SITE: StaticSite = {
  name: "Eleventy",
  files: {
    "eleventy.config.mjs": `export default (config) => { config.addPassthroughCopy("src/img"); };
      export const config = { dir: { input: "src" }, markdownTemplateEngine: "njk" };`,
    "src/_data/site.json": '{ "url": "https://example.com" }',
    "src/_includes/post.njk": page(
      "{{ title }}",
      "{{ page.date.toISOString().slice(0, 10) }}",
      "{{ content | safe }}",
    ),
    "src/posts/old.md":
      "---\nlayout: post.njk\ntitle: Old\ndate: 2020-01-01\ntags: post\n---\n\nAn old post.\n",
  },
  isMissing: () => lacks("Eleventy", NODE, path.join(MODULES, "@11ty")),
  command: [NODE, "node_modules/.bin/eleventy", "--output", "out"],
  needsModules: true,
};

export const STATIC_SITES = [HUGO_SITE, JEKYLL_SITE, ASTRO_SITE, ELEVENTY_SITE];

/** Builds a checkout, and gives the folder that stands for the host's root. Rejects if the build fails. */
export async function buildSite(
  { command: [program, ...args], needsModules }: StaticSite,
  checkout: string,
): Promise<string> {
  if (needsModules) symlinkSync(MODULES, path.join(checkout, "node_modules"));
  const env = {
    PATH: process.env.PATH,
    HOME: checkout,
    LANG: "C.UTF-8",
    TZ: "UTC",
    ASTRO_TELEMETRY_DISABLED: "1",
  };
  await promisify(execFile)(program, args, { cwd: checkout, env }).catch((error) => {
    throw new Error(`The build failed:\n${error.stdout}\n${error.stderr}`);
  });
  return path.join(checkout, "out");
}
