import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { conflictIn } from "@draftwire/shared/drafts/conflicts";
import type { Draft } from "@draftwire/shared/drafts/draft";
import { checkSize, versionOf } from "@draftwire/shared/drafts/folder/file";
import { createFile } from "@draftwire/shared/drafts/writing/files";
import { Writer } from "@draftwire/shared/drafts/writing/writer";
import { UserError } from "@draftwire/shared/errors";
import { encodeText, textFormOf } from "@draftwire/shared/text/encoding";
import { nameFields } from "../../blog/fields.ts";
import { fingerprint } from "../../blog/fingerprint.ts";
import type { Link } from "../../ledger/records.ts";
import { Failure, remarkOf } from "../../remarks/failure.ts";
import type { Remark } from "../../remarks/remark.ts";
import { recover } from "../apply/recover.ts";
import { rendererFor } from "../plan/articles.ts";
import { asOnBlog, parsedAs } from "../plan/as-on-blog.ts";
import { DraftUrls } from "../plan/draft-urls.ts";
import type { CopiedFile, PullPlan } from "../plan/plan.ts";
import type { Publisher } from "../publisher.ts";
import { recordOf } from "../tracking/matching.ts";
import type { Applied, ApplyOptions } from "./applied.ts";

type Writing = Exclude<PullPlan, { effect: "none" }>;

/** Each post is linked as soon as it is written, so a rerun goes on from there. */
export async function applyPulls(
  publisher: Publisher,
  plans: readonly PullPlan[],
  { signal = new AbortController().signal, onProgress }: ApplyOptions,
): Promise<Applied[]> {
  const writer = new Writer(publisher.dataDirectory);
  const results: Applied[] = [];
  for (const plan of plans) {
    if (plan.effect === "none" || signal.aborted) continue;
    try {
      const draft = await applyPull(publisher, plan, writer, signal);
      results.push({ plan, kind: "written", post: plan.existing, draft, remarks: remarksOn(plan, draft) });
    } catch (error) {
      results.push({ plan, kind: "failed", remarks: [remarkOf(error)], isOwnFault: true });
    }
    onProgress?.(results.length, plans.length);
  }
  if (plans.some(({ effect }) => effect === "merge")) writer.versions.prune();
  return results;
}

function remarksOn(plan: Writing, { version }: Draft): Remark[] {
  const remarks: Remark[] = [];
  const conflict = conflictIn(plan.text);
  if (conflict) remarks.push({ code: "holdsConflict", line: conflict.line, message: conflict.message });
  if (plan.effect === "merge" && plan.unmerged.length > 0)
    remarks.push({ code: "partlyMerged", fields: nameFields(plan.unmerged) });
  if (plan.effect === "merge" && plan.draft.version !== version)
    remarks.push({ code: "canRestore", version: plan.draft.version });
  return remarks;
}

/** Writes the file and then links it, so that a pull which is cut short loses nothing. Gives the draft as it is now. */
function applyPull(publisher: Publisher, plan: Writing, writer: Writer, signal: AbortSignal): Promise<Draft> {
  const { folder, ledger } = publisher;
  const { place, existing: post, text } = plan;
  return ledger.exclusively(async () => {
    const awaited = await recover(publisher);
    if (awaited.some(({ postId }) => postId === post.id)) throw new Failure({ code: "earlierChangeAwaited" });
    await publisher.remember();
    for (const file of plan.files ?? []) await saveFile(folder.root(), file, writer, signal);
    if (plan.effect === "merge") {
      await writer.rewrite(place, signal, (bytes) => {
        if (versionOf(bytes) !== plan.draft.version)
          throw new UserError(`${place.path} has changed. Pull again.`);
        return encodeText(text, textFormOf(bytes));
      });
    } else if (!existsSync(place.file) || readFileSync(place.file, "utf8") !== text) {
      checkSize(Buffer.byteLength(text));
      await writer.locked(place, signal, (lockFile) => createFile(lockFile, place.file, Buffer.from(text)));
    }
    const draft = folder.read(place.path);
    // As it was written, should someone have saved it since.
    const written = { ...parsedAs(publisher, place.path, text), version: draft.version };
    const link = linkOf(folder.root(), plan, written);
    // A new draft is its post, so status need not render it to find that out.
    const renderer = plan.effect === "create" && (await rendererFor(publisher, new DraftUrls(publisher)));
    const basis = renderer
      ? await renderer.basisOf(await asOnBlog(publisher, written, link.pulled), [])
      : undefined;
    await ledger.rememberPull({ ...link, basis }, post);
    return draft;
  });
}

/** Another post may have brought the same file already. */
async function saveFile(
  root: string,
  copied: CopiedFile,
  writer: Writer,
  signal: AbortSignal,
): Promise<void> {
  const place = { path: copied.path, file: path.join(root, copied.path) };
  if (existsSync(place.file) && versionOf(readFileSync(place.file)) === copied.version) return;
  await writer.locked(place, signal, (lockFile) =>
    createFile(lockFile, place.file, readFileSync(copied.file)),
  );
}

function linkOf(root: string, plan: Writing, draft: Draft): Link {
  if (plan.effect === "merge") return { ...plan.next, draft: { ...plan.next.draft, version: draft.version } };
  const { existing: post } = plan;
  const stored = fingerprint(post);
  return {
    postId: post.id,
    folder: root,
    path: draft.path,
    draft: recordOf(draft),
    addedTags: [],
    media: [],
    sent: stored,
    stored,
    creationStamp: post.creationStamp,
    markedAt: post.mark?.writtenAt,
    wasLive: true,
    pulled: plan.pulled ?? {},
  };
}
