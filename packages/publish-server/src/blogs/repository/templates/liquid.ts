import { type Fault, type Known, type TemplateLanguage, type TemplateUse, unpaired } from "./language.ts";

interface Flavour {
  readonly name: string;
  /** Global. Matches the marks that open something. */
  readonly opening: RegExp;
  readonly pairs: readonly string[];
  readonly singles: readonly string[];
  /** Whether a value that it cannot work out fails the build. */
  readonly isStrict: boolean;
}

const RAW_END = /\{%-?\s*endraw\s*-?%\}/g;
const ENDS: Readonly<Record<string, string>> = { "{{": "}}", "{%": "%}", "{#": "#}" };
const TAG_NAME = /^\{%-?\s*(end)?(\w*)/;
const PLAIN_VALUE = /^\{\{-?\s*(?:[\w.]+|"[^"]*"|'[^']*')\s*-?\}\}$/;
const NAMES_A_FILE = /^\{%-?\s*(?:include|include_relative|render|link|post_url)\s+["']?\/?([^\s"'%,]+)/;

function languageOf(flavour: Flavour): TemplateLanguage {
  const { opening, pairs, singles, isStrict } = flavour;
  return {
    name: flavour.name,

    protect(code) {
      if (code.search(opening) < 0) return code;
      // A raw block cannot hold its own marks, but a quoted text can.
      if (/raw\s*-?%\}|\{$/.test(code)) return code.replace(/\{+[%#]|\{\{+/g, '{{ "$&" }}');
      return `{% raw %}${code}{% endraw %}`;
    },

    scan(text) {
      const uses: TemplateUse[] = [];
      const marks = new RegExp(opening);
      for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
        const { 0: opener, index: offset } = mark;
        if (opener === "#}")
          return {
            uses,
            faults: [{ offset, cause: "#} ends a comment, even in code, and it has no start" }],
          };
        const end = text.indexOf(ENDS[opener] ?? "", offset + 2);
        const typed = text.slice(offset, end + 2);
        // Jekyll's Liquid ends a value at its first closing brace.
        if (end < 0 || (opener === "{{" && !isStrict && typed.indexOf("}") < typed.length - 2))
          return {
            uses,
            faults: [{ offset, cause: `${opener} opens a template tag, even in code, and it has no end` }],
          };
        marks.lastIndex = end + 2;
        const [, ending, name = ""] = TAG_NAME.exec(typed) ?? [];
        if (name === "raw" && !ending) {
          RAW_END.lastIndex = marks.lastIndex;
          if (!RAW_END.test(text)) return { uses, faults: [{ offset, cause: '"raw" is never closed' }] };
          marks.lastIndex = RAW_END.lastIndex;
        } else if (opener !== "{#") uses.push({ offset, typed, name, isEnd: ending !== undefined });
      }
      return { uses, faults: [] };
    },

    faultsOf(uses, known) {
      const names = new Set([...pairs, ...singles, ...known.uses.map(({ name }) => name)]);
      const closed = new Set([...pairs, ...known.uses.filter(({ isEnd }) => isEnd).map(({ name }) => name)]);
      const proven = new Set(known.uses.map(({ typed }) => typed));
      const faultOf = (use: TemplateUse): Fault[] => {
        const { offset, typed, name, isEnd } = use;
        if (proven.has(typed) || isEnd) return [];
        if (typed.startsWith("{{"))
          return isStrict && !PLAIN_VALUE.test(typed)
            ? [{ offset, cause: `it may not know what to make of ${typed}` }]
            : [];
        if (name === "" || !names.has(name)) return [{ offset, cause: `it has no tag "${name}"` }];
        return missingFile(use, known);
      };
      return [...uses.flatMap(faultOf), ...unpaired(uses, ({ name }) => closed.has(name))];
    },
  };
}

function missingFile({ offset, typed }: TemplateUse, { paths }: Known): Fault[] {
  const file = NAMES_A_FILE.exec(typed)?.[1];
  if (file === undefined) return [];
  const isThere = paths.some((path) =>
    [path, path.replace(/\.\w+$/, "")].some((each) => `/${each}`.endsWith(`/${file}`)),
  );
  return isThere ? [] : [{ offset, cause: `it has no file "${file}"` }];
}

const LIQUID_PAIRS = ["if", "unless", "case", "for", "capture", "comment", "tablerow"];
const LIQUID_SINGLES = ["assign", "else", "elsif", "when", "break", "continue", "cycle", "include"];

export const JEKYLL_LIQUID: TemplateLanguage = languageOf({
  name: "Liquid",
  opening: /\{[{%]/g,
  pairs: [...LIQUID_PAIRS, "highlight"],
  singles: [...LIQUID_SINGLES, "include_relative", "link", "post_url"],
  isStrict: false,
});

export const ELEVENTY_LIQUID: TemplateLanguage = languageOf({
  name: "Liquid",
  opening: /\{[{%]/g,
  pairs: LIQUID_PAIRS,
  singles: [...LIQUID_SINGLES, "render"],
  isStrict: true,
});

/** Its marks are Liquid's, and `{#` for a comment. */
export const NUNJUCKS: TemplateLanguage = {
  ...languageOf({
    name: "Nunjucks",
    opening: /\{[{%#]|#\}/g,
    pairs: ["if", "for", "macro", "filter", "call", "block"],
    singles: ["set", "else", "elif", "include"],
    isStrict: true,
  }),
  // It fails on the end of a comment that has no start, even in a raw block.
  protect: (code) => code.replace(/\{+[%#]|\{\{+|#\}/g, '{{ "$&" }}'),
};
