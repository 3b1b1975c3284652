// Bundles the server whose package folder is the working directory.
import { chmod, writeFile } from "node:fs/promises";
import { thirdPartyNotices } from "./bundle/notices.ts";
import { bundleServer, sourcesOf } from "./bundle/server.ts";

const chunks = await bundleServer("src/main.ts", "dist");
await writeFile("dist/THIRD-PARTY-NOTICES.txt", `${thirdPartyNotices(sourcesOf(chunks))}\n`);
await chmod("dist/main.js", 0o755);
