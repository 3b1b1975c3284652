import { stepsOf } from "../../blog/paths.ts";
import type { Tag, Taxonomy } from "../../blog/post.ts";
import type { SaveOptions } from "../../blog/save.ts";
import type { TermList } from "../../blog/vocabulary.ts";
import { TermMaker } from "../term-maker.ts";
import type { Site, Term } from "./site.ts";

/** Makes those of the terms that the site lacks, and any that those are to stand under. */
export async function idsOf(
  site: Site,
  taxonomy: Taxonomy,
  list: TermList<Term>,
  wanted: readonly Tag[],
  beforeMaking: SaveOptions["beforeMaking"],
): Promise<string[]> {
  const held = site.holds.terms[taxonomy];
  if (!held) return [];
  const parentOf = (name: string): string => (held.nests ? stepsOf(name).slice(0, -1).join("/") : "");
  // Only its whole path names a parent, and not a slug that happens to match.
  const atPath = (path: string): Term | undefined => {
    const term = list.find(path);
    return term && held.meaningOf(term.name) === held.meaningOf(path) ? term : undefined;
  };

  const maker = new TermMaker(list, held.meaningOf);
  // The post's own come first, so that they get the slugs that the plan showed.
  const terms = await maker.settle(wanted);
  for (const { name } of maker.missing) {
    // A parent that is noted here joins the list, and gets its own turn.
    const parent = parentOf(name);
    if (parent !== "" && !atPath(parent)) await maker.note({ ...held.spell(parent), isNew: true });
  }
  if (maker.missing.length > 0) await beforeMaking?.(maker.missing.map(({ slug }) => ({ taxonomy, slug })));

  for (const term of maker.missing.toSorted((a, b) => parentOf(a.name).length - parentOf(b.name).length)) {
    const parent = parentOf(term.name);
    const id = await site.createTerm(taxonomy, term, parent === "" ? undefined : atPath(parent)?.id);
    list.add({ slug: term.slug, name: term.name, id, posts: 0 });
  }
  return terms.flatMap(({ slug }) => list.withSlug(slug)?.id ?? []);
}
