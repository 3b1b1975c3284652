import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import type { Draft } from "@draftwire/shared/drafts/draft";
import type { TypedPath } from "@draftwire/shared/drafts/links/typed-paths";
import { attempt, once, partition, uniqBy } from "es-toolkit";
import type { Link } from "../../ledger/records.ts";
import type { Publisher } from "../publisher.ts";
import { type DraftOutline, isTitledByName, type Match, traceRenames } from "./renames.ts";
import { standingOf } from "./standing.ts";
import { digestsAt, textDigest, wordingOf } from "./wording.ts";

const MAY_IGNORE_CASE = process.platform !== "linux";

const records: WeakMap<Draft, Link["draft"]> = new WeakMap();

/** What a link keeps of its draft. A write asks at each of its steps, and the answer may take a parse. */
export function recordOf(draft: Draft, paths?: readonly TypedPath[]): Link["draft"] {
  const record = records.get(draft) ?? { ...factsOf(draft), wording: wordingOf(draft, paths) };
  records.set(draft, record);
  return record;
}

/** That record, without what takes a parse. */
export function factsOf(draft: Draft): Link["draft"] {
  const { version, title = "", slug, date, body } = draft;
  return { version, title, slug, date: date?.text, status: standingOf(draft), textDigest: textDigest(body) };
}

/** Whether the file that a link was made from is gone. */
export function isFileGone(link: Link): boolean {
  const file = path.join(link.folder, link.path);
  if (link.path === "" || !existsSync(file)) return true;
  // A file renamed to another letter case still opens under its old name.
  const actual = MAY_IGNORE_CASE ? realpathSync.native(file) : file;
  return actual !== file && actual.toLowerCase() === file.toLowerCase();
}

/** Whether the file at a link's path has another title and text by now, as when its name was used again. */
export function isRewritten(draft: Draft, { draft: last }: Link): boolean {
  if (draft.title === last.title || (draft.hasOwnSlug && draft.slug === last.slug)) return false;
  return factsOf(draft).textDigest !== last.textDigest;
}

/** Each draft's link, by path. The answer for a draft does not depend on which others are asked about. */
export async function matchLinks(
  publisher: Publisher,
  drafts: readonly Draft[],
): Promise<Map<string, Match>> {
  const { folder } = publisher;
  const { matches, isFinal } = await matchAmong(publisher, drafts);
  const asked = new Set(drafts.map((draft) => draft.path));
  // A draft that was not asked about may have the better claim.
  const others = isFinal ? [] : folder.paths().filter((each) => !asked.has(each));
  if (others.length === 0) return matches;
  return (await matchAmong(publisher, [...drafts, ...others.map((each) => folder.read(each))])).matches;
}

async function matchAmong(
  { folder, ledger }: Publisher,
  drafts: readonly Draft[],
): Promise<{ matches: Map<string, Match>; isFinal: boolean }> {
  const root = folder.root();
  const inPlace = await ledger.links.from(
    root,
    drafts.map((draft) => draft.path),
  );
  const loose = drafts
    .filter((draft) => {
      const link = inPlace.get(draft.path);
      return !link || isRewritten(draft, link);
    })
    .map(outlineOf);
  const rewritten = loose.flatMap((draft) => inPlace.get(draft.path) ?? []);
  const resembling = uniqBy(
    [...(await ledger.links.resembling(loose)), ...(await reworded(ledger, loose))],
    ({ postId }) => postId,
  );
  const [gone, present] = partition(resembling, isFileGone);
  const matches = traceRenames(loose, gone, new Set(rewritten), root);

  const claimed = new Set([...matches.values()].map(({ link }) => link));
  for (const { path } of drafts) {
    const link = inPlace.get(path);
    if (link && !matches.has(path) && !claimed.has(link)) matches.set(path, { link, isCertain: true });
  }
  const asked = new Set(drafts.map(({ path }) => path));
  const mayBeRewritten = (link: Link): boolean => {
    if (link.folder !== root || asked.has(link.path)) return false;
    const [, draft] = attempt(() => folder.read(link.path));
    return draft !== null && isRewritten(draft, link);
  };
  return { matches, isFinal: gone.length + rewritten.length === 0 && !present.some(mayBeRewritten) };
}

/** A note whose name is its title may have changed its title, its slug and its links in one move. */
async function reworded({ links }: Publisher["ledger"], drafts: readonly DraftOutline[]): Promise<Link[]> {
  const named = drafts.filter(isTitledByName);
  if (named.length === 0) return [];
  const gone = (await links.all()).filter(
    (link) => isTitledByName({ ...link.draft, path: link.path }) && isFileGone(link),
  );
  const wordings = new Set(gone.length > 0 ? named.map((draft) => draft.readWording().words) : []);
  return gone.filter(({ draft }) => draft.wording && wordings.has(draft.wording.words));
}

function outlineOf(draft: Draft): DraftOutline {
  const { path, hasOwnSlug, body } = draft;
  return {
    ...factsOf(draft),
    path,
    hasOwnSlug,
    isEmpty: body.trim() === "",
    readWording: once(() => wordingOf(draft)),
    digestsAt: (earlier) => digestsAt(draft, earlier),
  };
}
