// Ghost serves an image in the size that a screen needs only if its card has the file's own size.
import type { ImageSize } from "../../blog/media-store.ts";
import type { LexicalNode } from "./lexical.ts";

/** The nodes, with a size on each image card that has none. `sizes` are by address. */
export function withImageSizes(
  nodes: readonly LexicalNode[],
  sizes: ReadonlyMap<string, ImageSize> | undefined,
): LexicalNode[] {
  return nodes.map((node) => {
    const size = node.type === "image" && !node.width ? sizes?.get(String(node.src)) : undefined;
    return size ? { ...node, ...size, measured: `${size.width}x${size.height}` } : node;
  });
}
