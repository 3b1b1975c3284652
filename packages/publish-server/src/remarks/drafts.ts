// What a draft's own file, and its likeness to other drafts and posts, give cause to say.
import { type FindingGroup, summaryOf } from "@draftwire/shared/drafts/body/findings";
import type { FileProblem } from "@draftwire/shared/drafts/draft";
import { counted, quoted } from "@draftwire/shared/text/words";
import { blocker, disclosure, exposure, loss, notice, omission, passing } from "./entry.ts";

/** Past this many subjects, a list is no longer read. */
const MOST_SUBJECTS = 50;

interface Problem {
  readonly problem: FileProblem;
}
interface Findings {
  readonly group: FindingGroup;
}
interface Post {
  readonly id: string;
  readonly title: string;
}
interface Holder extends Post {
  /** The draft that made it. */
  readonly source: string | undefined;
  readonly mayReplace: boolean;
}
interface Edits {
  readonly id: string;
  /** `title, body`. */
  readonly fields: string;
}

function problemText({ problem: { line, message } }: Problem): string {
  return line === undefined ? message : `Line ${line}: ${message}`;
}

function findingsText({ group }: Findings, isBrief: boolean): string {
  return summaryOf(isBrief ? group : { ...group, room: MOST_SUBJECTS });
}

/** Most kinds of finding have one cause, whatever they name. Restricted blocks are of many sorts. */
function causeOf({ group: { kind, findings } }: Findings): string {
  return kind === "restrictedBlock" ? `${kind} ${findings[0]?.subject}` : kind;
}

function holderText({ id, title, source }: Holder): string {
  return `post ${id} (${quoted(title)}), ${source ? `made from ${source}` : "which this draft did not make"}`;
}

function howToReplace({ id, mayReplace }: Holder): { model: string | false; terminal: string | false } {
  return {
    model: mayReplace && `Or pass post: "id:${id}" if the person wants that post replaced.`,
    terminal: mayReplace && `Or pass --post id:${id} to replace that post.`,
  };
}

export const DRAFT_REMARKS = {
  draftWarning: notice<Problem>(problemText, { variant: ({ problem }) => problem.kind }),
  draftError: blocker<Problem>(problemText, { variant: ({ problem }) => problem.kind }),
  bodyNotice: notice<Findings>(findingsText, { variant: ({ group }) => group.kind }),
  bodyOmission: omission<Findings>(findingsText, { variant: ({ group }) => group.kind }),
  bodyBlocker: blocker<Findings>(findingsText, { variant: causeOf }),
  unusedKeys: omission<{ keys: readonly string[] }>(
    ({ keys }) => `Header keys not used by this blog: ${keys.join(", ")}.`,
    { variant: ({ keys }) => keys.toSorted().join() },
  ),
  publicFiles: disclosure<{ paths: readonly string[] }>(
    ({ paths }) => `Copied to the blog, where anyone with the address can fetch them: ${paths.join(", ")}.`,
    {
      variant: ({ paths }) => paths.join(),
      headline: ({ paths }) => `Goes public: ${paths.join(", ")}`,
      recap: ({ paths }) => `Public: ${paths.join(", ")}.`,
    },
  ),
  filesShownAgain: disclosure<{ names: readonly string[] }>(
    ({ names }) => `The post's files are shown again with it: ${names.join(", ")}.`,
    { variant: ({ names }) => names.join() },
  ),
  filesStay: notice<{ place: string }>(
    ({ place }) =>
      `The post's images and files stay in ${place}. Anyone with the address can still fetch them.`,
  ),
  nothingBehindGate: disclosure(
    () => "Nothing follows <!--members-only-->, so anyone can read all of the text.",
  ),
  commentInColumns: blocker<{ line: number }>(
    ({ line }) =>
      `Line ${line}: a col fence is published as code, so readers would see this comment. Remove it, or move it out of the fence.`,
  ),
  deadLinks: notice<{ urls: readonly string[] }>(
    ({ urls }, isBrief) => {
      const shown = isBrief ? urls.slice(0, 3) : urls;
      const rest = urls.length > shown.length ? ` and ${urls.length - shown.length} more` : "";
      return `Links to this blog, where no post is live: ${shown.join(", ")}${rest}.`;
    },
    { variant: ({ urls }) => urls.join() },
  ),
  newAddress: notice<{ paths: readonly string[]; url: string | undefined; isRedirected: boolean }>(
    ({ paths, url, isRedirected }) =>
      `Its address changes from ${paths.join(", ")}${url ? ` to ${url}` : ""}. ${isRedirected ? "The site leads there from the old one" : "The old one needs a redirect"}.`,
    { variant: ({ isRedirected }) => String(isRedirected) },
  ),
  staysWithBlog: notice<{ addresses: readonly string[] }>(
    ({ addresses }) => `Not copied, so the draft still leads to this blog: ${addresses.join(", ")}.`,
  ),
  imagesElsewhere: notice<{ hosts: readonly string[] }>(
    ({ hosts }) => `Images on other hosts stay there: ${hosts.join(", ")}.`,
  ),
  staysHidden: notice<{ reason: string }>(({ reason }) => `Not ready, so the post is hidden: ${reason}.`, {
    recap: ({ reason }) => `Not ready: ${reason}.`,
    variant: ({ reason }) => reason,
  }),
  shownThoughHeld: disclosure<{ reason: string }>(
    ({ reason }) => `The file is marked as a draft: ${reason}.`,
    {
      variant: ({ reason }) => reason,
    },
  ),
  showsPrivate: exposure<{ reason: string }>(
    ({ reason }) => `The post would be shown, though its note is private: ${reason}.`,
    { variant: ({ reason }) => reason, headline: () => "A private note is shown" },
  ),
  privateStaysShown: disclosure<{ reason: string }>(
    ({ reason }) => `The post stays shown, though its note is private: ${reason}.`,
    { variant: ({ reason }) => reason },
  ),
  optInEnded: exposure<{ key: string; path: string }>(
    ({ key, path }) =>
      `Notes in this vault opted in with ${key}: true, as ${path || "one"} did. None does now, so this note is no longer kept private. Add ${key}: true to a note that is meant for readers.`,
    { headline: () => "A note that never opted in is sent to the blog" },
  ),
  privateNotes: notice<{ count: number; path: string; reason: string }>(
    ({ count, path, reason }) =>
      `Left out ${counted(count, "private note")}, such as ${path}: ${reason}. To publish one, name it alone.`,
  ),

  postWasDeleted: notice<{ id: string; source: string | undefined }>(
    ({ id, source }) => `Post ${id}, made from ${source ?? "this draft"}, was deleted on the blog.`,
  ),
  postOutOfReach: blocker<{ id: string }>(
    ({ id }) =>
      `This draft is post ${id}, which this key may not edit. Use the key of its author, or of an editor.`,
  ),
  sameTitle: notice<{ id: string }>(({ id }) => `Post ${id} has the same title.`, {
    remedy: ({ id }) => passing("post", `id:${id}`, (argument) => `To replace it instead, pass ${argument}.`),
  }),
  addressChanges: notice<{ redirects: boolean }>(
    ({ redirects }) =>
      `The post's address changes; ${redirects ? "the site redirects the old one" : "links to the old one will break"}.`,
  ),
  draftRenamed: notice<{ from: string }>(
    ({ from }) => `This draft was ${from || "renamed"}; it keeps that post.`,
  ),
  fileReused: notice<{ title: string }>(
    ({ title }) =>
      `This file was published as ${quoted(title)}. If it now holds another post, give it a new name first.`,
  ),
  draftIsBehind: omission(
    () =>
      "The post has since been published from another machine, and this file has not changed. It may be the older version.",
  ),
  madeElsewhere: omission(
    () => "The post was published from another machine, by a draft of this name with mostly other text.",
  ),
  notFromDraft: notice(() => "This post was not made from one of the drafts."),
  slugOfRival: blocker<{ slug: string; rival: string }>(
    ({ slug, rival }) =>
      `The slug ${quoted(slug)} is also that of ${rival}. Set another slug in one draft's header.`,
  ),
  slugTaken: blocker<Holder & { slug: string }>(
    (holder) =>
      `The slug ${quoted(holder.slug)} belongs to ${holderText(holder)}. Set another slug in the draft's header.`,
    { remedy: howToReplace },
  ),
  titleTaken: blocker<Holder>((holder) => `The blog already has ${holderText(holder)}. Change the title.`, {
    remedy: howToReplace,
  }),

  replacesOrphan: loss<Post & { source: string }>(
    ({ id, title, source }) =>
      `This replaces post ${id} (${quoted(title)}), made from ${source || "another file"}, with other text. For a new post instead, give this draft another slug in its header.`,
    { headline: ({ title }) => `Replaces the post of a draft that is gone: “${title}”` },
  ),
  replacesPost: loss<Post>(
    ({ id, title }) => `This replaces post ${id} (${quoted(title)}), which this draft did not make.`,
    { headline: ({ title }) => `Replaces a post that this draft did not make: “${title}”` },
  ),
  replacesLookalike: loss<Post & { twins: readonly string[] }>(
    ({ id, title, twins }) => {
      const doubt =
        twins.length > 0
          ? `It has this draft's mark, but so has post ${twins.join(" and ")}, so it may be a copy.`
          : "It is like this draft, but nothing shows that this draft made it, or that nobody has edited it since.";
      return `This replaces post ${id} (${quoted(title)}). ${doubt}`;
    },
    { headline: ({ title }) => `Replaces a post that this draft may not have made: “${title}”` },
  ),
  editsLost: loss<Edits>(
    ({ fields }) =>
      `The post was edited on the blog since it was published. Those edits would be lost: ${fields}. Pulling the post first would keep them.`,
    {
      variant: ({ fields }) => fields,
      headline: ({ fields }) => `Edits made on the blog will be lost: ${fields}`,
      remedy: ({ id }) => ({
        model: `To do so, call pull_post with id:${id}.`,
        terminal: `To do so, run the pull command for id:${id}.`,
      }),
    },
  ),
  undoLosesEdits: loss<Edits>(
    ({ fields }) =>
      `The post was edited on the blog since this change. Those edits would be lost: ${fields}.`,
    {
      variant: ({ fields }) => fields,
      headline: ({ fields }) => `Edits made on the blog will be lost: ${fields}`,
    },
  ),
  undoShowsEdits: exposure<Edits>(
    ({ fields }) =>
      `The post was edited on the blog since this change. Those edits would go live: ${fields}.`,
    {
      variant: ({ fields }) => fields,
      headline: ({ fields }) => `Edits made on the blog will go live: ${fields}`,
    },
  ),
  undoShowsPrivate: exposure<{ reason: string }>(
    ({ reason }) => `The post would be shown again, though its note is private: ${reason}.`,
    { variant: ({ reason }) => reason, headline: () => "The post of a private note is shown again" },
  ),
  foreignTextLost: loss<{ places: readonly string[] }>(
    ({ places }) => `Text that the blog has put into ${places.join(", ")} would be lost too.`,
    { headline: ({ places }) => `Text added on the blog will be lost: ${places.join(", ")}` },
  ),
  unseenLoss: blocker(() => "--yes does not cover what you have not seen.", {
    remedy: () => ({ terminal: "Run it without --yes to see what would go, or add --overwrite." }),
  }),

  keptForDependents: notice<{ dependents: readonly string[] }>(
    ({ dependents }) => `The post stays, hidden, since it now has ${dependents.join(" and ")}.`,
  ),
  formerSlugTaken: blocker<{ slug: string; id: string }>(
    ({ slug, id }) => `The post's earlier slug "${slug}" now belongs to post ${id}. Move that post first.`,
  ),
  nothingLeftToUndo: notice<{ posts: string }>(
    ({ posts }) => `The ledger has no change to ${posts} left to undo.`,
  ),

  mergeConflicts: notice(
    () => "The draft and the blog changed the same words. The draft will hold both, to choose from.",
  ),
  partlyMerged: omission<{ fields: string }>(
    ({ fields }) =>
      `Some of the blog's edits have no place in the draft: ${fields}. They stay on the blog, and publishing lists them as a loss.`,
  ),
  cannotMergeYet: blocker<Problem & { path: string }>(
    ({ path, problem }) => `Nothing can be merged into ${path} yet. ${problem.message}`,
  ),
  hasAnotherDraft: blocker<{ id: string; path: string }>(
    ({ id, path }) => `Post ${id} already has the draft ${path}.`,
    {
      remedy: () => ({
        model: "Leave out path to merge into that.",
        terminal: "Leave out --path to merge into that.",
      }),
    },
  ),
  lookalikeDiffers: blocker<{ id: string; path: string }>(
    ({ id, path }) =>
      `${path} looks like the draft of post ${id}, but differs, and nothing shows which side changed. Publishing it would show the difference first.`,
    {
      remedy: () =>
        passing("path", "copy.md", (argument) => `To get the post as a new file, pass ${argument}.`),
    },
  ),
  draftIsElsewhere: blocker<{ id: string; file: string }>(
    ({ id, file }) =>
      `Post ${id} is made from ${file}, which is not among this folder's drafts. Pull it there.`,
  ),
  fileNameTaken: blocker<{ paths: readonly string[] }>(
    ({ paths }) =>
      `${paths.join(" and ")}: taken by another file, which is left as it is. Pull the post to another path.`,
  ),
};
