// pnpm check:changesets [base]
// Changesets does not know that `shared` is bundled, so by itself it would release no server for it.
import { execFileSync } from "node:child_process";
import readChangesets from "@changesets/read";
import { bundleServer, sourcesOf } from "../bundle/server.ts";
import { readJson, SERVER_FOLDERS } from "./packages.ts";

const [base] = process.argv.slice(2);
const servers = SERVER_FOLDERS.map((folder) => ({ folder, name: readJson(folder, "package.json").name }));
const changesets = await readChangesets(process.cwd());

const problems = changesets.flatMap(({ id, releases }) =>
  releases
    .filter(({ name }) => !servers.some((server) => server.name === name))
    .map(({ name }) => `.changeset/${id}.md names ${name}. Name the servers that bundle the change instead.`),
);
if (base !== undefined) problems.push(...(await findUnreleased(base)));
console.log(problems.join("\n") || "The changesets are in order.");
process.exitCode = problems.length > 0 ? 1 : 0;

async function findUnreleased(since: string): Promise<string[]> {
  const diff = execFileSync("git", ["diff", "--name-only", "-z", "--merge-base", since], {
    encoding: "utf8",
  });
  const changed = diff.split("\0");
  const added = changesets.filter(({ id }) => changed.includes(`.changeset/${id}.md`));
  const named = added.flatMap(({ releases }) => releases.map(({ name }) => name));
  const unreleased: string[] = [];
  for (const { folder, name } of servers.filter((server) => !named.includes(server.name))) {
    const sources = sourcesOf(await bundleServer(`${folder}/src/main.ts`));
    const file = changed.find(
      (each) => each.endsWith(".ts") && sources.some((source) => source.endsWith(`/${each}`)),
    );
    if (file) unreleased.push(`${name} bundles ${file}, but no new changeset names it. Run: pnpm changeset`);
  }
  return unreleased;
}
