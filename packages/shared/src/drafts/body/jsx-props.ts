import { escapeUTF8 as escapeHtml } from "entities/escape";
import { isComponent } from "../markdown/html/policy.ts";
import type { Edit, Revision } from "../markdown/revision.ts";
import { covers, matchesOf } from "../markdown/spans.ts";
import { type ExpressionProp, typedTagsIn } from "../markdown/typed-tags.ts";
import { excerpt, type Report } from "./findings.ts";

const DEFAULT_IMPORT = /^import ([\w$]+) from ["']([^"'\n]+)["']/gm;
const REQUIRED = /^require\(\s*["']([^"'\n]+)["']\s*\)(?:\.default)?(?:\.src)?$/;
const IMPORTED = /^([\w$]+)(?:\.src)?$/;
const LITERAL = /^(?:"([^"\\\n]*)"|'([^'\\\n]*)'|`([^`\\\n$]*)`|(\d+(?:\.\d+)?))$/;
const EMBEDDING_PROP = /^(?:src|srcset|poster)$/i;
/** Hugo's and Liquid's own tags, as in `href={{ page.url }}`, once the outer braces are off. */
const TEMPLATE_CODE = /^[{%]/;

type Imports = ReadonlyMap<string, string>;

function importsOf({ markdown, survey }: Revision): Imports {
  const statements = matchesOf(DEFAULT_IMPORT, markdown).filter(
    ({ index }) => !covers(survey.verbatim(), index),
  );
  return new Map(statements.map(([, name = "", file = ""]) => [name, file]));
}

function fileOf({ code }: ExpressionProp, imports: Imports): string | undefined {
  const file = REQUIRED.exec(code.trim())?.[1] ?? imports.get(IMPORTED.exec(code.trim())?.[1] ?? "");
  // Docusaurus serves this folder at the site's root.
  return file?.replace(/^@site\/static\//, "/");
}

function literalOf({ code }: ExpressionProp): string | undefined {
  return LITERAL.exec(code.trim())
    ?.slice(1)
    .find((group) => group !== undefined);
}

/**
 * No blog runs JavaScript in an element's attribute. A file or a plain value is written out, so that the file is
 * copied like any other. The rest is taken out and named, and blocks the post if an image depends on it.
 */
export function writtenOutProps(revision: Revision, report: Report): Edit[] {
  const { markdown, dialect } = revision;
  if (!/= ?\{/.test(markdown)) return [];
  const imports = importsOf(revision);
  return typedTagsIn(revision).flatMap(({ name, expressions }) => {
    const isJsx =
      dialect.isMdx || expressions.some((prop) => EMBEDDING_PROP.test(prop.name) || fileOf(prop, imports));
    if (!isJsx || isComponent(name)) return [];
    return expressions.flatMap((prop) => {
      const { start, end } = prop;
      if (prop.name !== "style" && TEMPLATE_CODE.test(prop.code)) return [];
      const value = fileOf(prop, imports) ?? literalOf(prop);
      if (value !== undefined && prop.name)
        return { start, end, text: `${prop.name}="${escapeHtml(value)}"` };
      const isImage = EMBEDDING_PROP.test(prop.name) && name !== "iframe";
      report(isImage ? "missingFile" : "leftOut", excerpt(markdown.slice(start, end)), start);
      return { start, end, text: "" };
    });
  });
}
