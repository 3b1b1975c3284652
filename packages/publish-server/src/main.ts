#!/usr/bin/env node
import type { CommandLine, Flags } from "@draftwire/shared/cli/command-line";
import { runProgram } from "@draftwire/shared/cli/run";
import manifest from "../package.json" with { type: "json" };
import { DRAFT_STATES } from "./publishing/states.ts";
import { createServer } from "./server.ts";
import { BLOG_FLAGS, FOLDER_FLAGS, SERVER_FLAGS, type Settings, settingsOf } from "./settings.ts";

const CHANGE_FLAGS: Flags = {
  yes: { short: "y", help: "Agree without being asked" },
  overwrite: {
    help: "With --yes: agree also where the blog's edits are lost, or more people can read a post",
  },
  ...FOLDER_FLAGS,
};

const inTerminal = (line: CommandLine): Settings => settingsOf(line, true);
const consentOf = (line: CommandLine): { yes: boolean; overwrite: boolean } => ({
  yes: line.has("yes"),
  overwrite: line.has("overwrite"),
});

void runProgram({
  command: "draftwire-publish",
  manifest,
  operands: ["[folder]"],
  flags: SERVER_FLAGS,
  opensBrowser: true,
  readsVariables: true,
  subcommands: {
    init: {
      summary:
        "Work out how to reach your blog's site, repository or database, and save that as draftwire.json",
      operands: ["[folder]"],
      flags: { yes: { short: "y", help: "Ask nothing, and take what can be inferred" }, ...BLOG_FLAGS },
      run: async (line) =>
        (await import("./commands/init.ts")).runInit(inTerminal(line), { yes: line.has("yes") }),
    },
    status: {
      summary: "Compare every draft with the blog",
      operands: ["<folder>"],
      flags: {
        state: { value: "<state>", help: `Only the drafts in this state: ${DRAFT_STATES.join(", ")}` },
        ...FOLDER_FLAGS,
      },
      run: async (line) =>
        (await import("./commands/status.ts")).runStatus(inTerminal(line), {
          state: line.choice("state", DRAFT_STATES),
        }),
    },
    publish: {
      summary: "Show the plan, ask, and publish",
      operands: ["<folder>", "<path or glob...>"],
      flags: {
        status: { value: "<published|draft>", help: "Show or hide the posts" },
        tag: { value: "<slug>", help: "Add one of the blog's tags; repeatable" },
        "no-tags": { help: "Drop the tags that --tag added before" },
        post: { value: "<slug or id>", help: "The existing post that one draft replaces" },
        ...CHANGE_FLAGS,
      },
      run: async (line) =>
        (await import("./commands/change.ts")).runPublish(inTerminal(line), line.operands.slice(1), {
          status: line.choice("status", ["published", "draft"]),
          tags: line.has("tag") || line.has("no-tags") ? line.all("tag") : undefined,
          post: line.get("post"),
          ...consentOf(line),
        }),
    },
    pull: {
      summary: "Ask, and write posts as drafts, or merge the blog's edits into their drafts",
      operands: ["<folder>", "[slug or id...]"],
      flags: {
        all: { help: "Every post of the blog; run it again to go on after a break" },
        query: { value: "<text>", help: "Every post that has this text or link" },
        images: {
          help: "Also save the blog's own images, and link the drafts to each other, as for moving a blog",
        },
        path: { value: "<path>", help: "The new draft of one post (default: its slug, with .md)" },
        yes: { short: "y", help: "Agree without being asked" },
        ...FOLDER_FLAGS,
      },
      run: async (line) =>
        (await import("./commands/pull.ts")).runPull(inTerminal(line), line.operands.slice(1), {
          all: line.has("all"),
          query: line.get("query"),
          images: line.has("images"),
          path: line.get("path"),
          yes: line.has("yes"),
        }),
    },
    unpublish: {
      summary: "Ask, and hide a post",
      operands: ["<folder>", "<slug or id>"],
      flags: CHANGE_FLAGS,
      run: async (line) =>
        (await import("./commands/change.ts")).runUnpublish(
          inTerminal(line),
          line.operands[1] ?? "",
          consentOf(line),
        ),
    },
    undo: {
      summary: "Ask, and take back the last change to each draft's post",
      operands: ["<folder>", "<path or glob...>"],
      flags: CHANGE_FLAGS,
      run: async (line) =>
        (await import("./commands/change.ts")).runUndo(
          inTerminal(line),
          line.operands.slice(1),
          consentOf(line),
        ),
    },
  },
  createServer: (line) => createServer(settingsOf(line, false)),
  diagnose: async (line) => (await import("./commands/diagnose.ts")).diagnose(settingsOf(line, false)),
});
