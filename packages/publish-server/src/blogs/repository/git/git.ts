import { spawn } from "node:child_process";
import { codeOf, UserError } from "@draftwire/shared/errors";
import { oneLine } from "@draftwire/shared/text/words";
import { omitBy } from "es-toolkit";

export interface RunOptions {
  readonly input?: string | Uint8Array;
  readonly env?: Readonly<Record<string, string>>;
  readonly timeoutMs?: number;
}

export interface Ran {
  readonly isOk: boolean;
  readonly hasTimedOut: boolean;
  readonly output: Buffer;
  readonly errors: string;
}

/** Our own secrets, which hooks must not get; a terminal for GnuPG to ask on; and what points git at another clone. */
const WITHHELD =
  /^(?:DRAFTWIRE_|GPG_TTY$|GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|PREFIX|\w+_PATHSPECS)$)/;

const UNATTENDED = {
  GIT_TERMINAL_PROMPT: "0",
  // Set and empty, this also turns off core.askPass and SSH_ASKPASS.
  GIT_ASKPASS: "",
  SSH_ASKPASS_REQUIRE: "never",
  GCM_INTERACTIVE: "never",
  // Without it, `git status` rewrites the person's index.
  GIT_OPTIONAL_LOCKS: "0",
  GIT_NO_REPLACE_OBJECTS: "1",
  LANGUAGE: "en",
};

const HAS_PROCESS_GROUPS = process.platform !== "win32";

/** The system's git in one folder, with the person's own settings. It has no terminal, so it can ask nothing. */
export class Git {
  readonly folder: string;
  readonly timeoutMs: number;

  constructor(folder: string, timeoutMs: number) {
    this.folder = folder;
    this.timeoutMs = timeoutMs;
  }

  /** What it printed, without the last line's end. Throws git's own reason if it fails. */
  async text(args: readonly string[], options?: RunOptions): Promise<string> {
    return (await this.bytes(args, options)).toString().replace(/\n$/, "");
  }

  /** For a command that is given `-z`. */
  async list(args: readonly string[], options?: RunOptions): Promise<string[]> {
    return (await this.text(args, options)).split("\0").filter((item) => item !== "");
  }

  /** Undefined where the command says no. */
  async textIfAny(args: readonly string[]): Promise<string | undefined> {
    const { isOk, output } = await this.run(args);
    return isOk ? output.toString().trim() : undefined;
  }

  async bytes(args: readonly string[], options?: RunOptions): Promise<Buffer> {
    const ran = await this.run(args, options);
    if (ran.isOk) return ran.output;
    throw new UserError(`git failed in ${this.folder}: ${reasonOf(ran)}`);
  }

  run(args: readonly string[], { input, env, timeoutMs = this.timeoutMs }: RunOptions = {}): Promise<Ran> {
    const inherited = omitBy(process.env, (_value, name) => WITHHELD.test(String(name)));
    const child = spawn("git", args, {
      cwd: this.folder,
      env: { ...inherited, ...UNATTENDED, ...env },
      detached: HAS_PROCESS_GROUPS,
      windowsHide: true,
    });
    const output: Buffer[] = [];
    const errors: Buffer[] = [];
    child.stdout.on("data", (chunk: Buffer) => output.push(chunk));
    child.stderr.on("data", (chunk: Buffer) => errors.push(chunk));
    // Its exit says more than a broken pipe.
    child.stdin.on("error", () => {});
    child.stdin.end(input);

    return new Promise((resolve, reject) => {
      const end = (isOk: boolean, hasTimedOut: boolean): void => {
        clearTimeout(deadline);
        resolve({
          isOk,
          hasTimedOut,
          output: Buffer.concat(output),
          errors: Buffer.concat(errors).toString(),
        });
      };
      const deadline = setTimeout(() => {
        stopWithHelpers(child.pid);
        end(false, true);
      }, timeoutMs);
      child.on("close", (code) => end(code === 0, false));
      child.on("error", (error) => {
        clearTimeout(deadline);
        reject(
          new UserError(`git cannot be started (${codeOf(error)}). Install it, and have it on the PATH.`),
        );
      });
    });
  }
}

/** git's ssh, hooks and signing program are in its process group. */
function stopWithHelpers(pid: number | undefined): void {
  try {
    if (pid !== undefined) process.kill(HAS_PROCESS_GROUPS ? -pid : pid);
  } catch {
    // It has just ended by itself.
  }
}

/** Why git failed, in its own words, on one line and without the password of any address. */
export function reasonOf({ hasTimedOut, errors }: Pick<Ran, "hasTimedOut" | "errors">): string {
  if (hasTimedOut) return "it did not finish in time. If it needs longer, raise --timeout.";
  const lines = errors
    .replace(/(?<=:\/\/)[^\s/]*@/g, "")
    .split("\n")
    .map((line) => line.replace(/^(?:(?:remote|fatal|error): *)+/, "").trim())
    .filter((line) => line !== "" && !/^(?:hint:|failed to push some refs|To |Done$)/.test(line));
  return `${oneLine(lines.join(" "), 500).replace(/\.$/, "") || "it gave no reason"}.`;
}
