import { setImmediate as nextTurn } from "node:timers/promises";
import { checkSize, readDraftFile, versionOf } from "@draftwire/shared/drafts/folder/file";
import type { DraftFolder } from "@draftwire/shared/drafts/folder/folder";
import type { ParsedDraft } from "@draftwire/shared/drafts/parse";
import { selectDrafts } from "@draftwire/shared/drafts/select";
import type { Writer } from "@draftwire/shared/drafts/writing/writer";
import { UserError } from "@draftwire/shared/errors";
import type { CallContext } from "@draftwire/shared/mcp/context";
import { decodeText, encodeText, textFormOf } from "@draftwire/shared/text/encoding";
import { counted, quoted } from "@draftwire/shared/text/words";
import { differenceBy, sum, sumBy, uniqBy } from "es-toolkit";
import { problemLine } from "../../checks/problem-line.ts";
import { applyEverywhere, type Changes, checkChanges } from "../changes.ts";
import { readersNote } from "../readers.ts";
import { statusNote, troubleLines } from "../report.ts";
import { ChangeRecords } from "./records.ts";
import { type Rewrite, writeAll } from "./write-all.ts";

interface Edited extends Rewrite {
  /** For each edit, how many places it changes. */
  readonly places: readonly number[];
}

/** Changes to several drafts, which all take or none does. Each method returns its result's text. */
export class JointEditor {
  private readonly folder: DraftFolder;
  private readonly writer: Writer;
  private readonly records: ChangeRecords;

  constructor(folder: DraftFolder, writer: Writer, dataDirectory: string) {
    this.folder = folder;
    this.writer = writer;
    this.records = new ChangeRecords(dataDirectory, folder.root());
  }

  async edit(patterns: readonly string[], changes: Changes, context: CallContext): Promise<string> {
    checkChanges(changes);
    if (changes.edits.some(({ old }) => old === ""))
      throw new UserError("An old text is empty. Give the text to replace.");
    const paths = selectDrafts(this.folder, patterns);
    const edited = await planEach(paths, context, (path) => this.planEdit(path, changes));
    const unmatched = changes.edits.find((_edit, index) => edited.every(({ places }) => !places[index]));
    if (unmatched)
      throw new UserError(
        `Nothing was written. ${quoted(unmatched.old)} occurs in none of those drafts; list_drafts finds those that have a text.`,
      );

    const due = edited.filter(({ before, after }) => !before.equals(after));
    const total = sumBy(due, ({ places }) => sum(places));
    const replaced = total > 0 ? `${counted(total, "place")} in ` : "";
    const rows = due.map(({ draft, places }) => (total > 0 ? `${draft.path}: ${sum(places)}` : draft.path));
    return this.write(
      due,
      `Changed ${replaced}${due.length} of ${counted(paths.length, "draft")}:`,
      rows,
      context,
    );
  }

  /** `name` is from the result of `edit`, or of an earlier restore. */
  async restore(name: string, context: CallContext): Promise<string> {
    const steps = new Map(this.records.stepsOf(name).map((step) => [step.path, step]));
    const due = await planEach([...steps.keys()], context, (path) => {
      const draft = this.folder.locate(path);
      const present = readDraftFile(draft.file).bytes;
      const { before, after } = steps.get(path) ?? {};
      if (versionOf(present) === before) return undefined;
      if (versionOf(present) !== after)
        throw new UserError(`It has changed since. To drop that too, restore its version ${before} first.`);
      const saved = this.writer.versions.of(draft.file).find(({ version }) => version === before);
      if (!saved) throw new UserError("Its earlier version is no longer saved.");
      return { draft, before: present, after: this.writer.versions.read(saved) };
    });
    const rows = due.map(({ draft }) => draft.path);
    return this.write(due, `Restored ${counted(due.length, "draft")}:`, rows, context);
  }

  /** Undefined where the changes do not concern the draft. */
  private planEdit(path: string, changes: Changes): Edited | undefined {
    const draft = this.folder.locate(path);
    const before = readDraftFile(draft.file).bytes;
    const original = decodeText(before);
    const { text, places } = applyEverywhere(original, changes);
    if (text === original && sum(places) === 0) return undefined;
    const after = encodeText(text, textFormOf(before));
    checkSize(after.length);
    return { draft, before, after, places };
  }

  private async write(
    rewrites: readonly Rewrite[],
    heading: string,
    rows: readonly string[],
    context: CallContext,
  ): Promise<string> {
    if (rewrites.length === 0) return "Those drafts already read that way; nothing was written.";
    const name = this.records.keep(
      rewrites.map(({ draft, before, after }) => ({
        path: draft.path,
        before: versionOf(before),
        after: versionOf(after),
      })),
    );
    await writeAll(this.writer, rewrites, context);
    const room = context.paging.maxBytes / 3;
    return [
      ...troubleLines(heading, rows, room),
      ...troubleLines(
        "Take note:",
        rewrites.flatMap((each) => this.notesOn(each)),
        room,
      ),
      `To undo all, restore_draft with version ${name} and no path.`,
    ].join("\n");
  }

  /** What a replacement may have done besides, as in a header. */
  private notesOn({ draft, before, after }: Rewrite): string[] {
    const parse = (bytes: Buffer): ParsedDraft => this.folder.parseAt(draft.path, () => decodeText(bytes));
    const [old, fresh] = [parse(before), parse(after)];
    const problems = differenceBy(fresh.problems, old.problems, ({ message }) => message);
    const notes = [...readersNote(old, fresh), ...statusNote(old, fresh), ...problems.map(problemLine)];
    return notes.map((note) => `${draft.path}: ${note}`);
  }
}

/** Throws, before anything is written, if any of the drafts cannot take its part. */
async function planEach<Plan extends Rewrite>(
  paths: readonly string[],
  { signal, paging }: CallContext,
  plan: (path: string) => Plan | undefined,
): Promise<Plan[]> {
  const plans: Plan[] = [];
  const troubles: string[] = [];
  for (const path of paths) {
    await nextTurn(undefined, { signal });
    try {
      const planned = plan(path);
      if (planned) plans.push(planned);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      troubles.push(`${path}: ${error.message}`);
    }
  }
  // A symbolic link gives one file two paths.
  if (troubles.length === 0) return uniqBy(plans, ({ draft }) => draft.file);
  const caption = `Nothing was written, because of ${counted(troubles.length, "draft")}:`;
  throw new UserError(troubleLines(caption, troubles, paging.maxBytes / 2).join("\n"));
}
