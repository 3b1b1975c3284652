import { calendarDay } from "@draftwire/shared/drafts/dates";
import { MARKDOWN } from "@draftwire/shared/drafts/file-kinds";
import { versionOf } from "@draftwire/shared/drafts/folder/file";
import type { DraftFolder } from "@draftwire/shared/drafts/folder/folder";
import type { ParsedDraft } from "@draftwire/shared/drafts/parse";
import type { Writer } from "@draftwire/shared/drafts/writing/writer";
import { UserError } from "@draftwire/shared/errors";
import type { CallContext } from "@draftwire/shared/mcp/context";
import { decodeText, encodeText, textFormOf } from "@draftwire/shared/text/encoding";
import { withLineFeeds } from "@draftwire/shared/text/lines";
import { counted, quoted } from "@draftwire/shared/text/words";
import { PREVIOUS } from "../editing/editor.ts";
import { readersNote } from "../editing/readers.ts";
import { changeReport, fewOf, troubleLines } from "../editing/report.ts";
import { staleCanvases } from "./canvases.ts";
import { Dependents } from "./dependents.ts";
import { Links } from "./links.ts";
import { refuseBrokenLinks } from "./rehearsal.ts";
import { type Linking, linkingDrafts, newNames, relinked } from "./relink.ts";
import { Relocation } from "./relocation.ts";
import { decoded, type Moved } from "./spelling.ts";
import { Unrewritten } from "./unrewritten.ts";

/**
 * Notes what the links mean, moves the files, then makes each link mean that again. So a move that fails changes
 * nothing, and one that is killed leaves only links that are right again when the draft is moved back.
 */
export async function moveDraft(
  folder: DraftFolder,
  writer: Writer,
  typedPath: string,
  typedTo: string,
  context: CallContext,
): Promise<string> {
  const from = folder.locate(typedPath);
  const before = folder.inSurroundings(folder.load(from).draft);
  const links = new Links(folder);
  const move = new Relocation(folder, from, typedTo, hasAssetFolder(links, before));
  const { to, carried, note } = move;
  const unrewritten = new Unrewritten(links, move);
  const linking = await linkingDrafts(folder, links, move, before.slug, unrewritten);
  const listBytes = context.paging.maxBytes / 4;
  refuseBrokenLinks(folder, move, linking, listBytes);
  const canvases = staleCanvases(folder, links, move);
  const dependents = new Dependents(folder, move);

  // The lock must not be inside a folder that moves.
  await writer.locked(carried ? { ...from, file: move.fileAt(carried.from) } : from, context.signal, () =>
    move.run(),
  );
  for (const path of new Set([from.path, ...(carried?.files.filter((file) => MARKDOWN.test(file)) ?? [])])) {
    writer.versions.follow(move.fileAt(path), move.fileAt(move.pathAfter(path)));
  }
  const renames = addressChanges(before, folder.load(to).draft);
  const linksAfter = new Links(folder);
  const linkLines = await rewriteLinks(folder, linksAfter, writer, linking, renames, listBytes);

  const { draft: after, bytes } = folder.load(to);
  const others = carried?.files.filter((file) => file !== from.path).length;
  const heading = [
    `Moved ${from.path} to ${to.path}${others ? `, with ${counted(others, "other file")} of ${carried?.from}` : ""}.`,
    ...(bytes ? [`version: ${versionOf(bytes)}`] : []),
    ...consequences(before, folder.inSurroundings(after)),
    ...troubleLines("Who may read these has changed too:", dependents.changes().toSorted(), listBytes),
    ...(note ? [note] : []),
    ...linkLines,
    ...troubleLines(
      "These no longer lead where they did, and were left as typed; mend any that is meant as a path:",
      unrewritten.lines(linksAfter).toSorted(),
      listBytes,
    ),
    ...troubleLines("These canvases still name the old path; mend them in Obsidian:", canvases, listBytes),
  ];
  return changeReport(heading, after, context.paging.maxBytes);
}

function hasAssetFolder(links: Links, { path, text }: ParsedDraft): boolean {
  const own = `${path.replace(MARKDOWN, "")}/`;
  return links
    .typedIn(path, withLineFeeds(text))
    .some((typed) => links.targetOf(path, typed) === own + decoded(typed.name));
}

async function rewriteLinks(
  folder: DraftFolder,
  links: Links,
  writer: Writer,
  linking: readonly Linking[],
  renames: readonly Moved[],
  maxBytes: number,
): Promise<string[]> {
  // The files have moved, so it is too late to cancel.
  const { signal } = new AbortController();
  const rewritten: string[] = [];
  const troubles: string[] = [];
  let total = 0;
  for (const each of linking) {
    const [, path] = each.draft;
    const { names, lost } = newNames(links, each, renames);
    troubles.push(...lost.map((name) => `${path}: ${quoted(name)} cannot be spelt for the new path.`));
    if (names.size === 0) continue;
    try {
      let count = 0;
      await writer.rewrite(folder.locate(path), signal, (bytes) => {
        const result = relinked(links, path, decodeText(bytes), names);
        ({ count } = result);
        return encodeText(result.text, textFormOf(bytes));
      });
      total += count;
      rewritten.push(path);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      troubles.push(`${path}: ${error.message}`);
    }
  }
  const left = troubleLines("These links were not rewritten; mend them with edit_draft:", troubles, maxBytes);
  if (rewritten.length === 0) return left.length > 0 ? left : ["No link needed rewriting."];
  writer.versions.prune();
  return [
    `Rewrote ${counted(total, "link")} in ${fewOf(rewritten)}`,
    `To undo it all, move it back; for one draft's text, restore_draft with version "${PREVIOUS}".`,
    ...left,
  ];
}

/** The parts of a draft's address on its site, as `2024/01/31` and the slug. */
function addressChanges(before: ParsedDraft, after: ParsedDraft): Moved[] {
  const [old = [], fresh = []] = [before, after].map(({ date }) =>
    date ? calendarDay(date).split("-") : [],
  );
  const days = fresh.map(
    (_part, at): Moved => [old.slice(0, 3 - at).join("/"), fresh.slice(0, 3 - at).join("/")],
  );
  return [...days, [before.slug, after.slug]];
}

/** What a draft's path decides, and a move therefore changes. */
function consequences(before: ParsedDraft, after: ParsedDraft): string[] {
  const facts = ({ title = "none", slug, status, date }: ParsedDraft): string[] => [
    quoted(title),
    slug,
    status,
    date?.text ?? "none",
  ];
  const [old, fresh] = [facts(before), facts(after)];
  const changes = ["title", "slug", "status", "date"].flatMap((name, index) =>
    old[index] === fresh[index] ? [] : [`Its ${name} was ${old[index]} and is now ${fresh[index]}.`],
  );
  return [...changes, ...readersNote(before, after)];
}
