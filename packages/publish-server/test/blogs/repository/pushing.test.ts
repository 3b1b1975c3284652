// What reaches the remote, what stays as it was in the person's clone, and what happens when git says no.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { writeFiles } from "@draftwire/testing/files";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { PNG } from "../../support/articles.ts";
import { closeRepositories, git, TestRepository } from "../../support/repositories.ts";
import { draft, YES } from "../../support/site.ts";
import { HUGO_SITE } from "../../support/static-sites.ts";

afterAll(closeRepositories);

const A = { path: "a.md" };
const POST = "content/posts/a.md";
const start = (drafts = {}) =>
  new TestRepository(HUGO_SITE.files, { "a.md": draft("One", "First ![](a.png)"), "a.png": PNG, ...drafts });
const publish = async (repository: TestRepository, options = {}) =>
  (await repository.serve(options)).call("publish_draft", A);
const withConfig = (repository: TestRepository, config: object) =>
  repository.write({ "draftwire.json": JSON.stringify(config) });

describe("one yes", () => {
  it("is one commit under the person's name, and leaves all of their own in the clone", async () => {
    const repository = start();
    const { clone } = repository;
    writeFiles(clone, { "unpushed.txt": "Unpushed words" });
    git(clone, "add", ".");
    git(clone, "commit", "--message=Unpushed");
    git(clone, "tag", "--annotate", "--message=Mine", "mine", "HEAD^");
    git(clone, "config", "push.followTags", "true");
    writeFiles(clone, { "staged.txt": "Staged words", "content/posts/old.md": "Edited words" });
    git(clone, "add", "staged.txt");
    repository.pushFromElsewhere({ "theirs.txt": "Theirs" });
    const before = repository.personalState();

    expect((await publish(repository)).isError).toBe(false);
    expect(repository.personalState()).toEqual(before);
    expect(repository.log()).toEqual(["Publish a", "Edit the site", "Edit the site"]);
    expect(git(repository.remote, "show", "--format=%an %ae", "--name-only", "main").split(/\n+/)).toEqual([
      "Writer writer@example.com",
      POST,
      expect.stringMatching(/^static\/images\/\w+\.png$/),
    ]);
    expect(repository.everything()).not.toMatch(/(?:Unpushed|Staged|Edited) words/);
    expect(git(repository.remote, "tag")).toBe("");
  });

  it("is one commit for over a hundred posts, and so is their undo", async () => {
    const many = Array.from({ length: 120 }, (_, index) => [
      `p${index}.md`,
      draft(`Post ${index}`, `Text ${index} ![](a.png)`),
    ]);
    const repository = start(Object.fromEntries(many));
    const before = repository.files();
    const session = await repository.serve();
    const { text } = await session.call("publish_draft", { paths: ["p*.md"] });
    expect(text.match(/^Wrote 120 posts|^Commit/gm)).toHaveLength(2);
    expect(repository.files()).toHaveLength(before.length + 121);
    await session.call("undo_publish", { paths: ["p*.md"] });
    expect([repository.log(), repository.files()]).toEqual([
      ["Remove 120 posts", "Publish 120 posts", "Edit the site"],
      before,
    ]);
  }, 120_000);

  it("goes to the site's folder within a repository", async () => {
    const files = Object.entries(HUGO_SITE.files).map(([name, text]) => [`my site/${name}`, text]);
    const repository = new TestRepository(
      { ...Object.fromEntries(files), README: "Top" },
      { "a.md": draft("One", "![](a.png)"), "a.png": PNG },
    );
    const session = await repository.serve({
      flags: repository.flags(path.join(repository.clone, "my site")),
    });
    const before = repository.files();
    await session.call("publish_draft", A);
    const published = repository.files();
    expect(published).toEqual(expect.arrayContaining([...before, `my site/${POST}`]));
    await session.call("unpublish_post", { post: "a" });
    expect(repository.files()).toEqual(before);
    await session.call("undo_publish", A);
    expect(repository.files()).toEqual(published);
  });
});

describe("what readers may not see", () => {
  it.each([
    ["draft: true", "A hidden post is never pushed"],
    ["date: 2999-01-01", "A post with a future date is never pushed"],
    ["password: sesame", "cannot"],
    ["visibility: members", "cannot"],
    ["private: true", "A private note is never pushed"],
  ])("is never pushed: %s", async (header, why) => {
    const repository = start({ "a.md": draft("One", "A secret. ![](a.png)", header) });
    const session = await repository.serve();
    for (const status of header === "draft: true"
      ? [undefined, "draft"]
      : [undefined, "draft", "published"]) {
      const { text } = await session.call("publish_draft", { ...A, status });
      expect(text).toMatch(/^Nothing was written. a.md is blocked/);
      if (status !== "draft") expect(text).toContain(why);
    }
    await session.call("publish_draft", { paths: ["*.md"] });
    expect([repository.log().length, repository.forms]).toEqual([1, []]);
  });

  it("is not given away by a link, a private image or a part behind a gate", async () => {
    const repository = start({
      "a.md": draft("One", "See [this](plans.md)."),
      "plans.md": draft("Secret plans", "Soon.", "draft: true\nslug: secret-slug"),
      "b.md": draft("Two", "![](private/b.png)"),
      "private/b.png": PNG,
      "c.md": draft("Three", "Free.\n\n<!--members-only-->\n\nA secret."),
    });
    const { text } = await (await repository.serve()).call("publish_draft", { paths: ["*.md"] });
    expect(text).toMatch(/^Wrote 1 post.*3 blocked/);
    expect(repository.everything()).not.toMatch(/secret|plans|PNG/i);
  });

  it("hides the post of a draft that is no longer ready, and keeps its new text at home", async () => {
    const repository = start();
    const before = repository.files();
    const session = await repository.serve();
    await session.call("publish_draft", A);
    repository.write({ "a.md": draft("One", "A secret.", "draft: true") });
    expect((await session.call("publish_draft", A)).structured.action).toBe("unpublished");
    expect(repository.forms.at(-1)).toContain("history keeps the text");
    expect(repository.files()).toEqual(before);
    expect((await session.call("publish_draft", A)).text).toContain("never pushed");
    expect(repository.everything()).not.toContain("secret");

    repository.write({ "a.md": draft("One", "Ready again.") });
    expect((await session.call("publish_draft", A)).structured.status).toBe("pushed");
    await session.call("undo_publish", A);
    expect((await session.call("read_post", { post: "a" })).text).toContain("First");
    expect(repository.files()).toEqual(before);
  });

  it("tells a hidden post from one that was deleted since, and keeps an image that another post shows", async () => {
    const repository = start({ "b.md": draft("Two", "Also ![](a.png)") });
    const session = await repository.serve();
    await session.call("publish_draft", { paths: ["*.md"] });
    await session.call("unpublish_post", { post: "a" });
    expect(repository.files().filter((file) => file.endsWith(".png"))).toHaveLength(1);
    expect((await session.call("publish_status")).text).toMatch(/a.md \| unpublished.*\nb.md \| pushed/);
    await session.call("undo_publish", A);
    repository.pushFromElsewhere({ [POST]: null });
    expect((await session.call("publish_status")).text).toContain("its post was deleted on the blog");
  });

  it("does not hide a post that another page needs for its build", async () => {
    const repository = start();
    const session = await repository.serve();
    await session.call("publish_draft", A);
    repository.pushFromElsewhere({ "content/about.md": '[A]({{< ref "posts/a" >}})' });
    expect((await session.call("unpublish_post", { post: "a" })).text).toMatch(
      /^Nothing was written.*content\/about.md refers/,
    );
  });
});

describe("a remote that moves", () => {
  /** Runs once, just before the push. The other clone has a commit ready. */
  function raceWith(repository: TestRepository, files: Record<string, string>) {
    const other = repository.checkout();
    writeFiles(other, files);
    git(other, "add", ".");
    git(other, "commit", "--message=Race");
    repository.hook(
      path.join(repository.clone, ".git"),
      "pre-push",
      `rm "$0"; unset GIT_DIR; git -C "${other}" push -q`,
    );
  }

  it("is written to again where our files did not change", async () => {
    const repository = start();
    raceWith(repository, { "theirs.txt": "Theirs" });
    const { text } = await publish(repository);
    expect(repository.log()).toEqual(["Publish a", "Race", "Edit the site"]);
    expect(text).toContain(`Commit ${git(repository.remote, "rev-parse", "--short=7", "main")}`);
  });

  it.each([
    [{ [POST]: draft("Theirs") }, "after the question was asked"],
    [{ "hugo.toml": 'baseURL = "https://example.org/"' }, "config changed"],
  ])("is asked about again where they did: %j", async (files, why) => {
    const repository = start();
    raceWith(repository, files);
    expect((await publish(repository)).text).toMatch(new RegExp(`^Nothing was written.*${why}`));
    expect(repository.log()).toEqual(["Race", "Edit the site"]);
  });

  it("does not get back a commit that someone removed from it", async () => {
    const repository = start();
    repository.pushFromElsewhere({ "leak.txt": "Oops" });
    const onForm = () => {
      git(repository.remote, "update-ref", "refs/heads/main", "main^");
      return YES;
    };
    await publish(repository, { onForm });
    expect(repository.log()).toEqual(["Publish a", "Edit the site"]);
  });
});

describe("a push that fails", () => {
  it("gives the remote's reason and the branch setting, which then works", async () => {
    const repository = start({ "b.md": draft("Two") });
    const count = path.join(repository.remote, "pushes");
    repository.hook(
      repository.remote,
      "pre-receive",
      `echo >>"${count}"; ! grep -q heads/main || { echo "Use a pull request" >&2; exit 1; }`,
    );
    const session = await repository.serve();
    const refused = await session.call("publish_draft", { paths: ["*.md"] });
    expect([refused.isError, refused.text]).toEqual([
      true,
      expect.stringMatching(/Use a pull request.*set "branch"/),
    ]);
    expect(readFileSync(count, "utf8")).toBe("\n");

    withConfig(repository, { branch: "posts" });
    expect((await session.call("publish_draft", A)).text).toMatch(/Commit \w+ on posts/);
    expect([repository.log().length, repository.read(POST, "posts")]).toEqual([
      1,
      expect.stringContaining("First"),
    ]);
  });

  it("runs the person's pre-push hook, without Draftwire's secrets, and gives its reason", async () => {
    const repository = start();
    repository.hook(
      path.join(repository.clone, ".git"),
      "pre-push",
      'echo "Lint failed$DRAFTWIRE_SITE_KEY."; exit 1',
    );
    expect((await publish(repository, { env: { DRAFTWIRE_SITE_KEY: "key" } })).text).toMatch(
      /^Nothing was written.*Lint failed\./,
    );
  });

  it("is looked up when its reply is lost, and can be undone", async () => {
    const repository = start();
    const before = repository.files();
    // The remote's own process ends once it has moved the branch, before it answers.
    repository.hook(
      repository.remote,
      "reference-transaction",
      '[ "$1" != committed ] || { rm "$0"; kill -9 $PPID; }',
    );
    const session = await repository.serve();
    expect((await session.call("publish_draft", A)).text).toMatch(/^Created/);
    await session.call("undo_publish", A);
    expect([repository.log().length, repository.files()]).toEqual([3, before]);
  });

  it("is settled by the next process when the server dies during it", async () => {
    const repository = start();
    const session = await repository.serve();
    repository.hook(repository.remote, "post-receive", `rm "$0"; kill -9 ${session.pid}`);
    await expect(session.call("publish_draft", A)).rejects.toThrow();
    const next = await repository.serve();
    expect((await next.call("publish_status")).text).toContain("a.md | pushed");
    expect((await next.call("undo_publish", A)).structured.action).toBe("deleted");
  });

  it("is not called written or lost while it may still arrive", async () => {
    const repository = start();
    repository.hook(repository.remote, "pre-receive", "kill -9 $PPID");
    expect((await publish(repository)).text).toMatch(/^It is not known yet whether this was written/);
  });
});

describe("git", () => {
  function signWith(repository: TestRepository, passphrase: string) {
    const key = path.join(repository.data, "key");
    execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", passphrase, "-f", key]);
    const settings = { "commit.gpgsign": "true", "gpg.format": "ssh", "user.signingkey": key };
    for (const setting of Object.entries(settings)) git(repository.clone, "config", ...setting);
  }

  /** A program that would ask the person, and notes that it was started. */
  function asker(repository: TestRepository) {
    repository.hook(repository.data, "ask", 'touch "$0.ran"');
    const program = path.join(repository.data, "hooks", "ask");
    return {
      env: { GIT_ASKPASS: program, SSH_ASKPASS: program, DISPLAY: ":0" },
      hasRun: () => existsSync(`${program}.ran`),
    };
  }

  it("signs where the person's commits are signed", async () => {
    const repository = start();
    signWith(repository, "");
    await publish(repository);
    expect(git(repository.remote, "cat-file", "commit", "main")).toContain("BEGIN SSH SIGNATURE");
  });

  it("asks for no passphrase, and pushes nothing unsigned", async () => {
    const repository = start();
    const { env, hasRun } = asker(repository);
    signWith(repository, "a passphrase");
    expect((await publish(repository, { env })).text).toMatch(/^Nothing was written.*unlock the key/);
    expect([hasRun(), repository.log().length]).toEqual([false, 1]);
  });

  it("asks for no password, and shows none", async () => {
    const server = createServer((_request, response) =>
      response.writeHead(401, { "www-authenticate": "Basic" }).end(),
    );
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => void server.close());
    const repository = start();
    const { env, hasRun } = asker(repository);
    for (const user of ["", "token-as-user@", "ann:sesame@"]) {
      git(
        repository.clone,
        "remote",
        "set-url",
        "origin",
        `http://${user}127.0.0.1:${server.address().port}/site.git`,
      );
      const { text } = await publish(repository, { env });
      expect(text).toContain("credential helper");
      expect(text).not.toMatch(/sesame|token-as-user/);
    }
    expect(hasRun()).toBe(false);
  });

  it("makes up no author", async () => {
    const repository = start();
    git(repository.clone, "config", "--unset", "user.email");
    expect((await publish(repository)).text).toMatch(/^Nothing was written.*Set user.name and user.email/);
  });

  it("does not write over a submodule", async () => {
    const repository = start();
    const other = repository.checkout();
    git(other, "update-index", "--add", "--cacheinfo", `160000,${git(other, "rev-parse", "HEAD")},static`);
    git(other, "commit", "--message=Add a submodule");
    git(other, "push");
    expect((await publish(repository)).text).toMatch(/^Nothing was written.*static is a submodule/);
  });
});
