import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { once } from "es-toolkit";
import { MDX } from "../file-kinds.ts";
import type { DraftFolder } from "../folder/folder.ts";
import type { Dialect } from "../markdown/dialect.ts";
import type { ParsedDraft } from "../parse.ts";

const JEKYLL_PATH = /(?:^|[\\/])(?:_posts[\\/]|_drafts[\\/]|\d{4}-\d\d-\d\d-[^\\/]*$)/;

/** Obsidian shows each line break, unless the vault's "Strict line breaks" is on. */
function vaultBreaksLines(folder: string): boolean {
  const settings = path.join(folder, ".obsidian");
  if (!existsSync(settings)) return path.dirname(folder) !== folder && vaultBreaksLines(path.dirname(folder));
  const file = path.join(settings, "app.json");
  return !(existsSync(file) && /"strictLineBreaks"\s*:\s*true/.test(readFileSync(file, "utf8")));
}

/** Gives each draft's dialect, reading the vault's settings once. */
export function dialectsIn(
  folder: DraftFolder,
  { runsShortcodes = false, showsCodeTitles }: Pick<Dialect, "runsShortcodes" | "showsCodeTitles"> = {},
): (draft: Pick<ParsedDraft, "path">) => Dialect {
  const common = once(() => {
    const root = folder.root();
    const { isVault } = folder.traits();
    return {
      isJekyll: JEKYLL_PATH.test(`${root}/`),
      isVault,
      breaksLines: isVault && vaultBreaksLines(root),
    };
  });
  const around = once(() => folder.surroundings());
  return (draft) => {
    const { isJekyll, isVault, breaksLines } = common();
    return {
      isVault,
      breaksLines,
      runsShortcodes,
      showsCodeTitles,
      isLiquid: isJekyll || JEKYLL_PATH.test(draft.path),
      siteValues: () => around().siteValuesOf(draft.path),
      quartoSettings: () => around().quartoSettingsOf(draft.path),
      isMdx: MDX.test(draft.path),
    };
  };
}
