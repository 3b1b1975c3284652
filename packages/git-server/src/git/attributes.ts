import { existsSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import type { Git } from "./git.ts";
import { wholeText } from "./process.ts";
import { NO_FILE } from "./settings.ts";

/** The clean filter of each file that has one. Filters never run, so git cannot compare such a file on disk. */
export async function filtersOf(git: Git, files: readonly string[]): Promise<Map<string, string>> {
  const { filters, personalAttributes } = git.repository.settings;
  const values = await attributeOf(git, files, "filter", personalAttributes);
  return new Map([...values].filter(([, filter]) => filters.has(filter)));
}

export function unfilteredRemark(filter: string): string {
  return `may be unchanged: comparing needs the ${filter} filter, which is never run`;
}

/** Whether `.gitattributes` calls a file generated, for the files of which it says either. */
export async function generatedMarks(git: Git, files: readonly string[]): Promise<Map<string, boolean>> {
  const values = await attributeOf(git, files, "linguist-generated", NO_FILE);
  return new Map([...values].map(([file, value]) => [file, value === "set" || value === "true"]));
}

async function attributeOf(
  git: Git,
  files: readonly string[],
  attribute: string,
  personalFile: string,
): Promise<Map<string, string>> {
  const values = new Map<string, string>();
  if (files.length === 0) return values;
  // Few repositories use these attributes, and looking costs far less than starting git.
  const sources = [personalFile, ...attributeFiles(git, files)];
  if (!sources.some((file) => mentions(file, attribute))) return values;

  const args = ["-c", `core.attributesFile=${personalFile}`, "check-attr", "--stdin", "-z", attribute];
  const fields = (await git.read({ args, input: `${files.join("\0")}\0` }, wholeText)).split("\0");
  for (let index = 0; index + 2 < fields.length; index += 3) {
    const [file = "", , value = ""] = fields.slice(index, index + 3);
    if (value !== "unspecified") values.set(file, value);
  }
  return values;
}

function attributeFiles({ repository }: Git, files: readonly string[]): string[] {
  const folders = new Set(["."]);
  for (const file of files) {
    for (let folder = path.posix.dirname(file); !folders.has(folder); folder = path.posix.dirname(folder)) {
      folders.add(folder);
    }
  }
  return [
    path.join(repository.commonDirectory, "info", "attributes"),
    ...[...folders].map((folder) => path.join(repository.root, folder, ".gitattributes")),
  ];
}

function mentions(file: string, attribute: string): boolean {
  return existsSync(file) && statSync(file).isFile() && readFileSync(file).includes(attribute);
}
