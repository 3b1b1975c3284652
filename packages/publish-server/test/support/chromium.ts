import { existsSync } from "node:fs";
import path from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];

const executablePath = (process.env.PATH ?? "")
  .split(path.delimiter)
  .flatMap((folder) => NAMES.map((name) => path.join(folder, name)))
  .find((file) => existsSync(file));

export const skipsChromium = !executablePath && process.env.DRAFTWIRE_NO_SKIP !== "1";
if (skipsChromium) console.warn("Skipping the browser tests: Chromium is not on the PATH.");

/** A headless Chromium that can resolve no name but 127.0.0.1. */
export function launchChromium(): Promise<Browser> {
  if (!executablePath)
    throw new Error("Chromium is not on the PATH, and DRAFTWIRE_NO_SKIP=1 allows no skip.");
  return chromium.launch({
    executablePath,
    args: ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
}
