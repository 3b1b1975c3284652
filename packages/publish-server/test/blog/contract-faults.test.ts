// On every kind of blog, each step after the person's yes is cut, stalled and killed in turn.
import { existsSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { closeDatabases } from "@draftwire/testing/databases";
import { writeFiles } from "@draftwire/testing/files";
import { startProxy } from "@draftwire/testing/proxy";
import { startSiteProxy } from "@draftwire/testing/site-proxy";
import { retry } from "es-toolkit";
import { afterAll, describe, expect, it } from "vitest";
import { PNG } from "../support/articles.ts";
import {
  CONTRACT_BLOGS,
  closeContractBlogs,
  memoryBlog,
  scratch,
  serveBlog,
} from "../support/contract-blogs.ts";
import { draft, runSqlite, YES } from "../support/site.ts";

afterAll(async () => {
  await closeContractBlogs();
  await closeDatabases();
});

const A = { path: "a.md" };
const [ONE, TWO] = [draft("One", "![](a.png)", "tags: [x]"), draft("Two", "Text.", "tags: [y]")].map((text) =>
  text.replace("\n---", "\ndate: 2024-01-01\n---"),
);
const ACTIONS = {
  create: { call: ["publish_draft", A], from: [], text: ONE },
  update: { call: ["publish_draft", A], from: [TWO], text: ONE },
  unpublish: { call: ["unpublish_post", { post: "a" }], from: [ONE], text: ONE },
  delete: { call: ["undo_publish", A], from: [ONE], text: ONE },
};
const IS_THOROUGH = process.env.DRAFTWIRE_FAULTS === "all";
/** A stall takes a second and a kill a new process, so the other actions meet them only under DRAFTWIRE_FAULTS=all. */
const isDue = (action, fault, isSite) =>
  IS_THOROUGH ||
  (isSite
    ? ["create cut", "create kill", "update cut-reply", "delete cut-reply"].includes(`${action} ${fault}`)
    : action === "create" || fault === "cut-reply" || (action === "delete" && fault === "kill"));
/** A site gets some twenty reads for one write. Short of DRAFTWIRE_FAULTS=all, only those of the post itself fail. */
const isSiteStep = (line) => IS_THOROUGH || !line.startsWith("GET") || /posts&.*include=|\+id:\[/.test(line);

/** Faults in the requests to the blog's server. */
async function overNetwork(blog) {
  const proxy = await (blog.isSite ? startSiteProxy : startProxy)(blog.url);
  let isReached = false;
  const faulted = new Set();
  return {
    options: { url: proxy.url },
    arm: (fault, step, { pid }, cancel) => {
      isReached = false;
      // A try that fails may leave a tag behind, so a site's requests go by their names, not their numbers.
      const names = [];
      const isNext = (line) => {
        const name = line.replace(/[\da-f-]{24,}|\d+/g, "");
        names.push(name);
        const { size } = faulted;
        return (
          !isReached &&
          isSiteStep(line) &&
          faulted.add(name + names.filter((each) => each === name).length).size > size
        );
      };
      proxy.hook = (text, index) => {
        if (blog.isSite ? !isNext(text) : index !== step) return "pass";
        isReached = true;
        if (fault === "kill") process.kill(pid, "SIGKILL");
        if (fault === "cancel") cancel();
        return { kill: "cut-reply", cancel: "pass" }[fault] ?? fault;
      };
    },
    disarm: () => {
      proxy.hook = undefined;
      return isReached;
    },
    idle: proxy.idle,
    close: () => proxy.close(),
  };
}

/** Faults in SQLite's statements: the ledger's, and the blog's if it is a file. */
async function onDisk() {
  const file = path.join(scratch.folder(), "fault");
  const preload = fileURLToPath(new URL("../support/sqlite-faults.cjs", import.meta.url));
  return {
    options: { nodeArgs: ["--require", preload], env: { FAULT: file } },
    arm: (fault, step) => writeFileSync(file, JSON.stringify({ fault, step, id: Math.random() })),
    disarm: () => {
      const isReached = !existsSync(file);
      rmSync(file, { force: true });
      return isReached;
    },
    close: () => {},
  };
}

/** Gives the windows that the fault hit, after checking at each step that the truth was told and can be undone. */
async function faultEveryStep(blog, saboteur, { call, from, text }, fault) {
  const place = { folder: scratch.folder({ "a.md": text, "a.png": PNG }), data: scratch.folder() };
  const witness = await serveBlog(blog, place);
  const succeed = async (...input) => expect(await witness.call(...input)).toMatchObject({ isError: false });
  const world = async () =>
    JSON.stringify([await blog.posts(), blog.keepsImages ? [] : await blog.images()]).replace(
      /uploads\/\d+/g,
      "",
    );
  const reset = async () => {
    while ((await blog.posts()).length > 0) await succeed("undo_publish", A);
    for (const each of from) {
      writeFiles(place.folder, { "a.md": each });
      await succeed("publish_draft", A);
    }
    writeFiles(place.folder, { "a.md": text });
  };
  await reset();
  const before = await world();
  await succeed(...call);
  const after = await world();

  const windows = new Set();
  let [step, victim, cancel, wasAsked] = [0, undefined, undefined, false];
  const onForm = () => {
    wasAsked = true;
    saboteur.arm(fault, step, victim, () => cancel.abort());
    return YES;
  };
  for (let attempts = 0; attempts < 200; attempts++) {
    await reset();
    const args = fault.startsWith("stall")
      ? ["--timeout", blog.isSite || blog.url?.startsWith("mysql") ? "3" : "1"]
      : [];
    victim ??= await serveBlog(blog, place, { ...saboteur.options, args, onForm });
    [cancel, wasAsked] = [new AbortController(), false];
    const reply = await victim.call(...call, cancel.signal).catch(() => undefined);
    if (!reply) await delay(100);
    const isReached = saboteur.disarm() && wasAsked;
    if (!isReached && !reply.isError) return windows;
    if (isReached && fault === "kill") victim = undefined;

    await saboteur.idle?.();
    const ledger = path.join(place.data, "ledger.db");
    const open = runSqlite(ledger, "select 1 from draftwire_changes where phase in ('intended', 'pending')");
    const left = await world();
    // A cancelled call may still be at work.
    const settled = async () => {
      // The site has finished, so the time in which a save could still arrive need not be sat out.
      if (blog.isSite) runSqlite(ledger, "update draftwire_changes set at = '2000-01-01T00:00:00Z'");
      const { text } = await witness.call("publish_status");
      if (text.includes("on its way")) throw new Error(text);
      return text;
    };
    const status = await retry(settled, { retries: 200, delay: 100 });
    const now = await world();
    const isWritten =
      JSON.stringify(await blog.posts()).replace(/uploads\/\d+/g, "") !==
      JSON.stringify(JSON.parse(before)[0]);
    const context = `${fault} at step ${step}: ${reply?.text}`;
    // An image whose post is deleted may outlast a fault; one whose post never came may not.
    if (call[0] !== "undo_publish" || !isWritten) expect(now, context).toBe(isWritten ? after : before);
    expect(status, context).not.toMatch(/changed_on_blog|deleted on the blog|already has/);
    if (reply && !reply.text.startsWith("It is not known")) expect(reply.isError, context).toBe(!isWritten);
    if (reply?.isError) expect(reply.text, context).toMatch(/^(Nothing was written|It is not known)/);

    if (!isWritten) await succeed(...call);
    if (call[0] !== "undo_publish") await succeed("undo_publish", A);
    expect(await blog.posts(), context).toEqual(
      call[0] === "undo_publish"
        ? []
        : JSON.parse(before)[0].map((post) => ({ ...post, html: expect.anything() })),
    );
    windows.add(isWritten ? "after the write" : "before the write");
    if (open.length > 0) windows.add(isWritten ? "written, not settled" : "recorded, not written");
    if (!isWritten && left !== before) windows.add("image stored, post not");
    if (isReached) step++;
  }
  throw new Error("The last step was never passed");
}

// A repository is reached by git, whose faults are in blogs/repository/pushing.test.ts.
for (const { kind, isMissing, isShared, create } of CONTRACT_BLOGS.filter(({ isSource }) => !isSource)) {
  const routes = [
    ...(kind === "sqlite"
      ? []
      : [["request", overNetwork, ["cut", "cut-reply", "stall", "stall-reply", "kill", "cancel"]]]),
    ...(kind === "sqlite" || kind === "memory"
      ? [["statement", onDisk, ["cut", "cut-reply", "stall", "kill"]]]
      : []),
  ];
  describe.skipIf(isMissing)(kind, () => {
    for (const [unit, sabotage, faults] of routes) {
      for (const [name, action] of Object.entries(ACTIONS)) {
        for (const fault of faults.filter((each) => isDue(name, each, isShared))) {
          it(`${name}: ${fault} at every ${unit}`, { concurrent: !isShared, timeout: 600_000 }, async () => {
            const blog = await create();
            const saboteur = await sabotage(blog);
            const windows = await faultEveryStep(blog, saboteur, action, fault).finally(saboteur.close);
            // A last request that never arrives writes nothing, and a cancelled call may go either way.
            const canMissTheWrite = unit === "request" && ["cut", "stall", "cancel"].includes(fault);
            // A site's reads are tried again.
            const mayAlwaysWrite = blog.isSite
              ? fault === "cut-reply"
              : fault === "cancel" && kind === "memory";
            const needed = [
              ...(mayAlwaysWrite ? [] : ["before the write"]),
              ...(canMissTheWrite ? [] : ["after the write"]),
              ...(fault === "kill" ? ["written, not settled"] : []),
              // With no image to store, nothing but requests lies between the record and a remote write.
              ...(fault === "kill" && (unit === "request" || kind === "sqlite" || name === "create")
                ? ["recorded, not written"]
                : []),
              ...(fault === "kill" && name === "create" && !blog.keepsImages
                ? ["image stored, post not"]
                : []),
            ];
            expect([...windows]).toEqual(expect.arrayContaining(needed));
          });
        }
      }
    }
  });
}

it("holds back a second try while a save may still arrive, and then takes that save for its own", async () => {
  const blog = await memoryBlog();
  const place = { folder: scratch.folder({ "a.md": TWO }), data: scratch.folder() };
  const proxy = await startProxy(blog.url);
  let late: string;
  proxy.hook = (text) => {
    late ??= /^GET \/(save\S+)/.exec(text)?.[1];
    return text.startsWith("GET /save") ? "cut" : "pass";
  };
  const session = await serveBlog(blog, place, { url: proxy.url, env: { LATE_MS: "600000" } });
  expect((await session.call("publish_draft", A)).text).toMatch(/^It is not known yet/);
  proxy.hook = undefined;
  expect((await session.call("publish_draft", A)).text).toMatch(/^Nothing was written.*may still arrive/);
  expect((await session.call("publish_status")).text).toContain("may still be on its way");

  await fetch(blog.url + late);
  expect((await session.call("publish_status")).text).toContain("a.md | live | post 1");
  await session.call("undo_publish", A);
  expect(await blog.posts()).toEqual([]);
  await proxy.close();
});
