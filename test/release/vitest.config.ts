import { defineConfig } from "vitest/config";

// These checks reach the npm registry and take minutes, so they are no part of `pnpm test`.
export default defineConfig({
  test: {
    include: ["test/release/*.check.ts"],
    globalSetup: ["test/release/pack.ts"],
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
