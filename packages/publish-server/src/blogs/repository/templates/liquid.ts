import { posix } from "node:path";
import {
  type Fault,
  type Known,
  missingImage,
  type TemplateLanguage,
  type TemplateUse,
  unpaired,
  unproven,
} from "./language.ts";

interface Flavour {
  readonly name: string;
  /** Global. Matches the marks that open something. */
  readonly opening: RegExp;
  readonly pairs: readonly string[];
  /** By tag: a pattern for the arguments that it is known to take. The empty name is for `{{ a value }}`. */
  readonly forms: Readonly<Record<string, string>>;
  /** Whether a value ends at its first closing brace. */
  readonly endsAtBrace?: boolean;
}

const RAW_END = /\{%-?\s*endraw\s*-?%\}/g;
const ENDS: Readonly<Record<string, string>> = { "{{": "}}", "{%": "%}", "{#": "#}" };
const TAG_NAME = /^\{%-?\s*(end)?(\w*)/;
/** The tags that only go on with another, by those that they may stand directly in. */
const BRANCHES: ReadonlyMap<string, readonly string[]> = new Map([
  ["else", ["if", "unless", "case", "for"]],
  ["elsif", ["if", "unless"]],
  ["elif", ["if"]],
  ["when", ["case"]],
]);

function languageOf(flavour: Flavour): TemplateLanguage {
  const { opening, pairs, forms, endsAtBrace } = flavour;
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
        if (end < 0 || (opener === "{{" && endsAtBrace && typed.indexOf("}") < typed.length - 2))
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
      const closed = new Set([...pairs, ...known.uses.filter(({ isEnd }) => isEnd).map(({ name }) => name)]);
      const proven = new Set(known.uses.map(({ typed }) => typed));
      const shapes = new Set(known.uses.map(shapeOf));
      const causeAgainst = (use: TemplateUse): string | undefined => {
        const { typed, name, isEnd } = use;
        if (proven.has(typed)) return undefined;
        if (isEnd) return argumentsOf(use) === "" ? undefined : unproven(typed);
        const form =
          Object.hasOwn(forms, name) && (name !== "" || typed.startsWith("{{")) ? forms[name] : undefined;
        if (form !== undefined && new RegExp(`^(?:${form})$`).test(argumentsOf(use)))
          return missingPage(use, known);
        return shapes.has(shapeOf(use))
          ? (missingPage(use, known) ?? missingImage(use, known))
          : unproven(typed);
      };
      const faults = uses.flatMap((use): Fault[] => {
        const cause = causeAgainst(use);
        return cause ? [{ offset: use.offset, cause }] : [];
      });
      return [...faults, ...strayBranches(uses, closed), ...unpaired(uses, ({ name }) => closed.has(name))];
    },
  };
}

function argumentsOf({ typed }: TemplateUse): string {
  return typed
    .replace(/^\{(?:\{-?|%-?\s*\w*)|-?[%}]\}$/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** What is left of a tag without its texts and numbers. The file that it takes in stays, and so does code. */
function shapeOf(use: TemplateUse): string {
  const { name, typed, isEnd } = use;
  const list = argumentsOf(use);
  const file = /^(?:include|render|extends|import|from)/.test(name) ? list.split(/[ ,]/)[0] : "";
  const shape = list.replace(/"[^"\\]*"|'[^'\\]*'/g, '""').replace(/\b[1-9]\d*\b/g, "1");
  // A plugin's tag may take bare words: `{% youtube dQw4w9WgXcQ %}`.
  const isWords =
    name !== "" && !/^(?:if|unless|els?if|for|assign|set)$/.test(name) && /^\w[\w./-]*$/.test(shape);
  return [typed.slice(0, 2), isEnd, name, file, isWords ? "word" : shape].join(" ");
}

function strayBranches(uses: readonly TemplateUse[], pairs: ReadonlySet<string>): Fault[] {
  const open: { name: string; hasElse: boolean }[] = [];
  const faults: Fault[] = [];
  for (const { name, isEnd, offset, typed } of uses) {
    const parents = BRANCHES.get(name);
    const parent = open.at(-1);
    if (isEnd) open.pop();
    else if (pairs.has(name)) open.push({ name, hasElse: false });
    else if (parents && parent && parents.includes(parent.name) && !parent.hasElse)
      parent.hasElse = name === "else";
    else if (parents) faults.push({ offset, cause: `${typed} belongs to no open "${parents[0]}"` });
  }
  return faults;
}

/** Jekyll fails on a link to a page that it does not build. */
function missingPage(use: TemplateUse, { paths, pages }: Known): string | undefined {
  if (use.name !== "link" && use.name !== "post_url") return undefined;
  const target = argumentsOf(use).replace(/^\//, "");
  const isThere =
    use.name === "link"
      ? paths.includes(posix.join(pages, target)) && !/(?:^|\/)(?!_posts\/)[_.]/.test(target)
      : paths.some((path) => path.replace(/\.\w+$/, "").endsWith(`_posts/${target}`));
  return isThere ? undefined : `it has no page "${target}"`;
}

const NAME = String.raw`(?!(?:and|or|not|in|is|if|else|contains)\b)[a-zA-Z_]\w*`;
const VARIABLE = String.raw`${NAME}(?:\.${NAME})*`;
const TEXT = String.raw`(?:"[^"\\]*"|'[^'\\]*')`;
const VALUE = String.raw`(?:${VARIABLE}|${TEXT}|\d+)`;
const COMPARISON = `${VALUE}(?: [=!]= ${VALUE})?`;
const CONDITION = `${COMPARISON}(?: (?:and|or) ${COMPARISON})*`;
const FILE = String.raw`[\w./-]+`;
const COMMON_FORMS = { "": VALUE, if: CONDITION, else: "", for: `${NAME} in ${VARIABLE}` };

const LIQUID_PAIRS = ["if", "unless", "case", "for", "capture", "comment", "tablerow"];
const LIQUID_FORMS = {
  ...COMMON_FORMS,
  unless: CONDITION,
  elsif: CONDITION,
  case: VALUE,
  when: VALUE,
  capture: NAME,
  comment: "",
  assign: `${NAME} = ${VALUE}`,
};

export const JEKYLL_LIQUID: TemplateLanguage = languageOf({
  name: "Liquid",
  opening: /\{[{%]/g,
  pairs: [...LIQUID_PAIRS, "highlight"],
  forms: {
    ...LIQUID_FORMS,
    "": String.raw`${VALUE}(?: ?\| ?(?:relative_url|absolute_url|escape|(?:prepend|append): ?${VALUE}))*`,
    highlight: String.raw`[\w.+#-]+(?: linenos)?`,
    link: FILE,
    post_url: FILE,
  },
  endsAtBrace: true,
});

export const ELEVENTY_LIQUID: TemplateLanguage = languageOf({
  name: "Liquid",
  opening: /\{[{%]/g,
  pairs: LIQUID_PAIRS,
  forms: LIQUID_FORMS,
});

/** Its marks are Liquid's, and `{#` for a comment. */
export const NUNJUCKS: TemplateLanguage = {
  ...languageOf({
    name: "Nunjucks",
    opening: /\{[{%#]|#\}/g,
    pairs: ["if", "for", "macro", "filter", "call", "block"],
    forms: { ...COMMON_FORMS, elif: CONDITION, set: `${NAME} = ${VALUE}` },
  }),
  // It fails on the end of a comment that has no start, even in a raw block.
  protect: (code) => code.replace(/\{+[%#]|\{\{+|#\}/g, '{{ "$&" }}'),
};
