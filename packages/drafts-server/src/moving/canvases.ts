import { sep } from "node:path";
import { MARKDOWN } from "@draftwire/shared/drafts/file-kinds";
import type { DraftFolder } from "@draftwire/shared/drafts/folder/folder";
import { parseJson } from "@draftwire/shared/text/json";
import { quoted } from "@draftwire/shared/text/words";
import { once, uniq } from "es-toolkit";
import { textOf } from "../catalog/text-of.ts";
import { Links } from "./links.ts";
import type { Relocation } from "./relocation.ts";

const CANVAS = /\.canvas$/i;
/** A card's file or markdown, or a group's picture. This also finds them in a canvas whose JSON is broken. */
const CARD_VALUE = /"(file|background|text)"\s*:\s*("[^"\\]*(?:\\.[^"\\]*)*")/g;

/**
 * Before a move: a line for each path in an Obsidian canvas that the move will break. A canvas is no draft, so it is
 * never written, and `restore_draft` could not bring one back.
 */
export function staleCanvases(folder: DraftFolder, links: Links, move: Relocation): string[] {
  const boundary = folder.boundary();
  const linksAfter = once(() => new Links(folder, (path) => move.pathAfter(path)));
  const moved = uniq([move.from.path, ...(move.carried?.files ?? [])]);

  const staleFile = (name: string): string[] => {
    const path = moved.find((each) => isNameInVault(name, each, move.fileAt(each)));
    return path ? [`${quoted(name)} is now ${move.pathAfter(path)}.`] : [];
  };
  const staleLinks = (canvas: string, markdown: string): string[] =>
    links.typedIn(canvas, markdown).flatMap((typed) => {
      const target = links.targetOf(canvas, typed);
      if (target === undefined || !moved.includes(target)) return [];
      const after = move.pathAfter(target);
      const isKept = linksAfter().targetOf(move.pathAfter(canvas), typed) === after;
      return isKept ? [] : `${quoted(typed.name)} is now ${after}.`;
    });

  const lines = Array.from(boundary.walk(CANVAS)).flatMap(({ path, file }) => {
    const stale = Array.from((textOf(file) ?? "").matchAll(CARD_VALUE)).flatMap(([, key, json = ""]) => {
      const value = String(parseJson(json) ?? "");
      return key === "text" ? staleLinks(path, value) : staleFile(value);
    });
    if (stale.length === 0) return [];
    // Names outside --only are not for the model to see.
    const isServed = boundary.objection(path.replace(CANVAS, ".md"), MARKDOWN) === undefined;
    return isServed ? stale.map((line) => `${move.pathAfter(path)}: ${line}`) : "A canvas outside --only.";
  });
  return uniq(lines).sort();
}

/** A canvas names a file from the vault's root, which may lie above the served folder. */
function isNameInVault(name: string, path: string, file: string): boolean {
  const comparable = (text: string): string => `/${text.replaceAll(sep, "/")}`.normalize("NFC").toLowerCase();
  return comparable(file).endsWith(comparable(name)) && comparable(name).endsWith(comparable(path));
}
