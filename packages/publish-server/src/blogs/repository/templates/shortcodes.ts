import { posix } from "node:path";
import { readTemplateTag } from "@draftwire/shared/drafts/markdown/syntax/template-tags";
import { type Fault, type Known, type TemplateLanguage, type TemplateUse, unpaired } from "./language.ts";

const BUILT_IN = [
  "details",
  "figure",
  "highlight",
  "instagram",
  "param",
  "qr",
  "ref",
  "relref",
  "vimeo",
  "x",
  "youtube",
];
const BUILT_IN_PAIRS = ["details", "highlight"];
const TEMPLATE_FILE = /(?:^|\/)layouts\/_?shortcodes\/([^.]+)\./;
/** One that is commented out, a whole one, or else only an opening mark. */
const SHORTCODE =
  /\{\{(?:<\/\*.*?\*\/>\}\}|%\/\*.*?\*\/%\}\}|[<%]\s*(\/?)\s*([\w./-]+)(?:(?!\{\{).)*?[>%]\}\}|([<%]))/gs;

/** Hugo's. */
export const SHORTCODES: TemplateLanguage = {
  name: "shortcodes",
  protect: (code) =>
    code.replace(
      /\{\{<(.*?)>\}\}|\{\{%(.*?)%\}\}/gs,
      (tag) => `${tag.slice(0, 3)}/*${tag.slice(3, -3)}*/${tag.slice(-3)}`,
    ),

  scan(text) {
    const uses: TemplateUse[] = [];
    const faults: Fault[] = [];
    for (const { 0: typed, 1: slash, 2: name, 3: stray, index: offset } of text.matchAll(SHORTCODE)) {
      if (stray)
        faults.push({
          offset,
          cause: `Hugo takes ${typed} for a shortcode, even in code, and it has no end`,
        });
      else if (name) uses.push({ offset, typed, name: name.replace(/\/$/, ""), isEnd: slash === "/" });
    }
    return { uses, faults };
  },

  faultsOf(uses, known) {
    const files = known.paths.flatMap((path) => TEMPLATE_FILE.exec(path)?.[1] ?? []);
    const names = new Set([...BUILT_IN, ...files, ...known.uses.map(({ name }) => name)]);
    const closed = [...known.uses, ...uses].filter(({ isEnd }) => isEnd).map(({ name }) => name);
    const pairs = new Set([...BUILT_IN_PAIRS, ...closed]);
    const unknown = uses.filter(({ name, isEnd }) => !isEnd && !names.has(name));
    return [
      ...unknown.map(({ offset, name }) => ({
        offset,
        cause: `it has no shortcode "${name}" (to show one, write {{</* ${name} */>}})`,
      })),
      ...unpaired(uses, ({ name, typed }) => pairs.has(name) && !/\/\s*[>%]\}\}$/.test(typed)),
      ...uses.flatMap((use) => deadReference(use, known)),
    ];
  },
};

function deadReference({ offset, name, typed }: TemplateUse, { paths, uses }: Known): Fault[] {
  if (!/^(?:rel)?ref$/.test(name) || uses.some((use) => use.typed === typed)) return [];
  const target = readTemplateTag(typed).args.take("path", 0)?.replace(/#.*/, "") ?? "";
  const pageOf = (path: string): string =>
    posix.join("/", path.toLowerCase()).replace(/(?:\/_?index)?\.(?:md|markdown|html)$|\/$/, "");
  const isThere = target === "" || paths.some((path) => pageOf(path).endsWith(pageOf(target)));
  return isThere ? [] : [{ offset, cause: `it has no page "${target}"` }];
}
