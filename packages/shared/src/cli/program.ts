import type { ServerDefinition } from "../mcp/definition.ts";
import type { CommandLine, Flag } from "./command-line.ts";

export interface Subcommand {
  /** What follows the name: `<folder> <path>... [--yes]`. */
  readonly usage: string;
  readonly summary: string;
  /** Resolves to the exit code. A `UserError` is printed and exits with 1. */
  run(line: CommandLine): Promise<number>;
}

/** One thing that `doctor` looked at. */
export interface Finding {
  readonly level: "ok" | "warning" | "problem";
  readonly message: string;
  readonly fix?: string;
}

/** One of the three commands. */
export interface Program {
  /** The command: `draftwire-drafts`. */
  readonly command: string;
  readonly manifest: { readonly name: string; readonly version: string; readonly description: string };
  /** What follows the command when it serves. */
  readonly usage: string;
  readonly flags: Readonly<Record<string, Flag>>;
  /** Its host config then has to pass on the variables that lead to the desktop. */
  readonly opensBrowser?: boolean;
  readonly subcommands?: Readonly<Record<string, Subcommand>>;
  /** Must not fail for a missing folder, repository or database: the tools explain those. */
  createServer(line: CommandLine): ServerDefinition;
  /** The checks of `doctor` that are particular to this server. */
  diagnose(line: CommandLine): Promise<readonly Finding[]>;
}
