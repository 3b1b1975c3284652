import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { UserError } from "@draftwire/shared/errors";
import { type Git, type Ran, reasonOf } from "./git.ts";

/** Where the remote's branch stands. */
export interface Tip {
  readonly branch: string;
  /** Of the default branch, while the branch itself is still to be made. */
  readonly commit: string;
  readonly isNewBranch: boolean;
}

export type Pushed =
  | { readonly kind: "pushed" }
  /** `moved`: someone else was first. `unanswered`: it may have arrived, or may yet. */
  | { readonly kind: "moved" | "refused" | "failed" | "unanswered"; readonly reason: string };

/** A transfer may hold many images, and a pre-push hook may build the site. */
const TRANSFER_FACTOR = 6;
const MOST_FETCHES = 3;
const NEEDS_LOGIN = /could not read (?:Username|Password)|Permission denied|Authentication failed|Host key/i;
const LOGIN_ADVICE =
  "Draftwire lets git ask for nothing. Use a credential helper or a key in ssh-agent, and pass SSH_AUTH_SOCK to this server.";
const CONNECTION_LOST =
  /hung up|unexpected disconnect|RPC failed|early EOF|remote failure|Connection (?:reset|closed)/i;
/** The remote's own check of the old value, where another push slipped in after ours had begun. */
const LOST_RACE = /cannot lock ref|incorrect old value|failed to update ref/;

/** The remote of a person's clone. Reading it adds objects to the clone, and moves no ref. */
export class Remote {
  readonly name: string;
  /** The same for each way to reach it, and without a password: `example.com/ann/blog`. */
  readonly place: string;
  readonly transferMs: number;
  private readonly git: Git;
  private readonly branch: string | undefined;
  private fetched: string | undefined;

  private constructor(git: Git, name: string, place: string, branch: string | undefined) {
    this.git = git;
    this.name = name;
    this.place = place;
    this.branch = branch;
    this.transferMs = git.timeoutMs * TRANSFER_FACTOR;
  }

  /** Without a `branch`, the remote's default one is meant. */
  static async of(git: Git, branch: string | undefined): Promise<Remote> {
    const names = (await git.text(["remote"])).split("\n").filter((name) => name !== "");
    const name = names.length === 1 ? names[0] : names.find((each) => each === "origin");
    if (name === undefined) {
      const fault = names.length === 0 ? "has no remote" : "has several remotes, and none is called origin";
      throw new UserError(`${git.folder} ${fault}. Add the one that the site is built from as origin.`);
    }
    if (branch !== undefined && !(await git.run(["check-ref-format", `refs/heads/${branch}`])).isOk)
      throw new UserError(`"${branch}" cannot be a branch's name. Correct "branch" in draftwire.json.`);
    const address = await git.text(["remote", "get-url", "--", name]);
    return new Remote(git, name, placeOf(address, git.folder), branch);
  }

  /** Asks the remote, and brings the commit here. */
  async tip(): Promise<Tip> {
    for (let fetches = 0; ; fetches++) {
      const { tip, ref } = await this.advertised();
      if (await this.hasWhole(tip.commit)) return tip;
      if (fetches === MOST_FETCHES) throw new UserError(`${this.place} keeps changing. Try again.`);
      const alone = ["--no-tags", "--no-prune", "--no-recurse-submodules", "--no-auto-gc"];
      await this.reach(
        ["fetch", "--quiet", ...alone, "--no-write-fetch-head", "--refmap="],
        [ref],
        this.transferMs,
      );
    }
  }

  /** The commit's parent is `onto`, so the lease rewrites nothing. It keeps us from bringing back what someone removed. */
  async push(commit: string, onto: Tip): Promise<Pushed> {
    const ref = `refs/heads/${onto.branch}`;
    const lease = `--force-with-lease=${ref}:${onto.isNewBranch ? "" : onto.commit}`;
    const alone = ["--no-follow-tags", "--recurse-submodules=no"];
    const args = ["push", "--porcelain", ...alone, lease, "--", this.name, `${commit}:${ref}`];
    const ran = await this.git.run(args, { timeoutMs: this.transferMs });
    return ran.isOk ? { kind: "pushed" } : failureOf(ran);
  }

  private async advertised(): Promise<{ tip: Tip; ref: string }> {
    const own = this.branch === undefined ? [] : [`refs/heads/${this.branch}`];
    const listing = await this.reach(["ls-remote", "--symref"], ["HEAD", ...own], this.git.timeoutMs);
    const commits = new Map(Array.from(listing.matchAll(/^([\da-f]+)\t(.+)$/gm), ([, id, ref]) => [ref, id]));
    const branch = this.branch ?? /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1];
    const ref = own.find((each) => commits.has(each)) ?? "HEAD";
    const commit = commits.get(ref);
    if (branch === undefined || commit === undefined)
      throw new UserError(
        `${this.place} has no default branch. Push the site there first, or set "branch" in draftwire.json.`,
      );
    return { ref, tip: { branch, commit, isNewBranch: own.length > 0 && ref === "HEAD" } };
  }

  /** A fetch that was cut short may have left the commit without its files. */
  private async hasWhole(commit: string): Promise<boolean> {
    if (commit === this.fetched) return true;
    const args = ["rev-list", "--quiet", "--objects", commit, "--not", "--all"];
    if (!(await this.git.run(args)).isOk) return false;
    this.fetched = commit;
    return true;
  }

  private async reach(
    command: readonly string[],
    refs: readonly string[],
    timeoutMs: number,
  ): Promise<string> {
    const ran = await this.git.run([...command, "--", this.name, ...refs], { timeoutMs });
    if (ran.isOk) return ran.output.toString();
    throw new UserError(`git cannot read ${this.place}: ${withAdvice(reasonOf(ran))}`);
  }
}

function withAdvice(reason: string): string {
  return NEEDS_LOGIN.test(reason) ? `${reason} ${LOGIN_ADVICE}` : reason;
}

function failureOf(ran: Ran): Pushed {
  const printed = ran.output.toString();
  const status = /^!\t.*\t(.*)$/m.exec(printed)?.[1];
  // A failing pre-push hook gives no status, and may print its reason on either stream.
  const said = `${ran.errors}\n${status ?? printed}`;
  const reason = withAdvice(reasonOf({ ...ran, errors: said }));
  if (status?.startsWith("[rejected]") || LOST_RACE.test(said)) return { kind: "moved", reason };
  if (status?.startsWith("[remote rejected]")) return { kind: "refused", reason };
  return { kind: ran.hasTimedOut || CONNECTION_LOST.test(said) ? "unanswered" : "failed", reason };
}

function placeOf(address: string, clone: string): string {
  const local = path.resolve(clone, address.replace(/^file:\/\//, ""));
  if (existsSync(local)) return realpathSync(local);
  if (path.isAbsolute(address)) return address;
  return address
    .replace(/^[\w+]+:\/\//, "")
    .replace(/^[^/]*@|[?#].*/g, "")
    .replace(/^([^/:]+):(?:\d+\/|\/)?/, "$1/")
    .replace(/(?:\.git)?\/*$/, "");
}
