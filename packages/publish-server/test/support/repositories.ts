// A site's bare remote, the person's clone of it, and their drafts.
import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { type ConnectOptions, connect, type Session } from "@draftwire/testing/client";
import { Scratch, writeFiles } from "@draftwire/testing/files";
import { YES } from "./site.ts";

type Files = Record<string, string | Uint8Array>;

const scratch = new Scratch();
const sessions: Session[] = [];
/** The settings of whoever runs the tests stay out. */
export const GIT_ENV = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };

export function git(folder: string, ...args: string[]): string {
  const env = { ...process.env, ...GIT_ENV };
  return execFileSync("git", ["-c", "core.quotePath=false", ...args], {
    cwd: folder,
    env,
    encoding: "utf8",
    stdio: "pipe",
  }).trimEnd();
}

export class TestRepository {
  readonly remote = scratch.folder();
  readonly data = scratch.folder();
  readonly clone: string;
  readonly drafts: string;
  /** The message of every form that was shown. */
  readonly forms: string[] = [];

  /** `drafts` are the files of a folder of their own, or the name of a folder in the clone. */
  constructor(site: Files, drafts: Files | string = {}) {
    git(this.remote, "init", "--bare", "--initial-branch=main");
    this.pushFromElsewhere(site);
    this.clone = this.checkout();
    this.drafts = typeof drafts === "string" ? path.join(this.clone, drafts) : scratch.folder(drafts);
  }

  /** A new clone, as a build or another person would make. */
  checkout(): string {
    const folder = scratch.folder();
    git(
      folder,
      "clone",
      "--config=user.name=Writer",
      "--config=user.email=writer@example.com",
      this.remote,
      ".",
    );
    return folder;
  }

  /** Null removes a file. */
  pushFromElsewhere(files: Record<string, string | Uint8Array | null>): void {
    const other = this.checkout();
    for (const [name, content] of Object.entries(files)) {
      if (content === null) rmSync(path.join(other, name));
      else writeFiles(other, { [name]: content });
    }
    git(other, "add", "--all");
    git(other, "commit", "--message=Edit the site");
    git(other, "push", "origin", "HEAD:main");
  }

  write(files: Files): void {
    writeFiles(this.drafts, files);
  }

  readDraft(name: string): string {
    return readFileSync(path.join(this.drafts, name), "utf8");
  }

  /** On the remote. */
  read(file: string, branch = "main"): string {
    return git(this.remote, "show", `${branch}:${file}`);
  }

  readUnmarked(file: string): string {
    return this.read(file).replace(/^# draftwire:\S*\r?\n/m, "");
  }

  files(): string[] {
    return git(this.remote, "ls-tree", "-r", "--name-only", "main").split("\n");
  }

  /** The subjects of the remote's commits, newest first. */
  log(): string[] {
    return git(this.remote, "log", "--format=%s", "main").split("\n");
  }

  /** Every object that the remote has, whether or not a branch leads to it. */
  everything(): string {
    return git(this.remote, "cat-file", "--batch-all-objects", "--batch");
  }

  /** `folder` is the remote, or the clone's `.git`. */
  hook(folder: string, name: string, script: string): void {
    writeFiles(folder, { [`hooks/${name}`]: `#!/bin/sh\n${script}\n` });
    chmodSync(path.join(folder, "hooks", name), 0o755);
  }

  /** All of the clone that is the person's own. */
  personalState(): unknown {
    const index = path.join(this.clone, ".git", "index");
    return {
      index: existsSync(index) && readFileSync(index).toString("base64"),
      refs: git(this.clone, "for-each-ref")
        .split("\n")
        .filter((line) => !line.includes("refs/remotes/")),
      head: git(this.clone, "rev-parse", "--symbolic-full-name", "HEAD"),
      status: git(this.clone, "--no-optional-locks", "status", "--porcelain", "--ignored"),
      edits: git(this.clone, "diff-files", "--patch"),
    };
  }

  flags(folder = this.clone): string[] {
    return ["--repository", folder, "--data", this.data];
  }

  /** The person says yes to every form, unless `onForm` is given. */
  async serve(options: ConnectOptions & { flags?: string[] } = {}): Promise<Session> {
    const session = await connect("publish", [this.drafts, ...(options.flags ?? this.flags())], {
      env: { BROWSER: "none", ...GIT_ENV, ...options.env },
      onForm: (message) => {
        this.forms.push(message);
        return options.onForm?.(message) ?? YES;
      },
    });
    sessions.push(session);
    return session;
  }
}

export async function closeRepositories(): Promise<void> {
  await Promise.all(sessions.splice(0).map((session) => session.close()));
  scratch.remove();
}
