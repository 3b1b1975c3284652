import { existsSync } from "node:fs";
import path from "node:path";
import { connect, ERAS } from "@draftwire/testing/client";
import { toolListTokens } from "@draftwire/testing/tokens";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { agree, argumentsFor, doMainJob, FIRST_TOOL, SERVERS, scratch } from "./support/servers.ts";

/** Each tool with the arguments that hosts' configs and scripts rely on. `!` marks a tool that writes. */
const INTERFACE = {
  drafts: {
    list_drafts: "query tags status since until folder sort limit cursor",
    read_draft: "path find section cursor",
    list_draft_tags: "limit cursor",
    check_drafts: "path cursor",
    "create_draft!": "path content",
    "edit_draft!": "path version edits set",
    "retag_drafts!": "paths tag add remove",
    "move_draft!": "path to",
    "restore_draft!": "path version",
  },
  git: {
    git_status: "cursor",
    git_log: "revision paths author since until message code lines detail limit cursor",
    git_diff: "base head staged paths detail cursor",
    git_show: "revision paths file cursor",
    git_blame: "path lines revision cursor",
    git_refs: "kind match limit cursor",
    git_grep: "pattern revision paths cursor",
  },
  publish: {
    publish_status: "state limit cursor",
    list_posts: "query status tag limit cursor",
    read_post: "post cursor",
    list_tags: "limit cursor",
    preview_publish: "path status tags",
    "publish_draft!": "path status tags",
    "unpublish_post!": "post",
    "undo_publish!": "path",
    "pull_post!": "post path",
  },
};

const nodesOf = (value) =>
  typeof value === "object" && value ? [value, ...Object.values(value).flatMap(nodesOf)] : [];

describe.each(SERVERS)("%s-server", async (name) => {
  const session = await connect(name, argumentsFor(name));
  afterAll(() => session.close());
  const { tools } = await session.client.listTools();

  test("has the promised tools and arguments, and says truly which write", () => {
    const offered = tools.map((tool) => [
      `${tool.name}${tool.annotations.readOnlyHint ? "" : "!"}`,
      Object.keys(tool.inputSchema.properties),
    ]);
    const promised = Object.entries(INTERFACE[name]).map(([tool, list]) => [
      tool,
      expect.arrayContaining(list.split(" ")),
    ]);
    expect(Object.fromEntries(offered)).toEqual(Object.fromEntries(promised));
  });

  test("spends at most 1,500 tokens on at most 9 tools", () => {
    expect(tools.length).toBeLessThanOrEqual(9);
    expect(toolListTokens(tools)).toBeLessThanOrEqual(1500);
  });

  test("has flat, portable schemas", () => {
    for (const { name: tool, inputSchema } of tools) {
      expect(inputSchema, tool).toMatchObject({ type: "object", additionalProperties: false });
      expect(
        Object.keys(inputSchema).filter((key) => /^(any|one|all)Of$/.test(key)),
        tool,
      ).toEqual([]);
      expect(
        nodesOf(inputSchema).filter((node) => "$ref" in node || Array.isArray(node.type)),
        tool,
      ).toEqual([]);
    }
  });

  test("names the known arguments when given an unknown one", async () => {
    for (const { name: tool, inputSchema } of tools) {
      const known = expect.stringContaining(Object.keys(inputSchema.properties).join(", "));
      expect(await session.call(tool, { unheard_of: 1 })).toMatchObject({ isError: true, text: known });
    }
  });

  test("takes a limit sent as text", async () => {
    const lists = tools.filter(
      ({ inputSchema, annotations }) =>
        annotations.readOnlyHint && inputSchema.properties.limit && !inputSchema.required,
    );
    expect(lists).not.toEqual([]);
    for (const { name: tool } of lists)
      expect(await session.call(tool, { limit: "5" })).toMatchObject({ isError: false });
  });

  test("advertises what it implements, and nothing else", async () => {
    const { client } = session;
    const capabilities = client.getServerCapabilities();
    expect(["tools", "prompts", "resources", "completions"]).toEqual(
      expect.arrayContaining(Object.keys(capabilities)),
    );
    for (const [capability, list] of [
      [capabilities.prompts, async () => (await client.listPrompts()).prompts],
      [capabilities.resources, async () => (await client.listResourceTemplates()).resourceTemplates],
    ]) {
      if (capability) expect(await list()).not.toEqual([]);
      else await expect(list()).rejects.toThrow();
    }
  });

  test("connects though its folder is missing, and explains through a tool", async () => {
    const folder = path.join(scratch.folder(), "missing");
    const lost = await connect(name, argumentsFor(name, folder));
    onTestFinished(() => lost.close());
    const { text, isError } = await lost.call(FIRST_TOOL[name]);
    expect([isError, text]).toEqual([true, expect.stringContaining(folder)]);
    expect(text).not.toMatch(/Unexpected failure|^\s+at /m);
    expect(existsSync(folder)).toBe(false);
  });

  test.each(ERAS)("does its main job for a %s client", async (era) => {
    const working = await connect(name, argumentsFor(name), { era, onForm: agree });
    onTestFinished(() => working.close());
    await doMainJob(name, working);
  });
});
