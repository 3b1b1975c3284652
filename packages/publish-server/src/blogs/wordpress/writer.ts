// What WordPress will make of a write, and the requests that carry it out.

import { isEmptyObject, omit, pick } from "es-toolkit";
import * as z from "zod";
import type { PostWrite } from "../../blog/declaration.ts";
import { RefusedError } from "../../blog/failures.ts";
import type { FieldName } from "../../blog/fields.ts";
import { isPending } from "../../blog/media-store.ts";
import { type PostFields, type StoredPost, typeOf, visibilityOf } from "../../blog/post.ts";
import type { Remark } from "../../remarks/remark.ts";
import type { Client } from "../site/client.ts";
import type { SiteFacts, SiteWrite } from "../site/site.ts";
import { withImageIds } from "./annotations.ts";
import type { Index } from "./api.ts";
import { COVER_WORDS, type Covers, type CoverWords } from "./covers.ts";
import { dashNotices } from "./dashes.ts";
import { Editor } from "./editor.ts";
import { type Entries, ROUTES } from "./entries.ts";
import {
  bodyOf,
  hasLeftoverNotes,
  hasNotesInside,
  hasOwnNotes,
  type PartedBody,
  withNotesAsHtml,
  withNotesInside,
  withNotesMovedIn,
  withOwnNotes,
} from "./footnotes.ts";
import { isOwnFile, type Library } from "./library.ts";
import { withMark } from "./marks.ts";
import type { Pages } from "./pages.ts";
import { pluginNotices, whyBodyIsUnseen } from "./plugins.ts";
import { asHtml, checkRights, keepingNumericEntities, type Rights } from "./rights.ts";
import { blankMetaReader, imageIdsIn, SEARCH_FIELDS, searchValues } from "./search-fields.ts";
import { settingRefused, withSearchFieldsOffered, withStickyAllowed } from "./settings.ts";

interface Parts {
  readonly client: Client;
  readonly facts: SiteFacts;
  readonly rights: Rights;
  readonly index: Index;
  readonly media: Library;
  readonly entries: Entries;
  readonly pages: Pages;
  readonly covers: Covers;
}

type Meta = Readonly<Record<string, unknown>>;

/** The exact values that are not sent as they stand. */
const asideSchema = z.object({
  content: z.string().optional(),
  coverCaption: z.string().optional(),
  footnotes: z.string().optional(),
  imageIds: z.record(z.string(), z.unknown()).default({}),
});

export class Writer {
  private readonly parts: Parts;
  private readonly editor: Editor;
  private readonly blankMeta: (route: string) => Promise<Meta>;

  constructor(parts: Parts) {
    this.parts = parts;
    this.editor = new Editor(parts.client);
    this.blankMeta = blankMetaReader(parts.client);
  }

  async adapt(write: PostWrite, remarks: Remark[], isAsStored: boolean): Promise<PostFields> {
    const { rights, entries, index } = this.parts;
    const { fields, existing } = write;
    let { html = "", cover, extra } = fields;
    if (html !== existing?.html && !isAsStored) html = await this.editor.blocksOf(html);
    // A draft may have the post's own block for footnotes, and its marks, as they are stored.
    if (html !== existing?.html) html = withNotesInside({ ...this.bodyOf(existing), content: html });
    if (html !== existing?.html && !rights.unfiltered_html) html = keepingNumericEntities(html);
    const unseen = existing && html !== existing.html && whyBodyIsUnseen(entries.recordOf(existing));
    if (unseen) remarks.push(unseen);
    remarks.push(...(await this.footnoteRemarks(write, html)));
    if (cover && cover !== existing?.cover && !(await this.canFeature(cover))) {
      const named = COVER_WORDS.filter((name) => extra[name]);
      remarks.push({ code: "coverNotInLibrary" });
      if (named.length > 0)
        remarks.push(settingRefused(write, named, "They describe the cover that is left out."));
      cover = existing?.cover;
      extra = { ...omit(extra, COVER_WORDS), ...pick(existing?.extra ?? {}, COVER_WORDS) };
    } else if (cover) extra = await this.withCoverWordsAllowed(write, cover, remarks);
    extra = withStickyAllowed(write, extra, rights, remarks);
    extra = await withSearchFieldsOffered(write, extra, () => this.metaOf(write), remarks);

    if (fields.slug !== existing?.slug && /^\d+$/.test(fields.slug ?? ""))
      remarks.push({ code: "slugLikeDate" });
    remarks.push(...pluginNotices(index.namespaces, write));
    const newTerms = [...fields.tags, ...fields.categories].filter(({ isNew }) => isNew);
    if (newTerms.length > 0 && !isForEveryoneNow(fields))
      remarks.push({ code: "termsListed", names: newTerms.map(({ name }) => name) });
    const adapted = { ...fields, html, cover, extra };
    remarks.push(...dashNotices(fields), ...checkRights(rights, adapted, existing));
    return adapted;
  }

  exactValues(post: StoredPost): Record<string, unknown> {
    const { entries } = this.parts;
    const { title, content, excerpt, status, meta = {} } = entries.recordOf(post) ?? {};
    const aside = {
      coverCaption: entries.rawCaptionOf(post),
      imageIds: imageIdsIn(meta),
      footnotes: meta.footnotes,
    };
    return { title: title?.raw, content: content?.raw, excerpt: excerpt?.raw, status, ...aside };
  }

  async prepare(write: SiteWrite): Promise<() => Promise<StoredPost>> {
    const { entries, media } = this.parts;
    const { existing, fields, changed, exact } = write;
    const isNewBody = existing && changed.includes("html") && exact.content === undefined;
    const unseen = isNewBody && whyBodyIsUnseen(entries.recordOf(existing));
    if (unseen) throw new RefusedError(unseen);
    const touchesCover = changed.some((name) => ["cover", ...COVER_WORDS].includes(name));
    const coverId = touchesCover && fields.cover ? await media.idOf(fields.cover) : undefined;
    const json = await this.valuesOf(write, coverId);
    const writeWords = await this.prepareCoverWords(write, coverId);
    const isNewCover = fields.cover !== existing?.cover;
    // Nobody sees the words of a cover that the post does not have yet. Those of its own wait until its write is through.
    if (isNewCover) await writeWords?.();

    return async () => {
      let saved = await this.send(write, json);
      if (writeWords && !isNewCover) {
        await writeWords();
        saved = (await entries.with(typeOf(saved), "id", [saved.id]))[0] ?? saved;
      }
      await media.follow(saved, existing);
      return saved;
    };
  }

  /** Some changes take WordPress two requests. */
  private async send({ existing, fields }: SiteWrite, json: Record<string, unknown>): Promise<StoredPost> {
    const save = (id: string | undefined, values: object): Promise<StoredPost> =>
      this.parts.entries.write(typeOf(fields), id, values);
    // A post may not be sticky and have a password, and WordPress goes by what it was before the request.
    if (existing?.extra.featuring === "true" && json.password) await save(existing.id, { sticky: false });
    if (existing?.extra.password && json.sticky === true) {
      await save(existing.id, omit(json, ["sticky"]));
      return save(existing.id, { sticky: true });
    }
    const post = await save(existing?.id, json);
    // A dated draft cannot be told from an undated one until it has been saved twice.
    return !existing && fields.date && !post.date ? save(post.id, pick(json, ["date_gmt"])) : post;
  }

  private async valuesOf(write: SiteWrite, coverId: number | undefined): Promise<Record<string, unknown>> {
    const { facts, media, pages, entries } = this.parts;
    const { existing, fields, changed, termIds, exact, mark } = write;
    const { html = "", date, status, audience, extra } = fields;
    const isDue = changed.some((name) => ["html", "status", "audience"].includes(name));
    const files = isDue ? await media.describe(html, isForEveryoneNow(fields)) : undefined;
    const body = await this.bodyToSend(
      write,
      withImageIds(html, (url) => files?.get(url)?.id),
    );
    const { imageIds, footnotes: exactNotes, content: exactContent } = asideSchema.parse(exact);
    const footnotes = body?.footnotes ?? exactNotes;
    const present = entries.recordOf(existing)?.content?.raw;
    const text = body?.content ?? exactContent ?? present ?? "";
    // What an undo brings back has the mark that it had then, if any.
    const content = text === exactContent && !mark ? text : withMark(text, mark);
    const author =
      facts.authors.find(({ slug }) => slug === extra.author)?.id ??
      /^user (\d+)$/.exec(extra.author ?? "")?.[1];
    const state = { status: status === "published" ? "publish" : "draft" };
    // By field: what is sent when that changes.
    const values: Record<FieldName, unknown> = {
      title: { title: asHtml(fields.title) },
      slug: { slug: fields.slug ?? "" },
      status: state,
      // To be private is a status of its own.
      audience: existing?.audience.kind === "private" && state,
      date: (date || existing) && { date_gmt: date?.slice(0, 19) ?? null },
      tags: { tags: termIds.tags },
      // An empty list would take the default one away.
      categories: (fields.categories.length > 0 || existing) && { categories: termIds.categories },
      excerpt: { excerpt: asHtml(fields.excerpt ?? "") },
      cover: { featured_media: coverId ?? 0 },
      author: { author },
      password: { password: extra.password },
      parent_page: changed.includes("parent_page") && { parent: await pages.idAt(extra.parent_page ?? "") },
      featuring: { sticky: extra.featuring === "true" },
      commenting: { comment_status: extra.commenting === "true" ? "open" : "closed" },
    };
    const searchChanges = changed.filter((name) => SEARCH_FIELDS.includes(name));
    const meta = {
      ...(searchChanges.length > 0 &&
        searchValues(fields, searchChanges, await this.metaOf(write), imageIds)),
      ...(footnotes !== undefined && { footnotes }),
    };
    return Object.assign(
      {},
      ...changed.map((name) => values[name]),
      content !== present && { content },
      !isEmptyObject(meta) && { meta },
      omit(exact, Object.keys(asideSchema.shape)),
      audience.kind === "private" && { status: "private" },
    );
  }

  /** Undefined where the body stays, or an undo has its exact values. Without `footnotes`, the post's stay. */
  private async bodyToSend(
    write: SiteWrite,
    html: string,
  ): Promise<{ content: string; footnotes?: string } | undefined> {
    const { existing, fields, changed, exact } = write;
    const present = this.bodyOf(existing);
    // The API gives a post's `meta` to visitors who lack its password.
    const isProtected = fields.audience.kind === "password";
    if (exact.content !== undefined || !changed.includes("html")) {
      const { content = present.content, footnotes = present.footnotes } = asideSchema.parse(exact);
      const isExposed = isProtected && (fields.status === "published" || changed.includes("password"));
      const body = { content, footnotes };
      return isExposed && hasOwnNotes(body) ? withNotesMovedIn(body) : undefined;
    }
    const parted = isProtected ? undefined : withOwnNotes(html, present);
    if (parted && "footnotes" in (await this.metaOf(write))) return parted;
    return { content: withNotesAsHtml(html), ...(hasOwnNotes(present) && { footnotes: "" }) };
  }

  /** `html` is the body that the post is to have. */
  private async footnoteRemarks(write: PostWrite, html: string): Promise<Remark[]> {
    const { fields, existing } = write;
    const present = this.bodyOf(existing);
    const isProtected = fields.audience.kind === "password";
    if (isProtected && hasLeftoverNotes(present)) return [{ code: "leftoverNotesPublic" }];
    const isExposedNow = existing?.audience.kind === "password" && existing.visibility === "live";
    if (isExposedNow && hasOwnNotes(present)) return [{ code: "notesOutsidePassword" }];

    const wereHtml = hasNotesInside(existing?.html ?? "") && !hasOwnNotes(present);
    if (wereHtml || !hasNotesInside(html)) return [];
    const canBeOwn = !isProtected && (html === existing?.html || withOwnNotes(html, present) !== undefined);
    if (canBeOwn || !("footnotes" in (await this.metaOf(write)))) return [];
    return [{ code: "notesAsHtml", isProtected }];
  }

  private bodyOf(post: StoredPost | undefined): PartedBody {
    const { content, meta = {} } = this.parts.entries.recordOf(post) ?? {};
    return bodyOf(content?.raw, meta);
  }

  /** Undefined where the cover's file keeps its words. Another post may have taken that cover since the plan was made. */
  private async prepareCoverWords(
    { existing, fields, exact, isUndo }: SiteWrite,
    coverId: number | undefined,
  ): Promise<(() => Promise<void>) | undefined> {
    const isItsOwn = fields.cover === existing?.cover;
    const wanted = wordsToChange(fields, existing);
    // A cover that an undo brings back never lost its words.
    if (coverId === undefined || isEmptyObject(wanted) || (isUndo && !isItsOwn)) return undefined;
    const { values } = await this.parts.covers.change(coverId, wanted, existing?.id, isItsOwn);
    if (isEmptyObject(values)) return undefined;
    const { coverCaption = values.caption } = asideSchema.parse(exact);
    const caption = values.caption !== undefined && { caption: coverCaption };
    return () => this.parts.covers.write(coverId, { ...values, ...caption });
  }

  private async withCoverWordsAllowed(
    write: PostWrite,
    cover: string,
    remarks: Remark[],
  ): Promise<PostFields["extra"]> {
    const { fields, existing } = write;
    const wanted = wordsToChange(fields, existing);
    if (isEmptyObject(wanted)) return fields.extra;
    const fileId = isPending(cover) ? undefined : await this.parts.media.idOf(cover);
    const change =
      fileId === undefined
        ? undefined
        : await this.parts.covers.change(fileId, wanted, existing?.id, cover === existing?.cover);
    if (!change?.refusal) {
      if (wanted.cover_caption_text) remarks.push({ code: "captionUpToTheme" });
      return fields.extra;
    }
    const { names, cause } = change.refusal;
    remarks.push(settingRefused(write, names, cause));
    const kept = cover === existing?.cover ? existing.extra : change.words;
    return { ...omit(fields.extra, names), ...pick(kept, names) };
  }

  private async metaOf({ existing, fields }: Pick<PostWrite, "existing" | "fields">): Promise<Meta> {
    return this.parts.entries.recordOf(existing)?.meta ?? this.blankMeta(ROUTES[typeOf(fields)]);
  }

  private async canFeature(url: string): Promise<boolean> {
    // A file of ours that has gone from the library is stored again.
    const isOurs = url.startsWith(this.parts.facts.home) && isOwnFile(url);
    return isOurs || isPending(url) || (await this.parts.media.idOf(url)) !== undefined;
  }
}

/** Of a new cover, all that the draft names. */
function wordsToChange({ cover, extra }: PostFields, existing: StoredPost | undefined): CoverWords {
  const present = cover === existing?.cover ? existing?.extra : undefined;
  return pick(
    extra,
    COVER_WORDS.filter((name) => extra[name] !== undefined && extra[name] !== present?.[name]),
  );
}

function isForEveryoneNow(fields: PostFields): boolean {
  return visibilityOf(fields, true) === "live" && fields.audience.kind === "public";
}
