import { withoutComments } from "@draftwire/shared/drafts/markdown/comments";
import type { Dialect } from "@draftwire/shared/drafts/markdown/dialect";
import type { Element, ElementContent } from "hast";
import { toHtml } from "hast-util-to-html";
import { defaultHandlers, type Handle, toMdast } from "hast-util-to-mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { type Options, defaultHandlers as spellers, toMarkdown } from "mdast-util-to-markdown";
import type { Annotations } from "../blog/body-format.ts";
import { parsed } from "../comparing/tree.ts";
import { BLOCK_HANDLERS, verbatim } from "./block-spellings.ts";
import { essenceOf, signatureOf } from "./essence.ts";
import { tokensOf } from "./tokens.ts";

export interface MarkdownStyle {
  /** Whether emphasis, code and line breaks are written as tags. */
  readonly prefersHtml: boolean;
  /** An index of `SPELLINGS`. */
  readonly escaping: number;
}

/** The name of an element whose `value` is markdown already. */
export const AS_TYPED = "as-typed";

/** What markdown can say of these elements. One that says more stays HTML, inside its markdown paragraph. */
const SPELLABLE = {
  a: ["href", "title"],
  img: ["src", "alt", "title"],
  strong: [],
  em: [],
  s: [],
  code: [],
  br: [],
} satisfies Partial<Record<keyof typeof defaultHandlers, string[]>>;
const ONLY_HTML = "span sup sub u mark kbd samp var tt abbr acronym cite q small big ins dfn time font".split(
  " ",
);
/** It would open a comment or a formula that another paragraph closes. */
const FAR_REACHING = /%(?=%)|(?<=%)%|\{(?=[{%#>:]|\s*\/\*)|\$(?=\$)|(?<=\$)\$/g;

const entity = (sign: string): string => `&#${sign.charCodeAt(0)};`;

/** Ways to spell text that the library has escaped for CommonMark, from the cleanest to the safest. */
const SPELLINGS: readonly ((escaped: string) => string)[] = [
  (text) => text.replace(/\\([\s\S])/g, (all, sign: string) => ("[]_&@.".includes(sign) ? sign : all)),
  (text) => text,
  (text) =>
    text.replace(/\\[\s\S]|[$^{]|==|:(?=[\w+-]+:)|\.(?=[a-z]{2})|\[/g, (signs) =>
      /^\\?[[\]()\\]/.test(signs)
        ? entity(signs.slice(-1))
        : signs.replace(/^[^\\].?/, (all) => all.replace(/./g, "\\$&")),
    ),
];

const asHtml: Handle = (state, node) => {
  const [open = "", close] = toHtml({ ...node, children: [] }).split(/(?=<\/\w+>$)/);
  return [verbatim(open), ...state.all(node), ...(close ? [verbatim(close)] : [])];
};

const asTyped: Handle = (_state, { properties }) => verbatim(String(properties.value));

function handlersOf(prefersHtml: boolean): Record<string, Handle> {
  const spellable = Object.entries(SPELLABLE).map(([name, known]: [string, string[]]): [string, Handle] => {
    const own: Record<string, Handle> = defaultHandlers;
    const isPlain = ({ properties, children }: Element): boolean =>
      Object.keys(properties).every((key) => known.includes(key)) &&
      (name !== "a" || "href" in properties) &&
      (name !== "code" || children.every(({ type }) => type === "text")) &&
      // Alone in its paragraph, an image's title would become its caption.
      !(prefersHtml && (known.length === 0 || (name === "img" && "title" in properties)));
    return [name, (state, node, parent) => (isPlain(node) ? own[name] : asHtml)?.(state, node, parent)];
  });
  const inline = Object.fromEntries([...spellable, ...ONLY_HTML.map((name) => [name, asHtml])]);
  return { ...inline, ...BLOCK_HANDLERS, [AS_TYPED]: asTyped };
}

/** The markdown that renders back to this HTML, if there is any. */
export function markdownOf(html: string, dialect: Dialect, annotations: Annotations): string | undefined {
  const tree = parsed(html);
  const wanted = signatureOf(essenceOf(tree, annotations));
  const tried = new Set([""]);
  for (const prefersHtml of [false, true]) {
    for (const escaping of SPELLINGS.keys()) {
      const markdown = spelt(essenceOf(tree, annotations), { prefersHtml, escaping });
      if (tried.has(markdown)) continue;
      tried.add(markdown);
      const rendered = withoutComments(markdown, dialect).revision.parsed.toHtml();
      if (signatureOf(essenceOf(parsed(rendered), annotations)) === wanted) return markdown;
    }
  }
  return undefined;
}

/** As near as markdown comes to the tree. */
export function spelt(children: ElementContent[], { prefersHtml, escaping }: MarkdownStyle): string {
  const tree = toMdast({ type: "root", children }, { handlers: handlersOf(prefersHtml) });
  return toMarkdown(tree, optionsOf(SPELLINGS[escaping] ?? String)).replace(/\n+$/, "");
}

function optionsOf(spell: (escaped: string) => string): Options {
  return {
    bullet: "-",
    rule: "-",
    extensions: [gfmToMarkdown({ tablePipeAlign: false })],
    handlers: {
      text: (node, parent, state, info) =>
        spell(spellers.text(node, parent, state, info))
          .replace(FAR_REACHING, (sign, at: number, all: string) =>
            all[at - 1] === "\\" ? sign : `\\${sign}`,
          )
          .replace(/[\u00a0\ufeff]/g, (space) => (space === "\u00a0" ? "&nbsp;" : entity(space))),
    },
  };
}

/** The same HTML, spelt so that a markdown parser leaves it alone. */
export function htmlInMarkdown(html: string): string {
  let isStyle = false;
  const parts = tokensOf(html).map(({ kind, text, key }) => {
    if (key.endsWith("style") && kind === "tag") isStyle = key === "<style";
    if (kind === "text") return isStyle ? text : text.replace(/[$\\{`]/, entity);
    if (kind === "space" && key !== " ") return key.replace(/\n(?=[ \t]*\n)/g, entity);
    return kind === "script" ? text : text.replace(/[ \t\r]*\n[ \t\r\n]*/g, "\n");
  });
  return parts
    .join("")
    .replace(/\r\n?/g, "\n")
    .replace(/%%(?![^<>]*>)/g, "&#37;&#37;");
}
