import { readFileSync } from "node:fs";
import { decodeText } from "@draftwire/shared/text/encoding";
import { attempt } from "es-toolkit";
import { parse } from "jsonc-parser";
import type { Settings } from "../settings.ts";
import { findConfig } from "./find.ts";

/** For the handshake, which a broken file must not stop: the first tool call explains that. */
export function readBlogName(settings: Settings): string | undefined {
  const [, name] = attempt(() => {
    const file = findConfig(settings);
    const given: unknown = file && parse(decodeText(readFileSync(file)));
    const isOwn =
      typeof given === "object" &&
      given !== null &&
      !(
        (settings.db ?? settings.site ?? settings.repository) !== undefined &&
        ("database" in given || "site" in given || "repository" in given)
      );
    return isOwn && "name" in given && typeof given.name === "string" ? given.name : undefined;
  });
  return name ?? undefined;
}
