import { uniqBy } from "es-toolkit";
import type { TermIndex } from "../blog/declaration.ts";
import type { Tag } from "../blog/post.ts";
import { freeSlug, livingTerm, Vocabulary } from "../blog/vocabulary.ts";

/** Finds the terms that posts are to have, as the blog is when they are saved, and notes those that it lacks. */
export class TermMaker {
  /** Each once, under a slug that is free. */
  readonly missing: Tag[] = [];
  private readonly index: TermIndex;
  private readonly noted: Vocabulary<Tag>;

  /** The index has learnt the terms' names and slugs. */
  constructor(index: TermIndex, meaningOf: (name: string) => string) {
    this.index = index;
    this.noted = new Vocabulary(meaningOf);
  }

  /** `held` are the post's present terms. In the result, `isNew` marks those that are missing. */
  async settle(wanted: readonly Tag[], held: readonly Tag[] = []): Promise<Tag[]> {
    const terms: Tag[] = [];
    for (const tag of wanted) {
      const own = tag.isNew ? undefined : held.find(({ slug }) => slug === tag.slug);
      terms.push(own ?? livingTerm(this.index, tag) ?? (await this.note(tag)));
    }
    return uniqBy(terms, ({ slug }) => slug);
  }

  /** Notes a term as missing, unless one with its meaning is noted already. */
  async note({ slug: planned, name }: Tag): Promise<Tag> {
    const twin = this.noted.find(name);
    if (twin) return twin;
    const slug = await freeSlug(planned, async (candidate) => {
      await this.index.learn([candidate]);
      return Boolean(this.index.withSlug(candidate) ?? this.noted.withSlug(candidate));
    });
    const tag = { slug, name, isNew: true };
    this.noted.add(tag);
    this.missing.push(tag);
    return tag;
  }
}
