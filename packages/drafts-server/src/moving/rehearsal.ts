import { MARKDOWN, MEDIA } from "@draftwire/shared/drafts/file-kinds";
import type { DraftFolder } from "@draftwire/shared/drafts/folder/folder";
import { UserError } from "@draftwire/shared/errors";
import { quoted } from "@draftwire/shared/text/words";
import { textOf } from "../catalog/text-of.ts";
import { troubleLines } from "../editing/report.ts";
import { Links } from "./links.ts";
import { type Linking, newNames, relinked } from "./relink.ts";
import type { Relocation } from "./relocation.ts";

/** Rewrites the links in memory, and throws if one of them could not name its target after the move. */
export function refuseBrokenLinks(
  folder: DraftFolder,
  move: Relocation,
  linking: readonly Linking[],
  maxBytes: number,
): void {
  const links = new Links(folder, (path) => move.pathAfter(path));
  const broken = linking.flatMap((each) => {
    const [path] = each.draft;
    const names = unspellable(links, withoutEscapes(each), move.fileAt(path));
    return names.map((name) => `${path}: ${quoted(name)}`);
  });
  if (broken.length === 0) return;
  const caption = `Nothing was moved, as these links could not be spelt for ${move.to.path}:`;
  const advice =
    "Choose a plainer path: a wikilink cannot hold [ ] | # or ^, nor some template tags a space. Or make them markdown links first.";
  throw new UserError([...troubleLines(caption, broken, maxBytes), advice].join("\n"));
}

/** Only the links that have no escapes, and lead to a draft or to media. The others can hold any path. */
function withoutEscapes({ draft, targets }: Linking): Linking {
  const plain = [...targets].filter(
    ([, { typed, target }]) =>
      typed.quoting === "plain" && (MARKDOWN.test(target[0]) || MEDIA.test(target[0])),
  );
  return { draft, targets: new Map(plain) };
}

function unspellable(links: Links, linking: Linking, file: string): string[] {
  const { names, lost } = newNames(links, linking, []);
  const text = names.size > 0 ? textOf(file) : undefined;
  const canWrite = (some: ReadonlyMap<string, string>): boolean => {
    try {
      relinked(links, linking.draft[1], text ?? "", some);
      return true;
    } catch (error) {
      if (error instanceof UserError) return false;
      throw error;
    }
  };
  if (text === undefined || canWrite(names)) return lost;
  const unwritten = [...names].filter((entry) => !canWrite(new Map([entry])));
  return [...lost, ...unwritten.flatMap(([key]) => linking.targets.get(key)?.typed.name ?? [])];
}
