import { execFile, execFileSync } from "node:child_process";
import path from "node:path";
import manifest from "../../package.json" with { type: "json" };

export const ROOT = path.join(import.meta.dirname, "../..");

/** One installation of Node, with the npm and npx beside it. */
function describeNode(executable) {
  const major = Number.parseInt(
    execFileSync(executable, ["-p", "process.versions.node"], { encoding: "utf8" }),
    10,
  );
  const PATH = [path.dirname(executable), process.env.PATH].join(path.delimiter);
  // A user's shell has none of the variables with which pnpm and vitest start this check.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(p?npm_(?!config_(registry|nodedir|cafile)$)|NODE_(ENV|PATH)$|VITEST)/.test(name),
  );
  const env = { ...Object.fromEntries(inherited), PATH };
  /** Resolves to the output; rejects with it if the command fails. */
  const run = (command, args, cwd, extra = {}) =>
    new Promise((resolve, reject) => {
      const child = execFile(command, args, { cwd, env: { ...env, ...extra } }, (error, stdout, stderr) =>
        error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout + stderr),
      );
      child.stdin.end();
    });
  return { executable, major, env, run };
}

/** This Node, and the one that DRAFTWIRE_SECOND_NODE names; the oldest first. */
export const NODES = [process.execPath, process.env.DRAFTWIRE_SECOND_NODE]
  .filter(Boolean)
  .map(describeNode)
  .sort((a, b) => a.major - b.major);
export const NEWEST = NODES.at(-1);

export function pnpm(args, cwd) {
  return describeNode(process.execPath).run("npx", ["-y", manifest.packageManager, ...args], cwd);
}
