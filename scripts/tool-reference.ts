// Rewrites docs/tools.md from the built servers.
import { writeFileSync } from "node:fs";
import { readOffers } from "./reference/offer.ts";
import { renderReference } from "./reference/render.ts";

writeFileSync(new URL("../docs/tools.md", import.meta.url), renderReference(await readOffers()));
