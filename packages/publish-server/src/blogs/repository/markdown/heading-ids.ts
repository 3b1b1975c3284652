// Links to a heading use the id that the writer's editor gives it. Where the site gives another, that one is added.
import type { Revision } from "@draftwire/shared/drafts/markdown/revision";
import { decodedIfValid } from "@draftwire/shared/text/urls";
import type { Abilities } from "../generators/generator.ts";
import { flattened } from "./runs.ts";

/** Words of which every slugger makes the same. */
const PLAIN_HEADING = /^[a-z\d]+(?:(?:[,:]? |-)[a-z\d]+)*[?!.:]?$/i;

export function missingHeadingIds({ parsed: { blocks } }: Revision, { autoIds }: Abilities): Set<string> {
  if (autoIds === "github") return new Set();
  const linked = new Set(flattened(blocks).map((token) => decodedIfValid(String(token.attrGet("href")))));
  const missing = blocks.flatMap((token, index) => {
    const id = token.type === "heading_open" ? token.attrGet("id")?.toString() : undefined;
    if (id === undefined) return [];
    if (autoIds === "none") return linked.has(`#${id}`) ? id : [];
    const words = (blocks[index + 1]?.children ?? []).map(({ content }) => content).join("");
    const isSame =
      PLAIN_HEADING.test(words) &&
      words
        .toLowerCase()
        .match(/[a-z\d]+/g)
        ?.join("-") === id;
    return isSame ? [] : id;
  });
  return new Set(missing);
}
