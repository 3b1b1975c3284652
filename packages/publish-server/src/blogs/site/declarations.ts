// What both kinds of site declare alike.

import { leadingSigns, tagSlug } from "@draftwire/shared/drafts/slug";
import { deburr } from "es-toolkit";
import type { HeldDates, HeldField, HeldTerms } from "../../blog/declaration.ts";
import type { Taxonomy } from "../../blog/post.ts";
import { TermList } from "../../blog/vocabulary.ts";
import type { Site, SiteFacts, Term } from "./site.ts";

/** They take names that differ only in case or accents for one, and Ghost would rename its own to match. */
export function termMeaning(name: string): string {
  return leadingSigns(name) + deburr(tagSlug(name));
}

export function termListOf(site: Site, taxonomy: Taxonomy): TermList<Term> {
  return new TermList(site.holds.terms[taxonomy]?.meaningOf ?? termMeaning, () => site.terms(taxonomy));
}

export function siteTerms(site: Site, taxonomy: Taxonomy, slugOf: (text: string) => string): HeldTerms {
  return {
    index: async () => termListOf(site, taxonomy),
    meaningOf: termMeaning,
    spell: (name) => ({ name, slug: slugOf(tagSlug(name)) || "tag" }),
    isReserved: (slug) => site.holds.slugs.isReserved?.(slug) ?? false,
  };
}

/** A post is by the key's user, unless its draft names another in whose name the key may write. */
export function siteAuthors({ user, authors }: SiteFacts, allowsSeveral: boolean): HeldField {
  const people = authors.map(({ slug, name, email }) => ({
    value: slug,
    handles: email === undefined ? [slug] : [slug, email],
    names: [name],
  }));
  return { initial: user.slug, people: { allowsSeveral, find: async () => people } };
}

export const TRIMMED: HeldField = { stored: (text) => text.trim() };

export const WHOLE_SECONDS: HeldDates = {
  stored: (date) => new Date(Math.floor(date.getTime() / 1000) * 1000).toISOString(),
  whileHidden: "optional",
};
