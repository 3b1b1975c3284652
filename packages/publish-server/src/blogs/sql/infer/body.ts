import { UserError } from "@draftwire/shared/errors";
import { entityOf } from "../schema/names.ts";
import { type Referrer, referrersOf } from "../schema/referrers.ts";
import type { Cell, Column, Schema, Table } from "../schema/schema.ts";
import { bestNamed, isText, type TableRoles } from "./table-roles.ts";

const BOTH = ["markdown", "html"] as const;
type BodyForm = (typeof BOTH)[number];

const BODY = "(?:blog_)?(?:body|content|text|article|story|post|entry|full_?text|(?:full|main)_content)";
const named = (words: string): RegExp =>
  new RegExp(`^(?:(?:${words})_?${BODY}|${BODY}_(?:${words})|${words})$`);
const FORMS = {
  html: named("html|(?:rendered|cached|compiled)(?:_html)?|html_(?:rendered|cache)|formatted|cooked|rich"),
  markdown: named("(?:(?:source|raw|orig|original)_)?(?:markdown|mdx?)(?:_(?:source|src|raw))?"),
};
const PLAIN = new RegExp(`^(?:(?:raw|source|original|format)_)?${BODY}(?:_(?:raw|source|src))?$|^raw$`);
const EDITOR = named("json|lexical|mobiledoc|blocks|delta|tiptap|prosemirror|editor_state|portable_text");
const FLAG =
  /^((body|content|text|markup|editor|raw)_(format|type|markup)|format|markup|editor|((is|use)_)?(markdown|html))$/;
const BLOCK =
  /^\s*(<!--[^>]*>\s*)*(<|&lt;)(p|div|h[1-6]|[ou]l|figure|section|article|blockquote|pre|table)[\s>&]/i;
/** Textile, reStructuredText, AsciiDoc and BBCode. */
const OTHER_MARKUP = /^(h[1-6]\. |\.\. [\w-]+::|==+ \w)|\w":https?:|>`_|\[\/(b|i|url|code)\]/m;
const FORM_WORDS = {
  markdown: /^(text\/)?(markdown|md|gfm|commonmark)$/i,
  html: /^(text\/)?(html|richtext)$/i,
};

const isTextual = (column: Column): boolean => isText(column) || column.type === "json";

export function hasBodyColumn(table: Table): boolean {
  return Boolean(
    bestNamed(table, table.columns.filter(isTextual), [FORMS.html, FORMS.markdown, PLAIN, EDITOR]),
  );
}

/** The tables that may hold the bodies of these posts. */
export function sideTablesOf(schema: Schema, posts: Table): Referrer[] {
  return referrersOf(schema, posts).filter(
    ({ table }) =>
      table !== posts && /(text|content|body|detail)$/.test(entityOf(table)) && hasBodyColumn(table),
  );
}

export function formOf(text: string): BodyForm | "other" | undefined {
  if (/^<!--\s*markdown|^(#{1,6} |```)/m.test(text.replace(/<pre[\s>].*?(<\/pre>|$)/gs, "")))
    return "markdown";
  if (BLOCK.test(text)) return "html";
  if (OTHER_MARKUP.test(text)) return "other";
  if (/\*\*\S|\]\(\S|`\S|^(> |[-*] \S)/m.test(text)) return "markdown";
  if (/<br\s*\/?>|<\/(p|a|b|i|em|strong|h[1-6]|li)>/i.test(text)) return "html";
  return /\S\r?\n\r?\n\S/.test(text) ? "markdown" : undefined;
}

/** The form of nearly all of a column's texts that show one. */
export function formOfColumn(roles: TableRoles, column: Column): BodyForm | "mixed" | undefined {
  const forms = roles.written(column).map(formOf);
  const [markdown = 0, html = 0] = BOTH.map((form) => forms.filter((each) => each === form).length);
  if (forms.filter((each) => each === "other").length > markdown + html) return "mixed";
  if (html > markdown * 4 && html * 2 >= forms.length) return "html";
  return markdown > html * 4 ? "markdown" : html > 0 ? "mixed" : undefined;
}

/** Gives the body's roles to columns of this table. False when none is named like a body. */
export function inferBody(roles: TableRoles): boolean {
  const has = (...forms: BodyForm[]): boolean => roles.holders(...forms).length > 0;
  if (!has("markdown", "html")) refuseEditorData(roles);
  for (const form of BOTH)
    for (const column of roles.free(FORMS[form]).filter(isText))
      if (!has(form) || roles.written(column).length > 0) roles.assign(column, { holds: form });
  const plain = has("markdown") && has("html") ? [] : roles.free(PLAIN).filter(isText);
  const used = plain.filter((column) => roles.written(column).length > 0 || !column.isNullable);
  const candidates = used.length > 0 ? used : plain;
  const [first] = [...roles.holders("markdown"), ...candidates, ...roles.holders("html")];
  const taken = (flag: Column): BodyForm | undefined =>
    BOTH.find((form) => first && flagValue(roles, flag, first, form) !== undefined);
  const flag = roles.free(FLAG).find(taken);
  for (const column of candidates) {
    const place = roles.placeOf(column);
    const isAlone = candidates.length === 1 && !has(...BOTH);
    // Where each row says what its body is, markdown is stored if the blog is known to take it.
    const seen = isAlone && flag ? taken(flag) : formOfColumn(roles, column);
    const form = seen ?? (has("markdown") || /rich_text|\.format/.test(place) ? "html" : undefined);
    const isSource = has("html") || /raw|source|src|original/.test(roles.nameOf(column));
    const guess = `No post shows whether ${place} holds markdown or HTML, so it gets markdown. For HTML,`;
    // Posts without a tag are at least not HTML. An empty table does not even show that.
    const mayBeMarkdown = isSource || (isAlone && roles.rows().length > 0);
    if (form === "mixed" || (!form && !mayBeMarkdown)) {
      roles.ask(column, "holds", `Which form does the site take in ${place}?`, [...BOTH, "ignore"]);
      continue;
    }
    roles.assign(column, { holds: form ?? "markdown" });
    if (!form && isAlone) roles.assume(column, guess, "holds");
  }
  const [source = first] = roles.holders("markdown");
  if (source) inferMarks(roles, source, flag);
  return source !== undefined;
}

/** What tells the site a body's form: a flag beside it, or a comment at its start. */
function inferMarks(roles: TableRoles, body: Column, flag: Column | undefined): void {
  const form = BOTH.find((each) => each === roles.ruleOf(body).holds);
  const value = flag && form && flagValue(roles, flag, body, form);
  const unknown = formOfColumn(roles, body) === "mixed" ? roles.free(FLAG) : [];
  if (flag && value !== undefined) roles.assign(flag, { holds: "format", value });
  else
    for (const each of unknown.filter((column) => !roles.isSettled(column)))
      roles.ask(each, "value", `Which ${roles.placeOf(each)} goes with that form?`, roles.knownValues(each));
  const [prefix] = roles.written(body).flatMap((text) => /^<!--\s*markdown\s*-->/i.exec(text) ?? []);
  if (form === "markdown") roles.assign(body, { prefix });
}

function refuseEditorData(roles: TableRoles): void {
  const isUsed = (column: Column): boolean => roles.rows().length === 0 || roles.values(column).length > 0;
  const isJson = (column: Column): boolean =>
    column.type === "json" || /^\s*(\[\s*)?\{\s*"/.test(roles.written(column)[0] ?? "");
  const column = roles.free(EDITOR).filter(isTextual).find(isUsed) ?? roles.free(PLAIN).find(isJson);
  if (!column) return;
  throw new UserError(
    `${roles.placeOf(column)} keeps the body as an editor's JSON, which SQL cannot write safely: the editor would show nothing, or overwrite the post. Publish through that system's own API or importer.`,
  );
}

/** What the flag holds beside a body of this form: by its words, by its name, or as the rows have it. */
function flagValue(roles: TableRoles, flag: Column, body: Column, form: BodyForm): Cell | undefined {
  const worded = roles.knownValues(flag).find((value) => FORM_WORDS[form].test(String(value)));
  const [subject] = flag.type === "text" ? [] : (/markdown|html/.exec(roles.nameOf(flag)) ?? []);
  const alike = roles.rows().filter((row) => formOf(`${row[body.name]}`) === form);
  const seen = roles.values(flag, alike);
  return worded ?? (subject ? Number(subject === form) : seen.length === 1 ? seen[0] : undefined);
}
