// Ghost's public API cuts a post's `plaintext` and `excerpt` at the gate only if some HTML stands above it.
// With none it gives the whole text away. Of a limited post without a gate it gives nothing.
import { isShownToAll, type LexicalNode } from "./lexical.ts";

/** Ghost renders these whatever they hold. */
const ALWAYS_RENDERED = [
  "paragraph",
  "heading",
  "extended-heading",
  "quote",
  "extended-quote",
  "aside",
  "list",
  "horizontalrule",
  "callout",
  "toggle",
];

/** Ghost renders each of these cards only if it has this property. */
const RENDERED_WITH: Readonly<Record<string, string>> = {
  html: "html",
  markdown: "markdown",
  codeblock: "code",
  image: "src",
  gallery: "images",
  video: "src",
  audio: "src",
  file: "src",
  embed: "html",
  bookmark: "url",
  button: "buttonUrl",
  header: "header",
  product: "productTitle",
  "call-to-action": "textValue",
};

/** Whether there is a gate, and nothing above it that a visitor is sure to get. */
export function hasBareGate(nodes: readonly LexicalNode[]): boolean {
  const gate = nodes.findIndex(({ type }) => type === "paywall");
  return gate >= 0 && !nodes.slice(0, gate).some(reachesVisitors);
}

/** A card for email does not, and one of an unknown kind may not. */
function reachesVisitors(node: LexicalNode): boolean {
  if (ALWAYS_RENDERED.includes(node.type)) return true;
  const property = RENDERED_WITH[node.type];
  if (property === undefined || !isShownToAll(node)) return false;
  return String(node[property] ?? "").trim() !== "";
}
