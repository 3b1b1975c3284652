import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { readOffers } from "../scripts/reference/offer.ts";
import { renderReference } from "../scripts/reference/render.ts";

const root = fileURLToPath(new URL("..", import.meta.url));
const read = (file) => readFileSync(path.join(root, file), "utf8");
const pages = readdirSync(path.join(root, "docs"))
  .filter((name) => name.endsWith(".md"))
  .map((name) => `docs/${name}`);

it("has a tool reference that matches the servers (run pnpm docs:tools if not)", async () => {
  expect(read("docs/tools.md")).toBe(renderReference(await readOffers()));
});

it("lists every page in the README", () => {
  expect(pages.filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});

it.each(["README.md", "CONTRIBUTING.md", ...pages])(
  "%s links only to files and headings that exist",
  (page) => {
    const prose = read(page).replace(/```[\s\S]*?```|`[^`\n]*`/g, "");
    const dead = [...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].filter(
      ([, target, anchor]) => {
        const file = target ? path.join(path.dirname(page), target) : page;
        if (!existsSync(path.join(root, file))) return true;
        if (!anchor) return false;
        const headings = [...read(file).matchAll(/^#+ (.*)$/gm)];
        return !headings.some(
          ([, text]) =>
            text
              .toLowerCase()
              .replace(/[^\w -]/g, "")
              .replaceAll(" ", "-") === anchor,
        );
      },
    );
    expect(dead.map(([link]) => link)).toEqual([]);
  },
);
