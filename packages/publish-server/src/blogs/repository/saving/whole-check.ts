// What no post's own plan shows: posts that clash with each other, and pages that need one which goes.
import { uniq } from "es-toolkit";
import type { Git } from "../git/git.ts";
import { knownOf, tagFault } from "../posts/build-check.ts";
import type { Snapshot } from "../posts/snapshot.ts";
import { nameOf, postTextOf } from "../site/post-text.ts";

const REFERS_TO_PAGE = /^(?:(?:rel)?ref|post_url|link|include_relative)$/;

/** Why the site would no longer build, as a clause. */
export async function faultOfWhole(git: Git, before: Snapshot, after: Snapshot): Promise<string | undefined> {
  const written = after.built().filter((file) => before.files.get(file.path) !== file);
  for (const { path, post } of written.filter(
    ({ path, post }) => post.url && post.url !== before.files.get(path)?.post.url,
  )) {
    const rival = after.built().find((other) => other.path !== path && other.post.url === post.url);
    if (rival) return `${path} and ${rival.path} would have one address`;
  }
  const tags = uniq(written.flatMap(({ post }) => post.tags.map(({ name }) => name)));
  return tagFault(tags, before) ?? (await deadReference(git, before, after));
}

async function deadReference(git: Git, before: Snapshot, after: Snapshot): Promise<string | undefined> {
  const { templates } = after.site.setup;
  const gone = before.built().flatMap(({ path }) => (after.tree.has(path) ? [] : nameOf(path)));
  if (!templates || gone.length === 0) return undefined;
  const { commit } = after.tree;
  const search = [
    "grep",
    "--no-color",
    "--no-full-name",
    "-z",
    "-l",
    "-I",
    "--fixed-strings",
    "-f",
    "-",
    commit,
  ];
  const { output } = await git.run(search, { input: `${gone.join("\n")}\n` });
  const naming = output
    .toString()
    .split("\0")
    .map((line) => line.slice(`${commit}:`.length));
  for (const [path, text] of await after.tree.texts(naming)) {
    const uses = templates
      .scan(text)
      .uses.filter(
        ({ name, typed }) => REFERS_TO_PAGE.test(name) && gone.some((each) => typed.includes(each)),
      );
    const [fault] = templates.faultsOf(uses, { ...knownOf(after), uses: [] }, postTextOf(path, text));
    if (fault) return `${path} refers to a post that would be gone; take that out first`;
  }
  return undefined;
}
