import path from "node:path";
import type { Located } from "@draftwire/shared/drafts/folder/boundary";
import { checkSize, versionOf } from "@draftwire/shared/drafts/folder/file";
import type { DraftFolder } from "@draftwire/shared/drafts/folder/folder";
import type { ParsedDraft } from "@draftwire/shared/drafts/parse";
import { conflict, createFile } from "@draftwire/shared/drafts/writing/files";
import type { SavedVersion, SavedVersions } from "@draftwire/shared/drafts/writing/saved-versions";
import type { Writer } from "@draftwire/shared/drafts/writing/writer";
import { NotFoundError } from "@draftwire/shared/errors";
import type { CallContext } from "@draftwire/shared/mcp/context";
import type { Paging } from "@draftwire/shared/text/cursor";
import { decodeText, encodeText, textFormOf } from "@draftwire/shared/text/encoding";
import { listPage } from "@draftwire/shared/text/paging";
import { counted, quoted } from "@draftwire/shared/text/words";
import { applyChanges, type Changes, checkSavable } from "./changes.ts";
import { readersNote } from "./readers.ts";
import { changeReport, statusNote } from "./report.ts";

type Context = Pick<CallContext, "signal" | "paging">;

/** What `version` may be for the one that the last change replaced. */
export const PREVIOUS = "previous";

/** Changes to one draft. Each method returns its result's text. */
export class Editor {
  private readonly folder: DraftFolder;
  private readonly writer: Writer;
  private readonly versions: SavedVersions;

  constructor(folder: DraftFolder, writer: Writer) {
    this.folder = folder;
    this.writer = writer;
    this.versions = writer.versions;
  }

  async create(typedPath: string, content: string, context: Context): Promise<string> {
    const place = this.folder.vacancy(typedPath);
    const bytes = Buffer.from(content);
    checkSize(bytes.length);
    checkSavable(content);
    return this.add(place, bytes, "Created", context);
  }

  async edit(typedPath: string, version: string, changes: Changes, context: Context): Promise<string> {
    const draft = this.folder.locate(typedPath);
    return this.rewrite(draft, "Edited", context, (bytes) => {
      const text = decodeText(bytes);
      if (versionOf(bytes) !== version.trim()) throw conflict();
      return encodeText(applyChanges(text, changes), textFormOf(bytes));
    });
  }

  async restore(typedPath: string, version: string, context: Context): Promise<string> {
    const { draft, exists } = this.withHistory(typedPath);
    const savedBytes = (): Buffer => {
      const all = this.versions.of(draft.file);
      const saved =
        version.trim() === PREVIOUS ? all[0] : all.find((each) => each.version === version.trim());
      if (saved) return this.versions.read(saved);
      const next = all[0]
        ? `The newest is ${all[0].version}; leave version out to list them.`
        : "It has none.";
      throw new NotFoundError(`${draft.path} has no saved version ${quoted(version)}. ${next}`);
    };
    if (!exists) return this.add(draft, savedBytes(), "Restored", context);
    return this.rewrite(draft, "Restored", context, savedBytes);
  }

  history(typedPath: string, limit: number, paging: Paging): string {
    const { draft } = this.withHistory(typedPath);
    const items = this.versions.of(draft.file);
    const summary = `${draft.path} has ${counted(items.length, "saved version")}${items.length > 1 ? ", newest first" : ""}`;
    const render = ({ version, replacedAt, size }: SavedVersion): string =>
      `${version} | replaced ${new Date(replacedAt).toISOString().slice(0, 19)}Z | ${size} bytes`;
    const notes = ["Nothing was restored; to restore one, pass it as version."];
    return listPage(
      { summary, notes: items.length > 0 ? notes : [], items, limit, key: ({ name }) => name, render },
      paging,
    );
  }

  /** A draft that was deleted can still be restored. */
  private withHistory(typedPath: string): { draft: Located; exists: boolean } {
    try {
      return { draft: this.folder.locate(typedPath), exists: true };
    } catch (error) {
      if (this.versions.of(path.join(this.folder.root(), typedPath)).length === 0) throw error;
      return { draft: this.folder.vacancy(typedPath), exists: false };
    }
  }

  private async add(
    place: Located,
    bytes: Buffer,
    verb: string,
    { signal, paging }: Context,
  ): Promise<string> {
    await this.writer.locked(place, signal, (lockFile) => createFile(lockFile, place.file, bytes));
    const heading = [`${verb} ${place.path}.`, `version: ${versionOf(bytes)}`];
    return changeReport(heading, this.parse(place, bytes), paging.maxBytes);
  }

  private async rewrite(
    draft: Located,
    verb: string,
    context: Context,
    change: (before: Buffer) => Buffer,
  ): Promise<string> {
    const { before, after } = await this.writer.rewrite(draft, context.signal, change);
    this.versions.prune();
    const version = `version: ${versionOf(after)}`;
    if (after.equals(before)) return `${draft.path} already reads that way; nothing was written.\n${version}`;
    const [old, fresh] = [this.parse(draft, before), this.parse(draft, after)];
    const heading = [`${verb} ${draft.path}.`, version, `To undo, restore_draft ${versionOf(before)}.`];
    const notes = [...statusNote(old, fresh), ...readersNote(old, fresh)];
    return changeReport([...heading, ...notes], fresh, context.paging.maxBytes, old.text);
  }

  private parse(draft: Located, bytes: Buffer): ParsedDraft {
    return this.folder.parseAt(draft.path, () => decodeText(bytes));
  }
}
