// Every kind of message, whole, as the model, the form, the terminal and the page give it.
import { rmSync } from "node:fs";
import path from "node:path";
import { Scratch } from "@draftwire/testing/files";
import { afterAll, afterEach, expect, it } from "vitest";
import { PNG } from "./support/articles.ts";
import { FakeBrowser } from "./support/browser.ts";
import { afterReading, closeSites, draft, TestSite } from "./support/site.ts";

const scratch = new Scratch();
afterEach(closeSites);
afterAll(() => scratch.remove());

const DATE = "date: 2024-03-05";
const FILES = {
  "a.md": draft("Small commits", "Commit often.\n\n![A door](a.png)", `${DATE}\ntags: [git]\nlayout: post`),
  "b.md": draft(
    "Loose ends",
    "See [[missing]].\n\nTODO: ask the person in the photo",
    `${DATE}\nauthor: Ann`,
  ),
  "broken.md": draft("Broken", "![](gone.png)", DATE),
  "later.md": draft("Later", "Soon.", "date: 2099-01-01 09:00"),
  "private/diary.md": draft("Diary", "Mine.", DATE),
  "unfinished.md": draft("Unfinished", "Not yet.", `${DATE}\ndraft: true`),
  "a.png": PNG,
};
const EDITED = { "a.md": FILES["a.md"].replace("Commit often.", "Commit early and often.") };
const EDIT_ON_BLOG = `update posts set body_markdown = body_markdown || '\nAdded there.\n',
  body_html = body_html || '<p>Added there.</p>\n' where slug = 'a'`;

/** Each step of a story adds what was said to one transcript. */
class Story {
  readonly site = new TestSite(FILES);
  private readonly parts: string[] = [];

  note(heading, text) {
    this.parts.push(`## ${heading}\n${text.replace(/ +$/gm, "").trimEnd()}\n`);
  }

  async tools(options = {}) {
    const session = await this.site.serve(options);
    return async (tool, input = {}) => {
      const reply = await session.call(tool, input);
      for (const form of this.site.forms.splice(0)) this.note(`form of ${tool}`, form);
      const structured = reply.structured ? `\n${JSON.stringify(reply.structured)}` : "";
      this.note(
        `${tool} ${JSON.stringify(input)}${reply.isError ? " (error)" : ""}`,
        reply.text + structured,
      );
    };
  }

  async run(...words) {
    const { code, output } = await this.site.run(...words);
    this.note(`${words.join(" ")} (exit ${code})`, output);
  }

  async matches(name) {
    const text = this.parts
      .join("\n")
      .replaceAll(this.site.folder, "<drafts>")
      .replaceAll(this.site.data, "<data>")
      .replace(/^\S*node\S* \S*main\.js|npx -y \S+/gm, "<command>")
      .replace(/\d{4}-\d\d-\d\dT[\d:]+Z (\w+) by \S+/g, "<time> $1 by <account>")
      .replace(/ of \d{4}-\d\d-\d\d \d\d:\d\d UTC/g, " of <time>");
    await expect(text).toMatchFileSnapshot(`messages/${name}.txt`);
  }
}

it("tells the model and the form of one post's life", async () => {
  const story = new Story();
  const call = await story.tools();
  await call("preview_publish", { path: "a.md" });
  for (const file of ["a.md", "a.md", "b.md", "broken.md", "later.md", "unfinished.md"])
    await call("publish_draft", { path: file });
  story.site.write(EDITED);
  await story.site.sql(EDIT_ON_BLOG);
  await call("publish_status");
  await call("preview_publish", { path: "a.md" });
  await call("publish_draft", { path: "a.md" });
  await call("undo_publish", { path: "a.md" });
  await call("pull_post", { post: "a" });
  await call("pull_post", { post: "a" });
  await call("read_post", { post: "a" });
  await call("list_posts");
  await call("unpublish_post", { post: "a" });
  await call("undo_publish", { path: "b.md" });
  rmSync(path.join(story.site.folder, "later.md"));
  await call("pull_post", { post: "later" });
  await story.matches("one-post");
});

it("tells the model and the form of a batch", async () => {
  const story = new Story();
  const call = await story.tools();
  for (const tool of ["preview_publish", "publish_draft", "publish_draft", "undo_publish"])
    await call(tool, { paths: ["**"] });
  await story.matches("batch");
});

it("tells the model why nothing was written", async () => {
  const story = new Story();
  const call = await story.tools({ onForm: () => afterReading({ action: "decline" }) });
  await call("publish_draft", { path: "b.md" });
  await call("publish_draft", { path: "aa.md" });
  await call("publish_draft", { path: "a.md", tags: ["zz"] });
  await call("unpublish_post", { post: "nothing" });
  await call("undo_publish", { path: "a.md" });
  await (await story.tools({ onForm: undefined }))("publish_draft", { path: "a.md" });
  await story.matches("refusals");
});

it("tells a terminal", async () => {
  const story = new Story();
  await story.run("publish", "a.md");
  await story.run("publish", "a.md", "--yes");
  await story.run("publish", "**", "--yes");
  story.site.write(EDITED);
  await story.site.sql(EDIT_ON_BLOG);
  await story.run("status");
  await story.run("publish", "a.md", "--yes");
  await story.run("publish", "a.md", "b.md", "--yes");
  await story.run("pull", "a", "--yes");
  await story.run("pull", "--all", "--yes");
  await story.run("unpublish", "a", "--yes");
  await story.run("undo", "*.md", "--yes");
  await story.run("unpublish", "nothing", "--yes");
  await story.run("publish", "a.md", "--tag", "zz", "--yes");
  await story.run("publish", "aa.md", "--yes");
  await story.matches("terminal");
});

it("tells the review page", async () => {
  const story = new Story();
  const browser = new FakeBrowser(scratch);
  const call = await story.tools({ onForm: undefined, env: browser.env });
  const review = async (tool, input, button) => {
    const called = call(tool, input);
    const tab = await browser.nextTab();
    story.note(`page of ${tool}`, await tab.text());
    const ending = await tab.click(button);
    await called;
    story.note(`page after ${button}`, ending);
  };
  await review("publish_draft", { path: "a.md" }, "Publish");
  await review("publish_draft", { paths: ["**"] }, "Publish");
  story.site.write(EDITED);
  await story.site.sql(EDIT_ON_BLOG);
  await review("publish_draft", { path: "a.md" }, "Cancel");
  await review("pull_post", { post: "a" }, "Pull");
  await review("undo_publish", { path: "b.md" }, "Delete");
  await story.matches("page");
});
