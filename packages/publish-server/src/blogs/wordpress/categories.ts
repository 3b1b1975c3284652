// Categories stand under others, and several may have one name. So a category goes by its path: `Travel/Notes`.
import * as z from "zod";
import type { TermIndex } from "../../blog/declaration.ts";
import { mayMean, pathUnder, stepsOf } from "../../blog/paths.ts";
import type { Tag } from "../../blog/post.ts";
import { TermList } from "../../blog/vocabulary.ts";
import { termMeaning } from "../site/declarations.ts";
import type { Term } from "../site/site.ts";
import { decodeTerm, termSchema } from "./posts.ts";

export const listedTermSchema = termSchema.extend({ count: z.number(), parent: z.number().catch(0) });
type ListedTerm = z.infer<typeof listedTermSchema>;

export interface NestedTerm extends Term {
  /** Its name without the path above it. */
  readonly ownName: string;
}

/** Each is named by its path. */
export function withPaths(terms: readonly ListedTerm[]): NestedTerm[] {
  const byId = new Map(terms.map((term) => [term.id, term]));
  return terms.map((term) => {
    const { slug, name } = decodeTerm(term);
    const above = ancestorsOf(term, byId).map((each) => decodeTerm(each).name);
    return {
      id: String(term.id),
      slug,
      name: pathUnder(above.join("/"), name),
      ownName: name,
      posts: term.count,
    };
  });
}

/** From the top down. A damaged database may have a loop. */
export function ancestorsOf<Item extends { parent: number }>(
  item: Item,
  byId: ReadonlyMap<number, Item>,
): Item[] {
  const ancestors: Item[] = [];
  let above = byId.get(item.parent);
  while (above && above !== item && !ancestors.includes(above)) {
    ancestors.unshift(above);
    above = byId.get(above.parent);
  }
  return ancestors;
}

export function pathMeaning(path: string): string {
  // A slash at the start says "at the top", which is another thing than the bare name.
  const start = path.trim().startsWith("/") ? "/" : "";
  return start + stepsOf(path).map(termMeaning).join("/");
}

/** The category that a new path would make. */
export function newCategory(path: string, slugOf: (name: string) => string): Tag {
  const steps = stepsOf(path);
  return { name: steps.join("/") || path, slug: slugOf(steps.at(-1) ?? "") };
}

export function categoryIndex(read: () => Promise<NestedTerm[]>): TermIndex {
  let all: readonly NestedTerm[] = [];
  const list = new TermList(pathMeaning, async () => {
    all = await read();
    return all;
  });
  const allMeant = (typed: string): readonly Tag[] => {
    const named = all.filter(({ ownName }) => pathMeaning(ownName) === pathMeaning(typed));
    return named.length > 0 ? named : all.filter(({ name }) => mayMean(typed, name, termMeaning));
  };
  return Object.assign(list, { allMeant });
}
