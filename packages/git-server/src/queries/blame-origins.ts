import type { Git } from "../git/git.ts";
import { unquoteName } from "../git/names.ts";
import { collect } from "../git/output.ts";
import { contentOnDisk, entryOnDisk } from "../git/working-tree.ts";
import type { LineRange } from "../input/definitions.ts";

export const IGNORE_FILE = ".git-blame-ignore-revs";
const MAX_IGNORE_FILE_BYTES = 1024 * 1024;

/** The commit that last changed a line, and the file's name in it. */
export interface Origin {
  readonly id: string;
  readonly path: string;
  /** Git's own fields: `author`, `author-time`, `summary` and so on. */
  readonly details: ReadonlyMap<string, string>;
}

export interface Blamed {
  /** By line number. */
  readonly origins: ReadonlyMap<number, Origin>;
  readonly ignoresCommits: boolean;
}

/** No `commit` means the file on disk. */
export async function originsOf(
  git: Git,
  path: string,
  commit: string | undefined,
  { first, last }: LineRange,
): Promise<Blamed> {
  const ignoring = await ignoreOptions(git, commit);
  const options = [
    "--incremental",
    "--no-textconv",
    "--no-ignore-revs-file",
    ...ignoring,
    `-L${first},${last}`,
  ];
  return git.read(
    { args: ["blame", ...options, ...(commit ? [commit] : []), "--", path] },
    async (output) => {
      const origins = new Map<number, Origin>();
      const commits = new Map<string, Map<string, string>>();
      for (let entry = await output.line(); entry !== undefined; entry = await output.line()) {
        const [id = "", , start, count] = entry.split(" ");
        const details = commits.get(id) ?? new Map<string, string>();
        commits.set(id, details);
        for (let key = ""; key !== "filename"; ) {
          const [name = "", ...words] = ((await output.line()) ?? "filename").split(" ");
          details.set(name, words.join(" "));
          key = name;
        }
        const origin = { id, path: unquoteName(details.get("filename") ?? ""), details };
        for (let offset = 0; offset < Number(count); offset++) origins.set(Number(start) + offset, origin);
      }
      return { origins, ignoresCommits: ignoring.length > 0 };
    },
  );
}

/** Git stops at a byte-order mark, a short id or a typo in the file, so an untidy one is read here. */
async function ignoreOptions(git: Git, commit: string | undefined): Promise<string[]> {
  const { repository } = git;
  const bytes = await ignoreFile(git, commit);
  const entries = bytes
    .toString()
    .split("\n")
    .map((line) => line.replace(/#.*/s, "").trim())
    .filter(Boolean);
  if (entries.length === 0) return [];
  const fullId = repository.hashAlgorithm === "sha1" ? /^[0-9a-f]{40}$/ : /^[0-9a-f]{64}$/;
  const isTidy = (bytes[0] ?? 0) < 0x80 && entries.every((entry) => fullId.test(entry));
  if (isTidy && repository.hasWorkingTree) return [`--ignore-revs-file=${IGNORE_FILE}`];

  const names = entries.flatMap((entry) => /^[0-9a-f]{7,64}\b/i.exec(entry) ?? []);
  const ids = await git.objectIds(names.map((name) => `${name}^{commit}`));
  return ids.flatMap((id) => (id ? `--ignore-rev=${id}` : []));
}

async function ignoreFile(git: Git, commit: string | undefined): Promise<Buffer> {
  const { repository } = git;
  if (repository.hasWorkingTree) {
    const content = entryOnDisk(repository, IGNORE_FILE)?.isFile()
      ? contentOnDisk(repository, IGNORE_FILE)
      : [];
    return (await collect(content, MAX_IGNORE_FILE_BYTES)).bytes;
  }
  return git.read({ args: ["cat-file", "--batch"], input: `${commit}:${IGNORE_FILE}\n` }, async (output) => {
    const size = / blob (\d+)$/.exec((await output.line()) ?? "")?.[1] ?? 0;
    return (await collect(output.take(Number(size)), MAX_IGNORE_FILE_BYTES)).bytes;
  });
}
