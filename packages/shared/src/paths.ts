import { homedir } from "node:os";
import path from "node:path";

/** Makes a configured path absolute. Desktop hosts start servers without a shell, so `~` arrives as typed. */
export function resolveUserPath(typed: string): string {
  return path.resolve(typed.replace(/^~(?=$|[\\/])/, () => homedir()));
}

/** `target` relative to `root` with forward slashes, or undefined when it lies outside. */
export function relativeInside(
  root: string,
  target: string,
  platform: path.PlatformPath = path,
): string | undefined {
  const relative = platform.relative(root, target);
  const segments = relative.split(platform.sep);
  return segments[0] === ".." || platform.isAbsolute(relative) ? undefined : segments.join("/");
}
