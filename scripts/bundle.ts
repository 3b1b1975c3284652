// Bundles the server whose package folder is the working directory.
import { chmod, rm, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { thirdPartyNotices } from "./bundle/notices.ts";
import { BUNDLE_OPTIONS } from "./bundle/options.ts";

await rm("dist", { recursive: true, force: true });
const { metafile } = await build({
  ...BUNDLE_OPTIONS,
  entryPoints: ["src/main.ts"],
  outdir: "dist",
  metafile: true,
});
await writeFile("dist/THIRD-PARTY-NOTICES.txt", `${thirdPartyNotices(metafile)}\n`);
await chmod("dist/main.js", 0o755);
