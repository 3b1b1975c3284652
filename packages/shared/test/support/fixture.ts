import path from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { afterAll, onTestFinished } from "vitest";
import { BUNDLE_OPTIONS } from "../../../../scripts/bundle/options.ts";
import { connectCommand } from "../../src/testing/client.ts";
import { Scratch } from "../../src/testing/files.ts";
import { serveScript } from "../../src/testing/http.ts";

export const scratch = new Scratch();
afterAll(() => scratch.remove());

/** Bundles the fixture server as the real ones are. */
function bundleFixture() {
  const folder = scratch.folder({ "package.json": '{"type":"module"}' });
  const main = fileURLToPath(new URL("fixture-server.ts", import.meta.url));
  buildSync({ ...BUNDLE_OPTIONS, entryPoints: { main }, outdir: path.join(folder, "dist") });
  return path.join(folder, "dist", "main.js");
}

export const fixture = bundleFixture();

export async function connectFixture(options = {}, args = []) {
  const session = await connectCommand(process.execPath, [fixture, ...args], options);
  onTestFinished(() => session.close());
  return session;
}

/** The server and its clients end with the test. */
export async function serveFixture(args = ["--no-auth"], env = {}) {
  const server = await serveScript([fixture, ...args], env);
  onTestFinished(() => server.stop());
  return {
    ...server,
    async connect(options = {}) {
      const session = await server.connect(options);
      onTestFinished(() => session.close());
      return session;
    },
  };
}
