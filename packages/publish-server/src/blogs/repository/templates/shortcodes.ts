import { posix } from "node:path";
import { isSoundAddress } from "./go-url.ts";
import {
  type Fault,
  type Known,
  missingImage,
  type Page,
  type TemplateLanguage,
  type TemplateUse,
  unpaired,
  unproven,
} from "./language.ts";

/** Hugo's own, each with the shapes of arguments that it is known to take. */
const BUILT_IN: ReadonlyMap<string, RegExp> = new Map([
  ["details", /^(?:(?:class|name|open|summary|title)=\w+ ?)*$/],
  [
    "figure",
    /^(?=.*\bsrc=text)(?:(?:alt|attr|attrlink|caption|class|height|link|loading|rel|src|target|title|width)=\w+ ?)+$/,
  ],
  ["highlight", /^text$/],
  ["instagram", /^text$/],
  ["param", /^text$/],
  ["qr", /^text=text$/],
  ["ref", /^(?:path=)?text$/],
  ["relref", /^(?:path=)?text$/],
  ["vimeo", /^(?:id=)?(?:text|number)$/],
  ["x", /^id=\w+ user=text$/],
  ["youtube", /^(?:text|(?:class=text )?(?:end=number )?id=text(?: start=number)?(?: title=text)?)$/],
]);
const BUILT_IN_PAIRS = ["details", "highlight"];
/** Sticky. Its groups are the name, if it has one, and the value in one of three spellings. */
const ARGUMENT = /\s+(?:([\w-]+)=)?(?:"((?:[^"\\\n]|\\.)*)"|`([^`]*)`|([\w.-][\w./-]*))/gy;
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

  faultsOf(uses, known, page) {
    const pairs = new Set([
      ...BUILT_IN_PAIRS,
      ...known.uses.filter(({ isEnd }) => isEnd).map(({ name }) => name),
    ]);
    const faults = uses.flatMap((use): Fault[] => {
      const cause = use.isEnd ? undefined : causeAgainst(use, known, page);
      return cause ? [{ offset: use.offset, cause }] : [];
    });
    // One that is not known has its fault already.
    const named = uses.filter(({ name }) => isNamed(name, known));
    return [
      ...faults,
      ...unpaired(named, ({ name, typed }) => pairs.has(name) && !/\/\s*[>%]\}\}$/.test(typed)),
    ];
  },
};

function isNamed(name: string, { uses }: Known): boolean {
  return BUILT_IN.has(name) || uses.some((use) => use.name === name);
}

function causeAgainst(use: TemplateUse, known: Known, page: Page): string | undefined {
  const { name, typed } = use;
  if (!isNamed(name, known))
    return `${unproven(`the shortcode "${name}"`)} (to show one, write {{</* ${name} */>}})`;
  const alike = known.uses.filter((other) => other.name === name && !other.isEnd);
  const isProven = alike.some((other) => other.typed === typed);
  const { shape, values } = argumentsOf(use);
  const [first = ""] = values;
  // The same words may name another page, or none, when they stand in another post.
  if (/^(?:rel)?ref$/.test(name) && values.length === 1)
    return hasPage(first, known, page) ? undefined : `it has no page "${first}"`;
  if (name === "param")
    return values.length === 1 && page.values[first]
      ? undefined
      : `the header has no "${first}" for ${typed}`;
  if (isProven) return undefined;
  const hasKnownShape =
    shape !== undefined &&
    (BUILT_IN.get(name)?.test(shape) || alike.some((other) => argumentsOf(other).shape === shape));
  if (!hasKnownShape) return unproven(typed);
  const unsound = values.find((value) => /^\S*\/\S*$/.test(value) && !isSoundAddress(value));
  if (unsound) return `Hugo may refuse the address "${unsound}"`;
  return BUILT_IN.has(name) ? undefined : missingImage(use, known);
}

/** The shape has their names and kinds: `alt=text width=number`. Those that Hugo may not read have none. */
function argumentsOf({ typed }: TemplateUse): { shape: string | undefined; values: string[] } {
  const list = typed.replace(/^\{\{[<%]\s*[\w.-]+(?:\/[\w.-]+)*|\s*\/?\s*[>%]\}\}$/g, "");
  const found = Array.from(list.matchAll(ARGUMENT), ([whole, key, quoted, raw, bare]) => {
    const value = quoted ?? raw ?? bare ?? "";
    return { whole, key, value, kind: kindOf(value) };
  });
  const named = found.filter(({ key }) => key !== undefined);
  const isRead =
    found.map(({ whole }) => whole).join("") === list && [0, found.length].includes(named.length);
  if (!isRead) return { shape: undefined, values: [] };
  const parts =
    named.length > 0 ? named.map(({ key, kind }) => `${key}=${kind}`).sort() : found.map(({ kind }) => kind);
  return { shape: parts.join(" "), values: found.map(({ value }) => value) };
}

function kindOf(value: string): string {
  if (value === "") return "empty";
  if (/^(?:true|false)$/.test(value)) return "flag";
  return /^\d+$/.test(value) ? "number" : "text";
}

/** Hugo looks beside the post, then from the content's top, and then for the only page of that name. */
function hasPage(reference: string, { paths, pages }: Known, { path }: Page): boolean {
  const target = reference.replace(/#.*/, "");
  const pageOf = (...parts: string[]): string =>
    posix
      .join("/", ...parts)
      .toLowerCase()
      .replace(/(?:\/_?index)?\.(?:md|markdown|html)$|\/$/, "");
  const all = paths
    .filter((each) => each.startsWith(pages) && /\.(?:md|markdown|html)$/.test(each))
    .map((each) => pageOf(each));
  const places = target.startsWith("/") ? [pages] : [posix.dirname(path), pages];
  if (target === "" || places.some((place) => all.includes(pageOf(place, target)))) return true;
  return !target.includes("/") && all.filter((each) => each.endsWith(pageOf(target))).length === 1;
}
