import { readFileSync } from "node:fs";
import path from "node:path";
import { dialectsIn } from "@draftwire/shared/drafts/body/dialects";
import type { Draft } from "@draftwire/shared/drafts/draft";
import { versionOf } from "@draftwire/shared/drafts/folder/file";
import { attempt } from "es-toolkit";
import type { Link } from "../../ledger/records.ts";
import type { Copy, DraftText } from "../../pulling/copies.ts";
import type { Publisher } from "../publisher.ts";

/** The draft with the blog's own addresses, where a pull has put the paths of copies. Such a draft is still its post. */
export async function asOnBlog(publisher: Publisher, draft: Draft, pulled: Link["pulled"]): Promise<Draft> {
  if (!pulled?.copies) return draft;
  const { withoutCopies } = await import("../../pulling/copies.ts");
  const isStill = (copy: Copy): boolean => isAsCopied(publisher, copy);
  const text = withoutCopies(draftText(publisher, draft.path, draft.text), pulled, isStill);
  return { ...parsedAs(publisher, draft.path, text), version: draft.version };
}

/** Whether the file is still the blog's. A draft that stands for a link has no version. */
export function isAsCopied({ folder }: Publisher, { path: file, version }: Copy): boolean {
  if (version === undefined) return true;
  return attempt(() => versionOf(readFileSync(path.join(folder.root(), file))))[1] === version;
}

export function draftText({ folder, blog }: Publisher, path: string, text: string): DraftText {
  return { text, path, dialect: dialectsIn(folder, blog.traits)({ path }) };
}

/** A text as the draft that it would be. It has no version until it is written. */
export function parsedAs({ folder }: Publisher, path: string, text: string): Draft {
  return { ...folder.parseAt(path, () => text), version: "" };
}
