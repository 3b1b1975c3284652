import { posix } from "node:path";
import { UserError } from "@draftwire/shared/errors";
import type { Tree } from "../git/tree.ts";
import { ASTRO } from "./astro.ts";
import { ELEVENTY } from "./eleventy.ts";
import type { Generator } from "./generator.ts";
import { HUGO } from "./hugo.ts";
import { JEKYLL } from "./jekyll.ts";

/** Those with the surest signs first: a site of any kind may have a `_config.yml` for GitHub Pages. */
const GENERATORS: readonly Generator[] = [ASTRO, ELEVENTY, HUGO, JEKYLL];

/** Generators that have no table: a file of theirs and, where others use that name too, what it holds. */
const OTHERS: readonly { name: string; file: RegExp; holds?: RegExp }[] = [
  { name: "Zola", file: /^(?:config|zola)\.toml$/, holds: /^base_url\s*=/m },
  { name: "Hexo", file: /^package\.json$/, holds: /"hexo"\s*:/ },
  { name: "Quartz", file: /^quartz\.config\./ },
  { name: "Quarto", file: /^_quarto\.ya?ml$/ },
  { name: "Gatsby", file: /^gatsby-config\./ },
  { name: "Next.js", file: /^next\.config\./ },
  { name: "Nuxt", file: /^nuxt\.config\./ },
  { name: "SvelteKit", file: /^src\/routes\/\+/ },
  { name: "Docusaurus", file: /^docusaurus\.config\./ },
  { name: "VitePress", file: /^\.vitepress\/config\./ },
  { name: "MkDocs", file: /^mkdocs\.ya?ml$/ },
  { name: "Pelican", file: /^pelicanconf\.py$/ },
];

const KNOWN = "Draftwire publishes to Hugo, Jekyll, Astro and Eleventy";

/** `place` names the site's folder for people. */
export async function generatorOf(tree: Tree, place: string): Promise<Generator> {
  for (const { name, file, holds } of OTHERS) {
    const texts = await tree.texts(tree.paths.filter((path) => file.test(path)).slice(0, 1));
    if ([...texts.values()].some((text) => holds?.test(text) ?? true))
      throw new UserError(`${place} is a ${name} site. ${KNOWN}, and does not know what ${name} would show.`);
  }
  const generator = GENERATORS.find(({ sign }) => tree.paths.some((path) => sign.test(path)));
  if (generator) return generator;
  // Eleventy needs no config.
  const manifest = (await tree.texts(["package.json"])).get("package.json");
  if (manifest?.includes('"@11ty/eleventy"')) return ELEVENTY;
  const further = tree.paths.find((path) => GENERATORS.some(({ sign }) => sign.test(posix.basename(path))));
  const advice = further
    ? `If the site is in ${posix.dirname(further)}, name that folder.`
    : "Name the site's own folder, and push its config first.";
  throw new UserError(`What was pushed of ${place} has no site's config. ${KNOWN}. ${advice}`);
}
