import { readdirSync, rmSync } from "node:fs";
import path from "node:path";
import { connect, type Session } from "@draftwire/testing/client";
import { tokensOf } from "@draftwire/testing/tokens";
import { printTable } from "../harness/report.ts";
import type { BenchInputs } from "../harness/suite.ts";
import { generatedPost, withoutHeader } from "../publish/posts.ts";

const POSTS = 130;
const LINK = { old: "https://old.example/guide", new: "https://new.example/guide" };

type Call = (tool: string, input: Record<string, unknown>) => Promise<string>;

const JOBS: Readonly<Record<string, (call: Call) => Promise<unknown>>> = {
  "Change a link in the 6 posts that have it": async (call) => {
    await call("pull_post", { query: LINK.old });
    await call("edit_draft", { paths: ["post-*.md"], edits: [LINK] });
    await call("publish_draft", { paths: ["post-*.md"] });
  },
  "List the 10 posts that have no tags": (call) => call("list_posts", { untagged: true }),
  "Find a draft's links to posts that are not there": (call) => call("preview_publish", { path: "new.md" }),
  "Publish a draft that links to an old post by its title": (call) =>
    call("publish_draft", { path: "new.md" }),
};

/** On posts that have no drafts. Tokens are those of each call's name and arguments, and of the longer form of its result. */
export async function benchWholeJobs({ scratch }: BenchInputs): Promise<void> {
  const spent = { calls: 0, questions: 0, tokens: 0 };
  const dataDirectory = scratch.folder();
  const data = ["--data", dataDirectory];
  const serve = (folder: string): Promise<Session> =>
    connect("publish", [folder, ...data], {
      env: { BROWSER: "none" },
      onForm: () => {
        spent.questions++;
        return { action: "accept", content: { confirm: true } };
      },
    });
  const filling = await serve(scratch.folder(oldPosts()));
  await filling.call("publish_draft", { paths: ["**"] }).finally(() => filling.close());
  // Without its ledger, the blog's posts are no draft's.
  for (const name of readdirSync(dataDirectory).filter((each) => each.startsWith("ledger")))
    rmSync(path.join(dataDirectory, name), { recursive: true });

  const folder = scratch.folder({ "new.md": "# New\n\nSee [[Old post 7]], and [this](/posts/gone).\n" });
  const publish = await serve(folder);
  const drafts = await connect("drafts", [folder, ...data, "--write"]);
  const call: Call = async (tool, input) => {
    const { text, structured, isError } = await (tool === "edit_draft" ? drafts : publish).call(tool, input);
    if (isError) throw new Error(`${tool} failed: ${text}`);
    const read = Math.max(tokensOf(text), tokensOf(JSON.stringify(structured ?? "")));
    spent.calls++;
    spent.tokens += tokensOf(`${tool} ${JSON.stringify(input)}`) + read;
    return text;
  };
  const rows: (string | number)[][] = [];
  try {
    for (const [name, job] of Object.entries(JOBS)) {
      Object.assign(spent, { calls: 0, questions: 0, tokens: 0 });
      const started = performance.now();
      await job(call);
      rows.push([name, spent.calls, spent.questions, spent.tokens, performance.now() - started]);
    }
  } finally {
    await Promise.all([publish.close(), drafts.close()]);
  }
  printTable(`Jobs on a blog of ${POSTS} posts`, ["Job", "Calls", "Questions", "Tokens", "ms"], rows);
}

function oldPosts(): Record<string, string> {
  const files = Array.from({ length: POSTS }, (_, index) => {
    const tags = index % 13 === 0 ? "" : "tags: [notes]\n";
    const link = index % 22 === 0 ? `\nRead [the guide](${LINK.old}).\n` : "";
    const body = withoutHeader(generatedPost(index, 4)) + link;
    return [`post-${index}.md`, `---\ntitle: Old post ${index}\n${tags}---\n${body}`];
  });
  return Object.fromEntries(files);
}
