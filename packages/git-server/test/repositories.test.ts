import { chownSync, mkdirSync, symlinkSync } from "node:fs";
import path from "node:path";
import { describe, expect, it } from "vitest";
import { idsOf, isWindows, Repo, scratch, serve } from "./support/repository.ts";

function twoCommits(repo = new Repo()) {
  repo.commit("One", { "src/a.ts": "1\n2\n" });
  return { repo, head: repo.commit("Two", { "src/a.ts": "1\n3\n" }) };
}

describe("kinds of repository", () => {
  it("resolves a subfolder, and says so", async () => {
    const { repo } = twoCommits();
    const server = await serve([repo.path("src")]);
    expect(await server.text("git_blame", { path: "src/a.ts" })).toContain(
      `src is a subfolder; paths are relative to its repository, ${repo.root}`,
    );
    expect(await server.text("git_status")).toContain("is a subfolder");
    expect(await (await serve([repo.path(".git")])).text("git_status")).toContain("On branch main");
  });

  it.skipIf(isWindows)("takes a link, and a path from the home folder", async () => {
    const { repo } = twoCommits();
    const HOME = scratch.folder();
    symlinkSync(repo.root, path.join(HOME, "link"));
    const server = await serve(["~/link"], { env: { HOME } });
    expect(await server.text("git_blame", { path: path.join(HOME, "link/src/a.ts") })).toContain("2\t3");
  });

  it("serves a linked worktree with a detached HEAD", async () => {
    const { repo } = twoCommits();
    const linked = path.join(scratch.folder(), "linked");
    repo.git("worktree", "add", "--detach", linked, "HEAD~1");
    const server = await serve([linked]);
    expect(await server.text("git_status")).toContain("HEAD is detached");
    expect(await server.text("git_log")).toMatch(/^1 commit/);
    expect(await server.text("git_diff")).toContain("no changes");
  });

  it("serves a bare clone", async () => {
    const { repo, head } = twoCommits();
    const server = await repo.clone("--bare").serve();
    expect(await server.text("git_status")).toContain("bare repository");
    expect(idsOf(await server.text("git_log", { paths: ["src"] }))[0]).toBe(head);
    expect(await server.text("git_grep", { pattern: "3" })).toContain("2\t3");
    expect(await server.text("git_diff", { base: "HEAD~1", head: "HEAD" })).toContain("+3");
    expect(await server.error("git_diff")).toContain("no working tree");
  });

  it("says what a shallow clone hides", async () => {
    const server = await twoCommits().repo.clone("--depth=1").serve();
    expect(await server.text("git_log")).toContain("Shallow clone");
    expect(await server.text("git_show")).toContain("Shallow clone");
    expect(await server.text("git_blame", { path: "src/a.ts" })).toContain("Two [or older]");
    expect(await server.error("git_show", { revision: "HEAD~1" })).toContain("shallow clone");
  });

  it("serves one with no commits", async () => {
    const repo = new Repo();
    repo.write({ staged: "1\n", loose: "2\n" });
    repo.git("add", "staged");
    const server = await repo.serve();
    expect(await server.text("git_status")).toContain("no commits yet");
    expect(await server.text("git_log")).toContain("no commits yet");
    expect(await server.text("git_diff")).toContain("A staged +1\n? loose\n");
    expect(await server.text("git_refs")).toContain("0 branches");
    expect(await server.error("git_show")).toContain("no commits yet");
    expect(await server.error("git_blame", { path: "staged" })).toContain("not been committed");
  });

  it("serves one with SHA-256 ids", async () => {
    const server = await twoCommits(new Repo(scratch.folder(), ["--object-format=sha256"])).repo.serve();
    expect(await server.pages("git_log", { limit: 1, detail: "patch" })).toHaveLength(2);
  });

  it("explains a missing one, and serves it once it is there", async () => {
    const folder = path.join(scratch.folder(), "later");
    const server = await serve([folder]);
    expect(await server.error("git_log")).toContain("is not a folder");
    mkdirSync(folder);
    expect(await server.error("git_log")).toContain("is not in a git repository");
    twoCommits(new Repo(folder));
    expect(await server.text("git_log")).toMatch(/^2 commits/);
    expect(await (await serve([])).error("git_log")).toContain("No repository is served");
  });

  it.skipIf(process.getuid?.() !== 0)(
    "leaves it to safe.directory whether another user's is read",
    async () => {
      const { repo } = twoCommits();
      chownSync(repo.root, 12345, 12345);
      expect(await (await repo.serve()).error("git_log")).toContain("--add safe.directory");
      const HOME = scratch.folder({ ".gitconfig": `[safe]\ndirectory = ${repo.root}\n` });
      expect(await (await repo.serve([], { env: { HOME } })).text("git_status")).toContain("No changes");
    },
  );
});

describe("several repositories", () => {
  it("are chosen by name or path, and no other is reachable", async () => {
    const parent = scratch.folder({ "work/app/src/x": "", "play/app/x": "", "docs/x": "", "private/x": "" });
    const [work, play, docs, other] = ["work/app", "play/app", "docs", "private"].map((name) => {
      const repo = new Repo(path.join(parent, name));
      repo.commit(`In ${name}`);
      return repo;
    });
    work.write({ "nested/x": "" });
    const nested = new Repo(work.path("nested"));
    const server = await serve([work.root, play.root, docs.root]);
    expect(await server.text("git_log", { repo: "play/app" })).toContain("In play/app");
    expect(await server.text("git_log", { repo: docs.root })).toContain("In docs");
    expect(await server.text("git_log", { repo: work.path("src") })).toMatch(
      /src is a subfolder[\s\S]*In work\/app/,
    );
    expect(await server.error("git_log")).toContain("work/app, play/app, docs");
    expect(await server.error("git_log", { repo: "doc" })).toContain('Did you mean "docs"');
    for (const repo of [other.root, nested.root, `${docs.root}/../private`, "../private", parent]) {
      expect(await server.error("git_log", { repo })).toContain("is not served");
    }
  });
});
