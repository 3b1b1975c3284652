import { setTimeout as delay } from "node:timers/promises";
import { UserError } from "../errors.ts";
import { describeFailure } from "../failure.ts";
import { LOG_LEVELS, setLogLevel } from "../log.ts";
import { Service } from "../mcp/service.ts";
import { serveOverStdio } from "../mcp/stdio.ts";
import { CommandLine, type Flag } from "./command-line.ts";
import { helpText } from "./help.ts";
import { HTTP_FLAGS } from "./http-flags.ts";
import type { Program, Subcommand } from "./program.ts";

const DEFAULT_RESULT_BYTES = 24_000;
const MIN_RESULT_BYTES = 1000;
/** Hosts kill a server that lingers, so clean-up gets this long and no longer. */
const CLOSE_GRACE_MS = 1200;

const COMMON_FLAGS: Record<string, Flag> = {
  "max-result-bytes": {
    value: "<n>",
    help: `Largest result; longer ones are paged (default: ${DEFAULT_RESULT_BYTES})`,
  },
  "log-level": { value: "<level>", help: `${LOG_LEVELS.join(", ")} (default: warn); logs go to stderr` },
  version: { short: "v", help: "Print the version" },
  help: { short: "h", help: "Print this help" },
};

/** The whole life of one of the three commands. */
export async function runProgram(program: Program): Promise<void> {
  try {
    process.exitCode = await dispatch(program, process.argv.slice(2));
  } catch (error) {
    process.stderr.write(`${program.command}: ${describeFailure(error)}\n`);
    process.exitCode = 1;
  }
}

async function dispatch(program: Program, argv: readonly string[]): Promise<number> {
  const flags = { ...program.flags, ...HTTP_FLAGS, ...COMMON_FLAGS };
  const doctor: Subcommand = {
    usage: program.usage,
    summary: "Find out why a host cannot connect, and print its config",
    run: async (line) => (await import("./doctor.ts")).runDoctor(program, line),
  };
  const subcommands: Record<string, Subcommand> = { ...program.subcommands, doctor };
  const line = new CommandLine(argv, flags, Object.keys(subcommands));
  setLogLevel(line.choice("log-level", LOG_LEVELS) ?? "warn");

  if (line.has("help") || line.has("version")) {
    console.log(line.has("help") ? helpText(program, subcommands, flags) : program.manifest.version);
    return 0;
  }
  const subcommand = line.subcommand === undefined ? undefined : subcommands[line.subcommand];
  return subcommand ? subcommand.run(line) : serve(program, line);
}

async function serve(program: Program, line: CommandLine): Promise<never> {
  const definition = program.createServer(line);
  const settings = {
    name: program.command,
    version: program.manifest.version,
    maxResultBytes: line.integer("max-result-bytes", MIN_RESULT_BYTES) ?? DEFAULT_RESULT_BYTES,
  };
  if (line.has("http")) {
    const { readHttpSettings } = await import("../http/settings.ts");
    const http = readHttpSettings(line, process.env);
    const { serveOverHttp } = await import("../http/serve.ts");
    await serveOverHttp(new Service(definition, { ...settings, signingKey: http.signingKey }), http);
  } else {
    const stray = Object.keys(HTTP_FLAGS).find((name) => line.has(name));
    if (stray) throw new UserError(`--${stray} needs --http [host:]port.`);
    await serveOverStdio(new Service(definition, { ...settings, signingKey: undefined }));
  }
  await Promise.race([definition.close?.(), delay(CLOSE_GRACE_MS)]);
  process.exit(0);
}
