// What some saves do to a site's files.

import { posix } from "node:path";
import { tagSlug } from "@draftwire/shared/drafts/slug";
import { UserError } from "@draftwire/shared/errors";
import * as z from "zod";
import { RefusedError } from "../../../blog/failures.ts";
import type { Mark } from "../../../blog/mark.ts";
import type { Verbatim } from "../../../blog/own-files.ts";
import { isFuture, type PostFields, type Tag, type Taxonomy } from "../../../blog/post.ts";
import type { Save } from "../../../blog/save.ts";
import { Vocabulary } from "../../../blog/vocabulary.ts";
import { blobOf } from "../git/commit.ts";
import type { Git } from "../git/git.ts";
import { readBlobs } from "../git/tree.ts";
import { encodePost, newPath } from "../posts/encode.ts";
import { withMark } from "../posts/marks.ts";
import { mediaFilesOf, placeOfMedia } from "../posts/media-names.ts";
import type { HiddenPost } from "../posts/removed.ts";
import type { PostFile, Snapshot } from "../posts/snapshot.ts";

/** The blobs of a post's file, and of the others that went with it, before and after a write. */
const receiptSchema = z.object({
  files: z.array(z.object({ path: z.string(), before: z.string().optional(), after: z.string() })),
});
type Receipt = z.infer<typeof receiptSchema>;

/** Where the bytes come from that are not made from a post's fields. */
export interface Sources {
  readonly media: ReadonlyMap<string, Uint8Array>;
  /** Throws if a file is not the version that was checked. */
  readOwn(file: Verbatim["files"][number]): Buffer;
}

export interface Change {
  /** Of the post's file. */
  readonly path: string;
  readonly deed: "Publish" | "Update" | "Hide" | "Restore" | "Remove";
  readonly receipt?: Receipt;
}

export class Changes {
  /** By path: the new blob, or undefined for a file that goes. */
  readonly files: Map<string, string | undefined> = new Map();
  /** By path. */
  readonly hidden: Map<string, HiddenPost> = new Map();
  /** The paths of files that go too, unless something else names them. */
  readonly loose: Set<string> = new Set();
  private readonly git: Git;
  private readonly base: Snapshot;
  private readonly sources: Sources;
  private readonly terms: Record<Taxonomy, Vocabulary<Tag>>;

  constructor(git: Git, base: Snapshot, sources: Sources) {
    this.git = git;
    this.base = base;
    this.sources = sources;
    this.terms = {
      tags: new Vocabulary(tagSlug, base.terms("tags")),
      categories: new Vocabulary(tagSlug, base.terms("categories")),
    };
  }

  async add(save: Save): Promise<Change> {
    const present = save.existing && this.base.files.get(save.existing.id);
    if (save.kind === "write") {
      // The plan has blocked these already. This is the last place where they can be stopped.
      if (save.fields.status !== "published" || save.fields.audience.kind !== "public")
        throw new RefusedError({ code: "hiddenNeverPushed", hold: undefined });
      if (isFuture(save.fields.date) && save.fields.date !== present?.post.date)
        throw new RefusedError({ code: "futureNeverPushed", date: save.fields.date ?? "" });
      return save.verbatim ? this.copy(save.verbatim, present) : this.write(save.fields, present, save.mark);
    }
    if (!present) throw new UserError(`The site has no ${save.existing.id}.`);
    if (save.kind === "hide") return this.hide(present, present.blob, save.mark);
    return this.undo(present, save, receiptSchema.safeParse(save.receipt).data);
  }

  private async write(
    fields: PostFields,
    present: PostFile | undefined,
    mark: Mark | undefined,
  ): Promise<Change> {
    const { site } = this.base;
    const path =
      present?.path ?? newPath(fields, site, (each) => this.base.isTaken(each) || this.files.has(each));
    const spelt = {
      ...fields,
      tags: this.spelt("tags", fields),
      categories: this.spelt("categories", fields),
    };
    const file = encodePost(spelt, site, path, present);
    const text = withMark(file, mark);
    const after = await blobOf(
      this.git,
      path,
      present?.hasCrlf ? text.replaceAll("\n", "\r\n") : text,
      "store",
    );
    this.files.set(path, after);
    await this.bringMedia(text);
    return {
      path,
      deed: present ? "Update" : "Publish",
      receipt: { files: [{ path, before: present?.blob, after }] },
    };
  }

  private async copy({ files }: Verbatim, present: PostFile | undefined): Promise<Change> {
    const receipt: Receipt = { files: [] };
    for (const file of files) {
      const after = await blobOf(this.git, file.id, this.sources.readOwn(file), "store");
      this.files.set(file.id, after);
      const before = file.id === present?.path ? present.blob : this.base.tree.entry(file.id)?.blob;
      receipt.files.push({ path: file.id, before, after });
    }
    return { path: files[0]?.id ?? "", deed: present ? "Update" : "Publish", receipt };
  }

  private hide(present: PostFile, blob: string, mark: Mark | undefined): Change {
    this.remove(present);
    this.hidden.set(present.path, { blob, mark });
    return { path: present.path, deed: "Hide" };
  }

  private async undo(
    present: PostFile,
    { wanted, mark }: Extract<Save, { kind: "undo" }>,
    receipt: Receipt | undefined,
  ): Promise<Change> {
    const { path } = present;
    const [own, ...others] = receipt?.files ?? [];
    for (const file of others.filter(({ path, after }) => this.base.tree.entry(path)?.blob === after)) {
      if (file.before === undefined) this.loose.add(file.path);
      else this.files.set(file.path, file.before);
    }
    if (!wanted) {
      this.remove(present);
      return { path, deed: "Remove" };
    }
    // Once someone has edited the file, only its fields go back, and its other keys stay as they are now.
    const earlier = own?.after === present.blob ? own.before : undefined;
    const [bytes] = await readBlobs(this.git, earlier ? [earlier] : []);
    if (wanted.status === "draft") return this.hide(present, bytes && earlier ? earlier : present.blob, mark);
    this.loosen(present);
    if (!bytes) return { ...(await this.write(wanted, present, mark)), deed: "Restore" };
    this.files.set(path, earlier);
    await this.bringMedia(bytes.toString());
    return { path, deed: "Restore" };
  }

  private remove(present: PostFile): void {
    this.files.set(present.path, undefined);
    this.loosen(present);
  }

  private loosen({ text }: PostFile): void {
    for (const { path } of mediaFilesOf(this.base.site, text))
      if (this.base.tree.has(path)) this.loose.add(path);
  }

  /** The posts of one batch may spell a new term in two ways. The first counts. */
  private spelt(taxonomy: Taxonomy, fields: PostFields): Tag[] {
    return fields[taxonomy].map((term) => {
      this.terms[taxonomy].add(term);
      return this.terms[taxonomy].withSlug(term.slug) ?? term;
    });
  }

  /** Adds the files that a post names and the site lacks: new ones, or those that went when the post was hidden. */
  private async bringMedia(text: string): Promise<void> {
    const { site, tree } = this.base;
    for (const { name, path } of mediaFilesOf(site, text)) {
      if (tree.has(path) || this.files.has(path)) continue;
      const bytes = this.sources.media.get(name);
      const stored = tree.entry(placeOfMedia(site, name)?.path ?? path)?.blob;
      const blob = bytes
        ? await blobOf(this.git, path, bytes, "store")
        : (stored ?? (await this.formerBlob(path)));
      if (blob) this.files.set(path, blob);
    }
  }

  private async formerBlob(path: string): Promise<string | undefined> {
    const remover = await this.git.text(["rev-list", "-1", this.base.tree.commit, "--", `:(literal)${path}`]);
    return remover
      ? this.git.textIfAny(["rev-parse", "--verify", "--quiet", `${remover}^:./${path}`])
      : undefined;
  }
}

/** Those of these files whose names stand in no text of the tree. In doubt, none. */
export async function unnamedAmong(git: Git, tree: string, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const spellings = (path: string): string[] => [posix.basename(path), encodeURI(posix.basename(path))];
  const search = [
    "grep",
    "--no-color",
    "-h",
    "-I",
    "--only-matching",
    "--fixed-strings",
    "-f",
    "-",
    tree,
    "--",
    ":/",
  ];
  const { output, errors, hasTimedOut } = await git.run(search, {
    input: `${paths.flatMap(spellings).join("\n")}\n`,
  });
  if (hasTimedOut || errors !== "") return [];
  return paths.filter((path) => !spellings(path).some((name) => output.includes(name)));
}
