import { DraftFolder } from "@draftwire/shared/drafts/folder";
import type { Session } from "@draftwire/shared/testing/client";
import { type Scratch, writeFiles } from "@draftwire/shared/testing/files";
import { tokensOf } from "@draftwire/shared/testing/tokens";
import { interleaved } from "../harness/measure.ts";
import { connectPeer } from "../harness/peers.ts";
import { printTable } from "../harness/report.ts";
import { ask, connectDrafts, using } from "./calls.ts";

const ROUNDS = 7;

type Call = (round: number) => Promise<string>;
/** A name, our call, and mcpvault's if it does the job. */
type Job = readonly [string, Call, Call?];

/** Every tool, prompt and resource. It leaves new drafts in the folder. */
export async function everyJob(folder: string, label: string, scratch: Scratch): Promise<void> {
  const rows: (string | number)[][] = [];
  await using(connectDrafts(folder, scratch), (server) =>
    using(connectPeer("mcpvault", folder), async (peer) => {
      await ask(server, "list_drafts");
      for (const [name, ...calls] of [...readingJobs(folder, server, peer), ...writingJobs(server, peer)]) {
        const tokens: number[] = [];
        const measure =
          (call: Call, side: number) =>
          async (round: number): Promise<number> => {
            const started = performance.now();
            const text = await call(round);
            const elapsed = performance.now() - started;
            if (round === 0) tokens[side] = tokensOf(text);
            return elapsed;
          };
        const [ours = 0, theirs] = await interleaved(
          ROUNDS,
          calls.filter((call) => call !== undefined).map(measure),
        );
        rows.push([name, ours, tokens[0] ?? 0, theirs ?? "–", tokens[1] ?? "–"]);
      }
    }),
  );
  printTable(`Every call, on ${label}`, ["Job", "ms", "Tokens", "mcpvault ms", "Its tokens"], rows);
}

function readingJobs(folder: string, server: Session, peer: Session): Job[] {
  const drafts = new DraftFolder(folder);
  const bySize = drafts
    .paths()
    .map((each) => drafts.read(each))
    .sort((a, b) => a.text.length - b.text.length);
  const path = bySize[Math.floor(bySize.length / 2)]?.path ?? "";
  const long = "long.md";
  const longest = bySize.slice(-5).map(({ body }, index) => `# Part ${index}\n\n${body}`);
  writeFiles(folder, { [long]: longest.join("\n\n") });
  const { client } = server;
  const json = async (reply: Promise<unknown>): Promise<string> => JSON.stringify(await reply);
  const completion = {
    ref: { type: "ref/prompt", name: "review_draft" },
    argument: { name: "path", value: "part-1" },
  } as const;
  return [
    ["List the newest", () => ask(server, "list_drafts")],
    [
      "Search, 20 hits",
      () => ask(server, "list_drafts", { query: "release", limit: 20 }),
      () => ask(peer, "search_notes", { query: "release", limit: 20 }),
    ],
    ["Count tags", () => ask(server, "list_draft_tags"), () => ask(peer, "list_all_tags")],
    ["Read a median post", () => ask(server, "read_draft", { path }), () => ask(peer, "read_note", { path })],
    [
      "Open a long post",
      () => ask(server, "read_draft", { path: long }),
      () => ask(peer, "read_note", { path: long }),
    ],
    ["Read a section", () => ask(server, "read_draft", { path: long, section: "Part 0" })],
    ["Check one post", () => ask(server, "check_drafts", { path })],
    ["Check all posts again", () => ask(server, "check_drafts")],
    ["Review prompt", () => json(client.getPrompt({ name: "review_draft", arguments: { path } }))],
    ["List resources", () => json(client.listResources())],
    ["Read a resource", () => json(client.readResource({ uri: `draft:///${encodeURI(path)}` }))],
    ["Complete a path", () => json(client.complete(completion))],
  ];
}

function writingJobs(server: Session, peer: Session): Job[] {
  const content = `---\ntitle: A new post\ndraft: true\n---\n\nFirst words.\n\n${"A line of the post.\n".repeat(200)}`;
  const versions: string[][] = Array.from({ length: ROUNDS }, () => []);
  const ours =
    (tool: string, input: (round: number) => Record<string, unknown>): Call =>
    async (round) => {
      const text = await ask(server, tool, { path: `ours/${round}.md`, ...input(round) });
      versions[round]?.push(/^version: (\S+)/m.exec(text)?.[1] ?? "");
      return text;
    };
  const theirs =
    (tool: string, input: Record<string, unknown>): Call =>
    (round) =>
      ask(peer, tool, { path: `theirs/${round}.md`, ...input });
  const edit = (change: Record<string, unknown>): Call =>
    ours("edit_draft", (round) => ({ version: versions[round]?.at(-1), ...change }));
  return [
    ["Create", ours("create_draft", () => ({ content })), theirs("write_note", { content })],
    [
      "Replace text",
      edit({ edits: [{ old: "First", new: "Opening" }] }),
      theirs("patch_note", { oldString: "First", newString: "Opening" }),
    ],
    [
      "Set a header key",
      edit({ set: { draft: false } }),
      theirs("update_frontmatter", { frontmatter: { draft: false } }),
    ],
    ["Restore", ours("restore_draft", (round) => ({ version: versions[round]?.[0] }))],
    [
      "Move",
      ours("move_draft", (round) => ({ to: `ours/moved-${round}.md` })),
      (round) =>
        ask(peer, "move_note", { oldPath: `theirs/${round}.md`, newPath: `theirs/moved-${round}.md` }),
    ],
  ];
}
