import { leadingSigns } from "@draftwire/shared/drafts/slug";
import { quoted } from "@draftwire/shared/text/words";
import { pick, uniq, uniqBy } from "es-toolkit";
import type { Declaration, HeldTerms, TermIndex } from "../../blog/declaration.ts";
import { likeliest } from "../../blog/paths.ts";
import type { Tag, Taxonomy } from "../../blog/post.ts";
import { freeSlug, Vocabulary } from "../../blog/vocabulary.ts";
import { type Account, checkLength, type Request } from "./account.ts";

const SINGULAR = { tags: "tag", categories: "category" };

/** Looks up the terms that the posts do not have already, and gives a function that chooses each post's. */
export async function prepareTerms(
  holds: Declaration,
  taxonomy: Taxonomy,
  requests: readonly Request[],
): Promise<(account: Account) => Promise<readonly Tag[]>> {
  const terms = holds.terms[taxonomy];
  if (!terms) return async () => [];
  const typedIn = ({ content }: Request): string[] =>
    content[taxonomy].map((text) => text.trim()).filter(Boolean);
  // Tags are the draft's alone. Categories are often chosen on the blog.
  const keepsOwn = (request: Request): boolean =>
    taxonomy === "categories" &&
    !holds.clearsMissing &&
    Boolean(request.existing) &&
    typedIn(request).length === 0;
  const needsUsual = requests.some((request) => typedIn(request).length === 0 && !keepsOwn(request));
  const usual = needsUsual ? await terms.usual?.() : undefined;
  const namesFor = (request: Request): string[] => {
    const typed = typedIn(request);
    return typed.length === 0 && usual && !keepsOwn(request) ? [usual] : typed;
  };
  const vocabularyOf = ({ existing }: Request): Vocabulary<Tag> =>
    new Vocabulary(terms.meaningOf, existing?.[taxonomy]);

  const isSlug = ({ content }: Request, text: string): boolean =>
    taxonomy === "tags" && content.tagSlugs?.includes(text) === true;

  const index = await terms.index();
  const lacking = requests.flatMap((request) => {
    const own = vocabularyOf(request);
    return namesFor(request).filter((name) => isSlug(request, name) || !own.find(name));
  });
  if (lacking.length > 0) await index.learn(lacking);

  return async (account) => {
    if (keepsOwn(account)) return account.existing?.[taxonomy] ?? [];
    const own = vocabularyOf(account);
    const named: Tag[] = [];
    for (const text of namesFor(account)) {
      const slugged = isSlug(account, text) ? index.withSlug(text) : undefined;
      const known =
        slugged ?? own.find(text) ?? nestedTerm(account, taxonomy, index, text) ?? index.find(text);
      // Without what else the blog knows of it.
      const tag = known ? pick(known, ["slug", "name", "isNew"]) : await newTerm(terms, index, own, text);
      const isRespelt = leadingSigns(text) !== leadingSigns(tag.name);
      if (!slugged && !index.allMeant && isRespelt)
        account.remarks.push({ code: "sameTerm", term: SINGULAR[taxonomy], name: text, stored: tag.name });
      own.add(tag);
      named.push(tag);
    }
    const chosen = withinLimit(
      account,
      terms,
      SINGULAR[taxonomy],
      uniqBy(named, ({ slug }) => slug),
    );
    for (const { name } of chosen.filter(({ isNew }) => isNew)) {
      const term = SINGULAR[taxonomy];
      checkLength(account, `${term} ${quoted(name)}`, name, terms.maxLength);
      const near = index.findNear(name)?.name;
      if (near !== undefined) account.remarks.push({ code: "nearTerm", term, name, near });
    }
    return chosen;
  };
}

/** Several may have one name, each under another. Where it is unclear which is meant, the plan is blocked. */
function nestedTerm(
  { existing, remarks }: Account,
  taxonomy: Taxonomy,
  index: TermIndex,
  typed: string,
): Tag | undefined {
  const meant = likeliest(
    typed,
    index.allMeant?.(typed) ?? [],
    ({ name }) => name,
    ({ slug }) => existing?.[taxonomy].some((own) => own.slug === slug) === true,
  );
  const choices = uniq(meant.map(({ name }) => name));
  if (choices.length > 1) remarks.push({ code: "severalTerms", term: SINGULAR[taxonomy], typed, choices });
  return meant[0];
}

async function newTerm(terms: HeldTerms, index: TermIndex, own: Vocabulary<Tag>, text: string): Promise<Tag> {
  const spelt = terms.spell(text);
  const slug = await freeSlug(spelt.slug, async (candidate) => {
    // The name's own slug was looked up with the name.
    if (candidate !== spelt.slug) await index.learn([candidate]);
    return Boolean(index.withSlug(candidate) ?? own.withSlug(candidate) ?? terms.isReserved?.(candidate));
  });
  return { slug, name: spelt.name, isNew: true };
}

function withinLimit(
  { existing, remarks }: Account,
  { single }: HeldTerms,
  term: string,
  named: Tag[],
): Tag[] {
  if (!single) return named;
  const others = named.slice(1).map(({ name }) => name);
  if (others.length > 0) remarks.push({ code: "oneTermOnly", term, others });
  if (named.length === 0 && !existing && single !== "optional")
    remarks.push({ code: single === "required" ? "needsCategory" : "lacksCategory" });
  return named.slice(0, 1);
}
