import envPaths from "env-paths";
import { resolveUserPath } from "../paths.ts";
import type { CommandLine, Flag } from "./command-line.ts";

export const DATA_FLAG: Flag = {
  value: "<dir>",
  help: "Where Draftwire keeps its own files (default: your user data directory)",
  forHost: resolveUserPath,
};

/** The directory may not exist yet. */
export function dataDirectory(line: CommandLine): string {
  return resolveUserPath(line.get("data") ?? envPaths("draftwire", { suffix: "" }).data);
}
