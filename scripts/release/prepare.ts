// npm runs this when it installs the repository from a git URL. It cannot build a pnpm workspace itself.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import manifest from "../../package.json" with { type: "json" };

const isCalledByNpm = process.env.npm_config_user_agent?.startsWith("npm/");
// npm prepares twice: after installing the dependencies, and before packing.
const isBuilt = Object.values(manifest.bin).every((script) => existsSync(script));

if (isCalledByNpm && !isBuilt) {
  // Under `npx --package <git URL>`, the npx below would otherwise install that again.
  const { npm_config_package: _package, ...env } = process.env;
  const pnpm = (command: string): unknown =>
    execSync(`npx -y ${manifest.packageManager} ${command}`, {
      env: { ...env, CI: "true" },
      stdio: ["ignore", 2, 2],
    });
  pnpm("install --frozen-lockfile --ignore-scripts");
  pnpm("--config.verify-deps-before-run=false --recursive run build");
}
