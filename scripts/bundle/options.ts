import { fileURLToPath } from "node:url";
import type { BuildOptions } from "esbuild";

/** How every server is bundled. What `await import()` names becomes a chunk of its own. */
export const BUNDLE_OPTIONS = {
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  external: ["better-sqlite3", "pg-native"],
  alias: {
    "@modelcontextprotocol/server/_shims": fileURLToPath(new URL("sdk-shims.ts", import.meta.url)),
  },
  legalComments: "none",
  // Bundled CommonJS libraries still call require() for Node's own modules.
  banner: {
    js: 'import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);',
  },
  logLevel: "warning",
} satisfies BuildOptions;
