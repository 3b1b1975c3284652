// Writes a block anew from its HTML, in the markdown that every generator reads alike.
import { percentEncoded } from "@draftwire/shared/text/urls";
import type { ElementContent } from "hast";
import { fromParse5 } from "hast-util-from-parse5";
import { toMdast } from "hast-util-to-mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { defaultHandlers, type Handle, type Options, toMarkdown } from "mdast-util-to-markdown";
import { parseFragment } from "parse5";
import { blockHtml, type Simplifying, simplified } from "./simplify.ts";
import { entityOf, withoutTemplateMarks } from "./slots.ts";

/** kramdown knows no backslash before these. */
const NAMED: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", "@": "@" };

export function asHtml(html: string, job: Simplifying): string {
  return job.slots.fill(blockHtml(nodesOf(html, job), job));
}

export function asMarkdown(html: string, job: Simplifying): string {
  const tree = toMdast({ type: "root", children: simplified(nodesOf(html, job), job) }, { newlines: true });
  const markdown = toMarkdown(tree, {
    bullet: "-",
    // At the start of a body, dashes would open a second header.
    rule: "*",
    extensions: [gfmToMarkdown({ tablePipeAlign: false }), spelling(job)],
  });
  return job.slots.fill(withoutTemplateMarks(markdown)).trim();
}

function nodesOf(html: string, job: Simplifying): ElementContent[] {
  const root = fromParse5(parseFragment(html));
  const nodes = root.type === "root" ? root.children.filter((node) => node.type !== "doctype") : [];
  if (job.abilities.transformsImages) for (const node of nodes) fitImages(node, job);
  return nodes;
}

function fitImages(node: ElementContent, job: Simplifying): void {
  if (node.type !== "element") return;
  for (const child of node.children) fitImages(child, job);
  if (node.tagName !== "img") return;
  node.properties.alt ??= "";
  const [, file, fragment] = /^(\/[^#]*)(#.*)/.exec(String(node.properties.src)) ?? [];
  if (!fragment) return;
  node.properties.src = file;
  job.report("leftOut", fragment);
}

function spelling({ abilities, slots, protect }: Simplifying): Options {
  // Code takes no entities, so its braces have to get past the step that makes those.
  const code = (value: string): string => protect(value).replace(/[{}]/g, (brace) => slots.hold(brace));
  // Hugo hands an address to its templates with the backslashes still in it, so none is written.
  const address = (url: string): string =>
    /[[\]()&\\|]/.test(url)
      ? slots.hold(
          withoutTemplateMarks(url.replace(/[()\\|<>\s]/g, percentEncoded).replace(/&(?=#?\w+;)/g, "&amp;")),
        )
      : url;
  const loaded = [
    ...(abilities.isCommonMark ? [] : ["|", ">"]),
    ...(abilities.formulas || !abilities.isCommonMark ? ["$"] : []),
  ];
  return {
    unsafe: [
      ...loaded.map((character) => ({ character, inConstruct: "phrasing" as const })),
      { character: ":", atBreak: true },
      { character: "+", atBreak: true },
    ],
    handlers: {
      text: (node, parent, state, info) =>
        defaultHandlers
          .text(node, parent, state, info)
          .replace(/\\(.)/gs, (escaped, sign: string) => NAMED[sign] ?? escaped),
      break: (node, parent, state, info) =>
        defaultHandlers.break(node, parent, state, info).replace("\\\n", "  \n"),
      code: (node, parent, state, info) =>
        defaultHandlers.code({ ...node, value: code(node.value) }, parent, state, info),
      inlineCode: (node, parent, state) => {
        const spelt = defaultHandlers.inlineCode({ ...node, value: code(node.value) }, parent, state);
        return state.stack.includes("tableCell") ? spelt.replaceAll("|", "\\|") : spelt;
      },
      link: Object.assign<Handle, object>(
        (node, parent, state, info) =>
          defaultHandlers.link({ ...node, url: address(node.url) }, parent, state, info),
        { peek: () => "[" },
      ),
      image: (node, parent, state, info) =>
        defaultHandlers
          .image({ ...node, url: address(node.url) }, parent, state, info)
          .replace(/\\?\|/g, entityOf("|")),
    },
  };
}
