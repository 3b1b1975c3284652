import { leadingSigns, tagSlug } from "@draftwire/shared/drafts/slug";
import { once } from "es-toolkit";
import type { Tag } from "./post.ts";

export const PUNCTUATION = [" ", ".", "-", "_"];

/** A name without what two people would type differently: `Next.js` and `nextjs`, `APIs` and `API`. */
export function skeletonOf(name: string): string {
  return PUNCTUATION.reduce((text, mark) => text.replaceAll(mark, ""), name).replace(/(?<=...)s$/i, "");
}

export function bySlug(a: Tag, b: Tag): number {
  return a.slug < b.slug ? -1 : Number(a.slug > b.slug);
}

/** The tags known so far, and which of them a typed name or slug means. */
export class Vocabulary<Known extends Tag> {
  private readonly slugs: Map<string, Known> = new Map();
  private readonly names: Map<string, Known> = new Map();
  private readonly meanings: Map<string, Known> = new Map();
  private readonly skeletons: Map<string, Known> = new Map();
  private readonly meaningOf: (text: string) => string;

  /** Names with one meaning are one tag. */
  constructor(meaningOf: (text: string) => string = tagSlug, terms: readonly Known[] = []) {
    this.meaningOf = meaningOf;
    for (const term of terms) this.add(term);
  }

  add(tag: Known): void {
    if (this.slugs.has(tag.slug)) return;
    this.slugs.set(tag.slug, tag);
    this.names.set(tag.name, tag);
    this.skeletons.set(skeletonOf(tag.name).toLowerCase(), tag);
    const meaning = this.meaningOf(tag.name);
    if (!this.meanings.has(meaning)) this.meanings.set(meaning, tag);
  }

  withSlug(slug: string): Known | undefined {
    return this.slugs.get(slug);
  }

  /** A tag that may have been meant, though it need not be the same. */
  findNear(typed: string): Known | undefined {
    return this.skeletons.get(skeletonOf(typed).toLowerCase());
  }

  /** By name first, so a slug that is to be taken as one has to be tried with `withSlug` before. */
  find(typed: string): Known | undefined {
    const exact = this.names.get(typed);
    if (exact || this.slugs.size === 0) return exact;
    const meaning = this.meaningOf(typed);
    const bearer = this.slugs.get(typed) ?? this.slugs.get(meaning);
    return this.meanings.get(meaning) ?? (bearer && !hasLostSigns(bearer) ? bearer : undefined);
  }
}

/** A site that drops signs from slugs may have given `c` to C#, which is not C. */
function hasLostSigns({ name, slug }: Tag): boolean {
  const bare = name.slice(leadingSigns(name).length).replace(/[+#*]|^\./g, "");
  return bare !== name && tagSlug(bare) === slug;
}

/** `slug`, or else the first of `slug-2`, `slug-3` and so on that is free. */
export async function freeSlug(
  slug: string,
  isTaken: (slug: string) => Promise<boolean> | boolean,
): Promise<string> {
  let candidate = slug;
  for (let number = 2; await isTaken(candidate); number++) candidate = `${slug}-${number}`;
  return candidate;
}

/**
 * The blog's term that one of a plan or a record stands for. Since then another write may have made it, or it may
 * have got another slug, and the slug that a new one was to get may have gone to a term with another meaning.
 */
export function livingTerm<Known extends Tag>(
  known: Pick<Vocabulary<Known>, "find" | "withSlug">,
  { slug, name, isNew }: Tag,
): Known | undefined {
  return (isNew ? undefined : known.withSlug(slug)) ?? known.find(name);
}

/** An index of terms that are all read at once, the first time that one is looked up. */
export class TermList<Known extends Tag> extends Vocabulary<Known> {
  readonly learn: () => Promise<void>;

  constructor(meaningOf: (text: string) => string, read: () => Promise<readonly Known[]>) {
    super(meaningOf);
    this.learn = once(async () => {
      for (const term of await read()) this.add(term);
    });
  }
}
