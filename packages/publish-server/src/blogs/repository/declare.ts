import { tagSlug } from "@draftwire/shared/drafts/slug";
import { UserError } from "@draftwire/shared/errors";
import { remove } from "es-toolkit";
import { PLAIN_HTML } from "../../blog/body-format.ts";
import type { Declaration, HeldField, HeldTerms, PostWrite } from "../../blog/declaration.ts";
import { ownFieldName } from "../../blog/fields.ts";
import type { PostFields, Taxonomy } from "../../blog/post.ts";
import { TermList } from "../../blog/vocabulary.ts";
import { remarkOf } from "../../remarks/failure.ts";
import type { Remark } from "../../remarks/remark.ts";
import { markdownWriter } from "./markdown/writer.ts";
import { buildFaults } from "./posts/build-check.ts";
import { decodePost, fieldText, tidyBody } from "./posts/decode.ts";
import { standInDescription } from "./posts/description.ts";
import { encodePost, holdsOneTerm, newPath, spellSlug } from "./posts/encode.ts";
import { mediaFilesOf } from "./posts/media-names.ts";
import { oncePerSnapshot } from "./posts/once-per-snapshot.ts";
import type { Snapshot } from "./posts/snapshot.ts";
import { reservedSlugs } from "./site/addresses.ts";
import type { Site } from "./site/site.ts";

/** A tag's name may become a folder's. */
const MAX_TERM_LENGTH = 60;
/** What Draftwire puts around code, or around its braces. */
const PROTECTION = /\{% raw %\}(.*?)\{% endraw %\}|\{\{ "([{%#}]+)" \}\}/gs;

/** `current` gives the site as it was last read. */
export function declarationOf(current: () => Snapshot): Declaration {
  const { generator, setup, keys } = current().site;
  const trimmed: HeldField = { stored: (text) => text.trim() };
  const own = keys.own.map(({ key, type }): [string, HeldField] => {
    const isRedirects = key === generator.redirectsKey;
    const fits = (value: unknown): boolean =>
      isRedirects
        ? [value].flat().every(isRedirectable)
        : type !== "flag" || /^(?:true|false)$/.test(fieldText(value));
    const read = (value: unknown): string | undefined => (fits(value) ? fieldText(value) : undefined);
    const takes = { place: `the site's ${key}`, read, isAmbiguousKey: isRedirects };
    return [ownFieldName(key), { key, initial: fieldText(keys.constants[key]), takes }];
  });
  const reserved = oncePerSnapshot((snapshot) =>
    reservedSlugs(snapshot.tree, snapshot.site, (path) => snapshot.files.has(path)),
  );
  return {
    name: generator.name,
    fields: {
      ...Object.fromEntries(own),
      title: trimmed,
      markdown: { stored: tidyBody },
      excerpt: keys.excerpt === undefined ? undefined : trimmed,
      cover: keys.cover === undefined ? undefined : {},
    },
    body: PLAIN_HTML,
    markdownWriter: markdownWriter(setup),
    slugs: { spell: spellSlug, isReserved: (slug) => reserved(current()).has(slug) },
    dates: keys.date === undefined ? undefined : { stored: toTheSecond, whileHidden: "always" },
    terms: { tags: termsOf(current, "tags"), categories: termsOf(current, "categories") },
    audiences: { kinds: [] },
    clearsMissing: false,
    adapt: async (write, remarks, isAsStored) => adapted(current(), write, remarks, isAsStored),
  };
}

/** A plain path. Obsidian's aliases are other names of a note, and would become pages. */
function isRedirectable(alias: unknown): boolean {
  return /^(?!.*\.\.)(?:\/[\p{L}\p{N}\p{M}_.~+-]+)+\/?$/u.test(String(alias));
}

function toTheSecond(date: Date): string {
  return date.toISOString().replace(/\.\d+Z$/, ".000Z");
}

function termsOf(current: () => Snapshot, taxonomy: Taxonomy): HeldTerms | undefined {
  const { site } = current();
  if (site.keys[taxonomy] === undefined) return undefined;
  return {
    index: async () => new TermList(tagSlug, async () => current().terms(taxonomy)),
    meaningOf: tagSlug,
    // In the address of a term's page, a slash would be one step more, on which some sites fail.
    spell: (name) => ({ name: name.replace(/\s*[/\\]\s*/g, "-"), slug: tagSlug(name) }),
    maxLength: MAX_TERM_LENGTH,
    single: holdsOneTerm(site, taxonomy) ? "optional" : undefined,
  };
}

/** Writes the file as a save would, and checks that. */
function adapted(
  snapshot: Snapshot,
  { fields: given, existing }: PostWrite,
  remarks: Remark[],
  isAsStored: boolean,
): PostFields {
  const { site } = snapshot;
  const present = existing && snapshot.files.get(existing.id);
  const needsNoProtection = present && !isAsStored && site.generator.skipsTemplates?.(present.values);
  const markdown = needsNoProtection ? given.markdown?.replace(PROTECTION, "$1$2") : given.markdown;
  const fields = withDescription({ ...given, markdown }, existing, site, remarks);
  const path = present?.path ?? newPath(fields, site, (each) => snapshot.isTaken(each));
  try {
    const file = encodePost(fields, site, path, present);
    const { slug } = decodePost(file, site);
    if (slug !== fields.slug)
      remarks.push({ code: "slugRespelt", blog: site.generator.name, slug: slug ?? "" });
    if (file.text !== present?.text) {
      const added = mediaFilesOf(site, file.text).map((each) => each.path);
      const faults = buildFaults(file, snapshot, added);
      for (const { cause } of faults) remarks.push({ code: "breaksBuild", cause });
      if (/\.mdx$/i.test(path) && fields.markdown !== existing?.markdown)
        remarks.push({ code: "uncheckedMdx" });
    }
    return { ...fields, slug };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    remarks.push(remarkOf(error));
    return fields;
  }
}

/** A description that was made from the post's opening goes on following that. */
function withDescription(
  fields: PostFields,
  existing: PostFields | undefined,
  site: Site,
  remarks: Remark[],
): PostFields {
  const isStandIn =
    existing &&
    fields.excerpt === existing.excerpt &&
    existing.excerpt === standInDescription(existing, site);
  const excerpt = fields.excerpt === undefined || isStandIn ? standInDescription(fields, site) : undefined;
  if (excerpt === undefined) return fields;
  remove(remarks, (remark) => remark.code === "keepsField" && remark.field === "excerpt");
  if (!existing) remarks.push({ code: "describedByOpening" });
  return { ...fields, excerpt };
}
