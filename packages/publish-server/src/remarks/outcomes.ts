// How a call or a write ends, where it does not simply succeed.
import { counted, oneLine, quoted } from "@draftwire/shared/text/words";
import { failure, notice, passing, type Remedy } from "./entry.ts";

const STALE_CAUSES = {
  draft: "the draft changed",
  post: "the post changed on the blog",
  slug: "another post took its place on the blog",
  link: "it was published from elsewhere",
  any: "the draft, the post or the arguments changed",
};
export type StaleCause = keyof typeof STALE_CAUSES;

export const REVIEW_ENDS = {
  answeredInChat: "the question was answered in the chat instead",
  cancelled: "the request was cancelled",
  noBrowser: "no browser could be opened",
  newerRequest: "a newer request took its place",
  overtaken: "the change that it would take back is no longer the last one",
  stopped: "Draftwire stopped",
  tooMany: "too many newer ones were opened",
  expired: "it expired without an answer",
};
export type ReviewEnd = keyof typeof REVIEW_ENDS;

const WHY_NOT_ASKED = {
  needsPage: "This server asks on a review page.",
  wantsPage: "The person asked to see the review page.",
  noForms: "This host cannot show a confirmation form.",
  unanswered: "The host's form got no answer.",
  closedAtOnce: "The form was closed before anyone could have read it.",
};
export type WhyNotAsked = keyof typeof WHY_NOT_ASKED;

/** The command with which the person can do the same. */
export interface TerminalCommand {
  readonly line: string;
  readonly isOnServer: boolean;
  /** The variables that it needs. */
  readonly secrets: readonly string[];
}

interface Difference {
  readonly field: string;
  /** Each quotes the post: `Removed: “…”`. */
  readonly lines: readonly string[];
}

const MOST_LINES = 3;

function differenceText({ lines }: Difference): string {
  const rest = lines.length > MOST_LINES ? `; and ${lines.length - MOST_LINES} more` : "";
  return `${lines.slice(0, MOST_LINES).join("; ")}${rest}.`;
}

function commandText({ line, isOnServer, secrets }: TerminalCommand): string {
  const where = isOnServer ? "in a terminal on the server" : "in their own terminal";
  const variables = secrets.length > 0 ? `, with ${secrets.join(" and ")} set` : "";
  return `Give the person this command to run ${where}${variables}; do not run it for them:\n${line}`;
}

/** The model has the person do it; the others do it themselves. */
function personShould(deed: string): Remedy {
  const order = deed.charAt(0).toUpperCase() + deed.slice(1);
  return { model: `Have the person ${deed}`, person: order, terminal: order };
}

/** A draft into which the person had the blog's edits merged, with its version after and before. */
export interface MergedDraft {
  readonly path: string;
  readonly version: string;
  readonly earlierVersion: string;
}

function afterMerge([first, ...others]: readonly MergedDraft[]): string {
  const chosen = "The person chose that on the review page";
  if (!first || others.length > 0)
    return `${chosen}, so those files have changed: read one again before you edit it.`;
  return `${chosen}, so the file has changed, from version ${first.earlierVersion} to ${first.version}: read it again before you edit it.`;
}

export const OUTCOME_REMARKS = {
  /** An error of a driver, a site or the file system, whose words suit every reader. */
  error: failure<{ text: string }>(({ text }) => text, { variant: ({ text }) => text }),
  hidingLiftsLimit: failure<{ column: string; readers: string }>(
    ({ column, readers }) =>
      `The post is still live for ${readers}. The column ${column} holds both its state and its readers, so hiding it would lift that limit. Hide it on the blog.`,
  ),
  noDraft: failure<{ reason: string }>(({ reason }) => reason, {
    remedy: () => ({
      model: "Use a path relative to the drafts folder, as list_drafts shows it.",
      terminal: "Use a path relative to the drafts folder, as the status command shows it.",
    }),
  }),
  noPost: failure<{ reference: string; hint: string }>(
    ({ reference, hint }) => `The blog has no post with the slug or id ${quoted(reference)}.${hint}`,
    {
      remedy: () => ({
        model: "list_posts shows them.",
        terminal: "The status command shows the ids of the drafts' posts.",
      }),
    },
  ),
  noTag: failure<{ slug: string; hint: string; isToAdd: boolean }>(
    ({ slug, hint, isToAdd }) =>
      `The blog has no tag with the slug ${quoted(slug)}.${hint}${isToAdd ? " A new tag belongs in the draft's header." : ""}`,
    { remedy: () => ({ model: "list_tags shows the slugs." }) },
  ),
  postTakesOneDraft: failure<{ post: string }>(() => "Several drafts are named.", {
    remedy: ({ post }) => passing("post", post, (argument) => `${argument} takes exactly one draft.`),
  }),
  hasOwnPost: failure<{ path: string; id: string }>(({ path, id }) => `${path} is already post ${id}.`, {
    remedy: () => ({
      model: "Leave out post to update that one.",
      terminal: "Leave out --post to update that one.",
    }),
  }),
  tooManyDrafts: failure<{ count: number; most: number }>(
    ({ count, most }) => `That is ${count} drafts, and a call takes at most ${most}.`,
    {
      remedy: () => ({
        model: "Name fewer, or have the person run `draftwire-publish publish`, which takes any number.",
      }),
    },
  ),
  nothingToUndo: failure<{ posts: string }>(
    ({ posts }) => `The ledger has no change to ${posts} left to undo.`,
    {
      remedy: () => ({
        model: "unpublish_post can hide a post.",
        terminal: "The unpublish command can hide a post.",
      }),
    },
  ),
  movedOrCopy: failure<{ destination: string; name: string }>(
    ({ destination, name }) =>
      `${destination} has posts that Draftwire published to the blog ${quoted(name)}, but its server or address is another now. Draftwire cannot tell a blog that moved from a copy.`,
    {
      remedy: ({ name }) =>
        personShould(
          `set "name" in draftwire.json: ${quoted(name)} if it is that blog, or another name, such as "staging", if it is a copy.`,
        ),
    },
  ),
  openQuestions: failure<{ place: string; questions: readonly string[] }>(
    ({ place, questions }) =>
      [
        `Draftwire does not guess, and ${place} leaves ${counted(questions.length, "question")} open. Nothing was written.`,
        ...questions.map((question) => `- ${question}`),
        "",
      ].join("\n"),
    {
      remedy: () =>
        personShould(
          "answer by running `draftwire-publish init` with the same --db, or by setting these keys in draftwire.json.",
        ),
    },
  ),
  siteDatabase: failure<{ site: string; home: string | undefined; keepsHistory: boolean }>(
    ({ site }) =>
      `This is the database of a ${site} site, which Draftwire reaches through the site's own API.`,
    {
      remedy: ({ home = "<the site's address>", keepsHistory }) =>
        personShould(
          `run \`draftwire-publish init <drafts folder> --site ${home}\`, with the same --data, --ledger and --config but no --db or DRAFTWIRE_DB.${keepsHistory ? " That keeps the links and undo history of the posts published so far." : ""}`,
        ),
    },
  ),

  stale: failure<{ cause: StaleCause }>(
    ({ cause }) => `Nothing was written: ${STALE_CAUSES[cause]} after the question was asked.`,
    {
      variant: ({ cause }) => cause,
      remedy: () => ({
        model: "Call again to ask about the new plan.",
        terminal: "Run it again to see the new plan.",
      }),
    },
  ),
  earlierChangeAwaited: failure(
    () => "An earlier change to this post got no answer and may still arrive. Try again in a minute or two.",
  ),
  cancelled: failure(() => "The call was cancelled."),
  siteNotTold: notice<{ cause: string }>(
    ({ cause }) => `The blog has the change, but the site was not told, and may show old pages. ${cause}`,
    {
      remedy: () => ({
        model: "To tell it again, call publish_status or run `draftwire-publish status`.",
        person: "To tell it again, run `draftwire-publish status`.",
        terminal: "To tell it again, run `draftwire-publish status`.",
      }),
    },
  ),
  siteToldNow: notice(() => "The site has now been told of earlier changes."),

  storedOtherwise: notice<Difference>(
    (facts) => `The blog changed the ${facts.field} as it stored the post. ${differenceText(facts)}`,
    { variant: ({ field }) => field },
  ),
  textDropped: failure<Difference>(
    (facts) => `The blog does not keep all of the ${facts.field}. ${differenceText(facts)}`,
  ),
  textGarbled: failure<Difference>(
    (facts) => `The blog garbled the ${facts.field}. ${differenceText(facts)}`,
  ),
  updateIgnored: failure<Difference>(
    (facts) =>
      `The blog ignored the update: it kept the old text. Against the draft: ${differenceText(facts)}`,
  ),
  shownTooWidely: failure<{ planned: string; stored: string }>(
    ({ planned, stored }) => `The blog made the post ${stored}, where the plan was ${planned}.`,
  ),
  hiddenAtOnce: failure(() => "Draftwire hid it at once. Find the plugin, rule or trigger that does this."),
  stillShown: failure<{ cause: string }>(
    ({ cause }) => `It could not be hidden, so it is still shown: take it down on the blog now. ${cause}`,
  ),

  isHidden: notice(() => "", {
    remedy: () => passing("status", "published", (argument) => `To show it, pass ${argument}.`),
  }),
  canRestore: notice<{ version: string }>(() => "", {
    remedy: ({ version }) => ({
      model: `To undo, restore_draft ${version}.`,
      terminal: `The text that it had is kept in the data directory, as version ${version}.`,
    }),
  }),
  holdsConflict: notice<{ line: number | undefined; message: string }>(
    ({ line, message }) => `It cannot be published yet. Line ${line}: ${message}`,
  ),

  leftOutByPerson: notice(() => "", {
    remedy: () => ({ model: "The person's choice. Do not ask again unless they bring it up." }),
  }),
  alreadyWritten: notice(() => "The first try wrote it, or may have."),
  earlierChange: notice<{ change: string }>(
    ({ change }) => `Its last change, ${change}, was not part of the latest batch.`,
    {
      remedy: () => ({ model: "To undo that too, name it.", terminal: "To undo that too, name it." }),
    },
  ),

  editsMerged: notice<{ drafts: readonly MergedDraft[] }>(
    ({ drafts }) =>
      `The blog's edits were merged into ${oneLine(drafts.map(({ path }) => path).join(", "), 2000)}.`,
    { remedy: ({ drafts }) => ({ model: afterMerge(drafts) }) },
  ),
  mergeLeftConflict: notice<{ path: string }>(
    ({ path }) =>
      `In ${path} both sides changed the same words. It now holds both, and cannot be published until one is chosen.`,
  ),
  editsRemain: notice<{ paths: readonly string[] }>(
    ({ paths }) => `Some edits found no place in ${paths.join(", ")}, and are still listed as lost.`,
  ),
  notMerged: notice<{ path: string; cause: string }>(
    ({ path, cause }) => `The blog's edits could not be merged into ${path}. ${cause}`,
  ),

  saidNo: notice(() => "The person said no. Nothing was written. Do not ask again unless they bring it up."),
  formClosed: notice(
    () => "The form was closed without an answer. Nothing was written. Ask the person what they want.",
  ),
  notAsked: failure(
    () =>
      "Nothing was written: this answer is not for an open question. It was never asked of this caller, has expired or was already answered. Call again, and the person will be asked.",
  ),
  cannotAsk: failure<{ why: WhyNotAsked; command: TerminalCommand }>(
    ({ why, command }) =>
      `Nothing was written. ${WHY_NOT_ASKED[why]}${command.isOnServer ? "" : " No browser could be opened."} ${commandText(command)}`,
  ),
  pageIsOpen: notice<{ minutes: number }>(
    ({ minutes }) =>
      `Nothing is written to the blog yet. A review page is open in the person's browser, and works for ${counted(minutes, "more minute")}, or as long as they read it. Tell them so; publish_status shows how it ends. Calling again reopens it.`,
  ),
  pageWasClosed: notice(
    () =>
      "Nothing was written to the blog: the person closed the review page without an answer. Ask them what they want. Calling again reopens it.",
  ),
  pageOffersRetry: notice(() => "", {
    remedy: () => ({
      model: "The review page lets the person try again; publish_status shows how that ends.",
    }),
  }),
  pageNotLoaded: notice<{ command: TerminalCommand }>(
    ({ command }) => `No browser has loaded it yet. If none does: ${commandText(command)}`,
  ),
  wasAsked: notice<{ question: string }>(({ question }) => `The question: ${question}.`),
  reviewEnded: failure<{ why: ReviewEnd }>(
    ({ why }) => `Nothing was written: the review ended because ${REVIEW_ENDS[why]}.`,
  ),
};
