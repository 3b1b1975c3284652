import type { Flag } from "./command-line.ts";
import type { Program, Subcommand } from "./program.ts";

export function helpText(
  program: Program,
  subcommands: Readonly<Record<string, Subcommand>>,
  flags: Readonly<Record<string, Flag>>,
): string {
  const commands = Object.entries(subcommands).map(
    ([name, { usage, summary }]) => `  ${program.command} ${name} ${usage}\n      ${summary}`,
  );
  const rows = Object.entries(flags).map(([name, { value, help, short }]) => ({
    label: `${short ? `-${short}, ` : ""}--${name}${value ? ` ${value}` : ""}`,
    help,
  }));
  const width = Math.max(...rows.map(({ label }) => label.length));
  return [
    program.manifest.description,
    "",
    "Usage:",
    `  ${program.command} ${program.usage}\n      Serve MCP on stdio`,
    ...commands,
    "",
    "Options:",
    ...rows.map(({ label, help }) => `  ${label.padEnd(width)}  ${help}`),
  ].join("\n");
}
