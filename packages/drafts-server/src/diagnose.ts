import { accessSync, constants, existsSync, statSync } from "node:fs";
import path from "node:path";
import type { Finding } from "@draftwire/shared/cli/program";
import { counted } from "@draftwire/shared/text/words";
import type { Workspace } from "./workspace.ts";

export async function diagnose(workspace: Workspace): Promise<Finding[]> {
  const folder = await workspace.folder();
  const findings = folder.diagnose();
  if (findings.some(({ level }) => level === "problem")) return findings;

  const { entries } = await (await workspace.catalog()).current();
  const faulty = entries.filter(({ error }) => error !== undefined);
  if (faulty[0]) {
    findings.push({
      level: "warning",
      message: `${counted(faulty.length, "draft")} cannot be published yet, such as ${faulty[0].path}: ${faulty[0].error}`,
      fix: "The check_drafts tool lists them all, with lines.",
    });
  }
  if (!workspace.mayWrite) {
    return [...findings, { level: "ok", message: "Drafts are read-only; --write adds the editing tools." }];
  }
  return [
    ...findings,
    writability(folder.root(), "Drafts are edited in", "Change its permissions, or leave out --write."),
    writability(workspace.dataDirectory, "Replaced versions are kept in", "Name another one with --data."),
  ];
}

function writability(folder: string, use: string, fix: string): Finding {
  return canWriteIn(folder)
    ? { level: "ok", message: `${use} ${folder}.` }
    : { level: "problem", message: `${use} ${folder}, which is not a writable folder.`, fix };
}

/** A folder that does not exist yet is made inside the nearest one that does. */
function canWriteIn(folder: string): boolean {
  if (!existsSync(folder)) return path.dirname(folder) !== folder && canWriteIn(path.dirname(folder));
  try {
    accessSync(folder, constants.W_OK);
    return statSync(folder).isDirectory();
  } catch {
    return false;
  }
}
