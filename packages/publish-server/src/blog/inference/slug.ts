import { type Column, isRequired, isUnique } from "../schema/schema.ts";
import { isText, type Survey } from "./survey.ts";

const NAMED = [/^(blog_|url_|seo_)?slug$/, /^slug_?url$/];
const LIKELY = [/^(url_(name|title|key)|permalink|alias|handle|nicename|normalized_name|basename)$/];
const POSSIBLE = [/^(url|uri|path|route|link|name|key|id|filename)$/];
/** Words joined by dashes, after any leading folders. */
const SLUG = /^((?:\/?[\w-]+\/)*\/?)[\p{Ll}\p{Lo}\d_-]+$/u;

/** A column that is not called a slug has to look like one: a wrong one would make the post unreachable. */
export function inferSlug(survey: Survey): void {
  if (survey.pick("slug", NAMED, isText)) return;
  const textsOf = (column: Column): string[] => survey.values(column).map(String).filter(Boolean);
  const prefixOf = (column: Column): string | undefined => {
    const prefixes = new Set(textsOf(column).map((text) => SLUG.exec(text)?.[1]));
    return prefixes.size === 1 ? [...prefixes][0] : undefined;
  };
  const isWorded = (column: Column): boolean =>
    textsOf(column).some(
      (text) => /(^|[/-])\p{L}{2,}-\p{L}{2,}(-|$)/u.test(text) && !/^[\da-f-]+$/.test(text),
    );
  const isUnused = (column: Column): boolean => textsOf(column).length === 0 && survey.rows().length === 0;
  const column =
    survey.pick("slug", LIKELY, (each) => isText(each) && (isUnused(each) || prefixOf(each) !== undefined)) ??
    survey.pick("slug", POSSIBLE, (each) => isText(each) && isWorded(each) && prefixOf(each) !== undefined);
  const prefix = column && prefixOf(column);
  if (column && prefix) survey.assign(column, { holds: "slug", prefix });
  if (column) return;

  const isAddress = (each: Column): boolean =>
    isText(each) && /^(url|uri|path|route|permalink)$/.test(survey.nameOf(each));
  for (const each of survey.free().filter(isAddress)) {
    if (!isRequired(each) && !isUnique(survey.table, each) && textsOf(each).length === 0) continue;
    const text = `Is ${survey.table.name}.${each.name} the post's slug? If it starts with a folder, also set its prefix.`;
    survey.ask(each, "holds", text, ["slug", "ignore"]);
  }
}
