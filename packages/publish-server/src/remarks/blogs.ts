// What there is to say where a draft asks for more, or for something other, than a blog holds.
import { audienceKindOf } from "@draftwire/shared/drafts/header/audiences";
import { counted, oneLine, quoted } from "@draftwire/shared/text/words";
import { blocker, disclosure, exposure, failure, notice, omission, passing } from "./entry.ts";

interface OfBlog {
  /** As a sentence starts: `Ghost`, `The blog`. */
  readonly blog: string;
}
interface Asked {
  /** A clause: `its header has visibility: paid`. */
  readonly reason: string;
}
interface Unhidable {
  /** The column whose hiding value is unknown. Undefined where the blog has no hidden state. */
  readonly column: string | undefined;
}

function whyNotHidable({ column }: Unhidable): string {
  return column === undefined
    ? "This blog shows every post: it has no state that hides one."
    : `Nothing in the database shows which ${column} hides a post. Set posts.columns.${column}.draft in the mapping.`;
}

export const BLOG_REMARKS = {
  tooLong: blocker<OfBlog & { subject: string; length: number; most: number }>(
    ({ blog, subject, length, most }) =>
      `The ${subject} has ${length} characters, and ${blog} takes ${most}. Shorten it.`,
    { variant: ({ subject }) => subject },
  ),
  unfitValue: blocker<{ key: string; place: string }>(
    ({ key, place }) => `The header's ${key} does not fit ${place}. Correct it.`,
    { variant: ({ key }) => key },
  ),
  keepsField: notice<{ field: string }>(
    ({ field }) => `The draft has no ${field}, so the post keeps the one it has.`,
    { variant: ({ field }) => field },
  ),
  lacksField: notice<{ field: string }>(
    ({ field }) => `The blog's recent posts all have their ${field}, and this draft's header has none.`,
    { variant: ({ field }) => field },
  ),
  slugRespelt: notice<OfBlog & { slug: string }>(
    ({ blog, slug }) => `${blog} needs the slug as ${quoted(slug)}.`,
  ),
  slugNumbered: notice<{ wanted: string; slug: string }>(
    ({ wanted, slug }) =>
      `The site already uses the address ${quoted(wanted)}, so the slug is ${quoted(slug)}. For another, set slug in the header.`,
  ),
  dateSetByBlog: notice<{ place: string }>(
    ({ place }) => `A trigger sets ${place}, so the draft's date may not be kept.`,
  ),
  futureDate: blocker<{ date: string; canHide: boolean }>(
    ({ date }) =>
      `The date ${date} is in the future, and this blog would show the post at once. Publish it then, or change the date.`,
    {
      remedy: ({ canHide }) =>
        canHide ? passing("status", "draft", (argument) => `To store it hidden, pass ${argument}.`) : {},
    },
  ),
  showsEveryPost: notice<Unhidable>(whyNotHidable),
  cannotStoreHidden: blocker<Unhidable & { hold: string | undefined }>(
    (facts) =>
      `The post cannot be stored as a draft. ${whyNotHidable(facts)}${facts.hold ? ` The file is marked as a draft (${facts.hold}).` : ""}`,
    { remedy: () => passing("status", "published", (argument) => `Pass ${argument} to make it live.`) },
  ),
  cannotHide: blocker<Unhidable & { dependents: readonly string[] }>(
    (facts) =>
      `${facts.dependents.length > 0 ? `The post now has ${facts.dependents.join(" and ")}. ` : ""}${whyNotHidable(facts)} Draftwire does not delete the post instead.`,
  ),

  noPages: notice(() => "This blog has no pages, so this is a post, and is listed with the others."),
  typeStays: notice<{ type: string; asked: string }>(
    ({ type, asked }) =>
      `It is a ${type} on the blog, and stays one, though the header says type: ${asked}. For a ${asked}, publish a new draft.`,
    { variant: ({ type }) => type },
  ),
  notOnPages: omission<{ keys: readonly string[] }>(
    ({ keys }) => `Header keys not used by this blog's pages: ${keys.join(", ")}.`,
    { variant: ({ keys }) => keys.toSorted().join() },
  ),
  noParent: blocker<{ typed: string; hint: string }>(
    ({ typed, hint }) =>
      `The blog has no page ${quoted(typed)} that this one can stand under.${hint} Publish that page first or with this one, or correct the header's parent.`,
    { variant: ({ typed }) => typed },
  ),
  severalParents: blocker<{ typed: string; choices: readonly string[] }>(
    ({ typed, choices }) =>
      `Several pages have the slug ${quoted(typed)}. Set the header's parent to one of ${choices.join(", ")}.`,
    { variant: ({ typed }) => typed },
  ),
  parentGone: blocker<{ parent: string }>(
    ({ parent }) => `The page is to stand under ${quoted(parent)}, and the blog has no page there.`,
    { variant: ({ parent }) => parent },
  ),
  parentShared: blocker<{ parent: string; ids: readonly string[] }>(
    ({ parent, ids }) =>
      `The pages ${ids.join(" and ")} are all at ${quoted(parent)}, so it is unclear which is the parent. Give one another slug.`,
  ),
  isFrontPage: blocker(
    () =>
      "The site uses this page as its front page, or to list its posts. Choose another for that in its settings first.",
  ),
  hidesFrontPage: notice(
    () =>
      "The site uses this page as its front page, or to list its posts. Visitors will not find those while it is hidden.",
  ),
  settingTooLong: omission<OfBlog & { field: string; most: number }>(
    ({ blog, field, most }) => `The ${field} is left out, since ${blog} takes at most ${most} characters.`,
    { variant: ({ field }) => field },
  ),
  settingRefused: notice<{ keys: readonly string[]; cause: string }>(
    ({ keys, cause }) => `Not set: ${keys.join(", ")}. ${cause}`,
    { variant: ({ keys, cause }) => `${keys.join()} ${cause}` },
  ),
  previewIsOpen: disclosure<{ isLimited: boolean }>(
    ({ isLimited }) =>
      `Anyone who has the preview's address can read it${isLimited ? " in full, even the text for members" : ""}.`,
    { variant: ({ isLimited }) => String(isLimited) },
  ),
  previewNeedsSignIn: notice(() => "The preview opens only for those who are signed in and may edit it."),

  severalTerms: blocker<{ term: string; typed: string; choices: readonly string[] }>(
    ({ term, typed, choices }) =>
      `The ${term} ${quoted(typed)} may mean ${choices.map(quoted).join(" or ")}. Write one of those in the header.`,
    { variant: ({ typed }) => typed },
  ),
  nearTerm: notice<{ term: string; name: string; near: string }>(
    ({ term, name, near }) =>
      `The ${term} ${quoted(name)} would be new, and the blog has ${quoted(near)}. To use that one, write it in the header.`,
    { variant: ({ name }) => name },
  ),
  sameTerm: notice<{ term: string; name: string; stored: string }>(
    ({ term, name, stored }) =>
      `The blog cannot tell the ${term} ${quoted(name)} from ${quoted(stored)}, so the post gets that one.`,
    { variant: ({ name }) => name },
  ),
  oneTermOnly: notice<{ term: string; others: readonly string[] }>(
    ({ term, others }) =>
      `A post here has one ${term}, so only the first is stored, and not ${others.map(quoted).join(", ")}.`,
  ),
  needsCategory: blocker(
    () =>
      "Every post of this blog needs a category. Add `categories:` to the header, or set categories.default in the mapping.",
  ),
  lacksCategory: notice(
    () =>
      "Every post has a category, and the site may not list one without. Name it in the header, or set categories.default in the mapping.",
  ),
  separatorInTerm: blocker<{ subject: string; taxonomy: string }>(
    ({ subject, taxonomy }) =>
      `The ${subject} holds the character that separates ${taxonomy} on this blog. Rename it.`,
    { variant: ({ subject }) => subject },
  ),

  unknownPerson: notice<{ key: string; name: string; hint: string }>(
    ({ key, name, hint }) =>
      `The blog has no ${key} ${quoted(name)} for this post, so that name is left out.${hint}`,
    { variant: ({ name }) => name },
  ),
  mistypedPerson: blocker<{ key: string; name: string; hint: string }>(
    ({ key, name, hint }) =>
      `The blog has no ${key} ${quoted(name)}.${hint} Correct or remove the header's ${key}.`,
    { variant: ({ name }) => name },
  ),
  severalPeople: blocker<{ key: string; name: string; choices: readonly string[] }>(
    ({ key, name, choices }) =>
      `Several people on the blog are called ${quoted(name)}. Set the header's ${key} to one of ${choices.join(", ")}.`,
    { variant: ({ name }) => name },
  ),
  onePersonOnly: notice<{ key: string; others: readonly string[] }>(
    ({ key, others }) =>
      `A post here has one ${key}, so only the first is stored, and not ${others.map(quoted).join(", ")}.`,
  ),

  cannotLimitReaders: blocker<OfBlog & Asked & { readers: string; isLive: boolean }>(
    ({ blog, reason, readers }) =>
      `${blog} cannot keep a post to ${readers}, and ${reason}. Remove that only if anyone may read all of it.`,
    {
      variant: ({ reason, isLive }) => `${reason} ${isLive}`,
      remedy: ({ isLive }) => ({
        model: isLive && "Its post is live: unpublish_post can hide it.",
        terminal: isLive && "Its post is live: the unpublish command can hide it.",
        person: isLive && "Its post is live.",
      }),
    },
  ),
  fixedAudience: blocker<{ readers: string; instead: string }>(
    ({ readers, instead }) =>
      `This key may not choose who reads a post, so it would be for ${instead}, and not for ${readers}. Use an editor's key, or have an editor set that on the blog.`,
    { variant: ({ readers, instead }) => `${readers} ${instead}` },
  ),
  twoAudiences: blocker<{ reasons: readonly string[] }>(
    ({ reasons }) => `It is unclear who may read the post: ${reasons.join(", and ")}. Keep one of them.`,
    { variant: ({ reasons }) => reasons.join() },
  ),
  unknownTier: blocker<Asked & { name: string; choices: readonly string[] }>(
    ({ reason, name, choices }) =>
      `The blog has no ${audienceKindOf(name) ? "tier" : "audience or tier"} ${quoted(name)}, and ${reason}. ${choices.length > 1 ? `In its place, set visibility to one of ${choices.join(", ")}.` : "All its posts are public: remove that only if anyone may read all of it."}`,
    { variant: ({ name }) => name },
  ),
  noTiers: blocker<{ choices: readonly string[] }>(
    ({ choices }) =>
      `The post is for some tiers, and names none. Set visibility to one of ${choices.join(", ")}.`,
  ),
  noPassword: blocker(
    () => "The post is to have a password, and has none yet. Add a password to the header.",
  ),
  newPassword: notice(() => "The post gets another password, and the old one stops working."),
  misspeltGate: blocker<{ line: number; typed: string }>(
    ({ line, typed }) =>
      `Line ${line}: ${typed} hides nothing, so anyone could read what follows. On a blog with members, write <!--members-only-->. Remove it only if anyone may read all of it.`,
    { variant: ({ typed }) => typed },
  ),
  gateInComment: blocker<{ line: number }>(
    ({ line }) =>
      `Line ${line}: a comment holds <!--members-only-->, so anyone could read what follows. Close the comment above the marker, or remove the marker.`,
  ),
  misplacedGate: blocker(
    () =>
      "<!--members-only--> stands where it hides nothing, as in a footnote or an image's description. Put it on a line of its own, with no indent and an empty line above.",
  ),
  contentsAboveGate: blocker(
    () =>
      "The table of contents would show everyone the headings below <!--members-only-->. Move it below the marker.",
  ),
  idleGate: disclosure(() => "The post is public, so its <!--members-only--> hides nothing."),
  staysPrivate: notice(
    () => "The post is private, whatever its status. To show it, write visibility: public in the header.",
  ),
  widerAudience: exposure<{ from: string; to: string }>(
    ({ from, to }) => `More people can read the post: ${to}, where it was for ${from}.`,
    {
      variant: ({ from, to }) => `${from} ${to}`,
      headline: ({ from, to }) => `More readers: ${to} (was: ${from})`,
    },
  ),
  copiesLimited: exposure<{ id: string; from: string; to: string; isDeleted: boolean }>(
    ({ id, from, to, isDeleted }) =>
      `The new post is for ${to}, and repeats most of post ${id}, which ${isDeleted ? "was" : "is"} for ${from} and whose draft is gone.`,
    {
      variant: ({ from, to }) => `${from} ${to}`,
      headline: ({ from, to }) => `More readers: ${to} (was: ${from})`,
      remedy: ({ id, isDeleted }) =>
        isDeleted
          ? {}
          : passing("post", `id:${id}`, (argument) => `To update that post instead, pass ${argument}.`),
    },
  ),
  footnotesBehindGate: notice(
    () => "Footnotes stand at the post's end, so those of its opening are behind <!--members-only--> too.",
  ),
  textOpens: exposure<{ from: string; words: string }>(
    ({ from, words }) =>
      `Words that were only for ${from} would stand where anyone can read them: “${words}”`,
    { headline: ({ from, words }) => `Text that was for ${from} becomes public: “${oneLine(words, 60)}”` },
  ),

  assumption: notice<{ text: string }>(({ text }) => text, { variant: ({ text }) => text }),
  nulCharacter: blocker<{ subject: string }>(
    ({ subject }) => `The ${subject} holds a NUL character, which cannot be stored. Remove it.`,
    { variant: ({ subject }) => subject },
  ),
  outsideCharset: blocker<{ subject: string; character: string; place: string; charset: string }>(
    ({ subject, character, place, charset }) =>
      `The ${subject} holds "${character}", which the character set of ${place} (${charset}) cannot store. Remove it, or convert the column to full Unicode.`,
    { variant: ({ place }) => place },
  ),
  tooLongForColumn: blocker<{ subject: string; size: number; unit: string; place: string; most: number }>(
    ({ subject, size, unit, place, most }) =>
      `The ${subject} is too long: ${size} ${unit} as stored, and ${place} holds at most ${most}. Shorten it.`,
    { variant: ({ place }) => place },
  ),
  notAmongChoices: blocker<{ subject: string; value: string; place: string; choices: readonly string[] }>(
    ({ subject, value, place, choices }) =>
      `The ${subject} is ${quoted(value)}, and ${place} takes only ${choices.join(", ")}.`,
    { variant: ({ place, value }) => `${place} ${value}` },
  ),
  unfilledColumn: blocker<{ place: string; key: string | undefined }>(
    ({ place, key }) =>
      `${place} needs a value, and would get none. ${key ? `Add ${key} to the header, or give` : "Give"} that column a "value" in the mapping.`,
    { variant: ({ place }) => place },
  ),

  fileMissing: notice<{ file: string }>(
    ({ file }) => `${file} is missing on the blog, and is stored again.`,
    {
      variant: ({ file }) => file,
    },
  ),
  fileTypeRefused: blocker<{ file: string; extension: string }>(
    ({ file, extension }) =>
      `The site takes no ${extension} files from this key. Convert ${file} to PNG or JPEG, or have that type allowed.`,
    { variant: ({ file }) => file },
  ),
  fileNotStored: failure<{ file: string; bytes: number; cause: string }>(
    ({ file, bytes, cause }) => `${cause} The file is ${file}, of ${Math.ceil(bytes / 1000)} kB.`,
    { variant: ({ file }) => file },
  ),
  fileNotServed: failure<{ url: string; status: number }>(
    ({ url, status }) =>
      `The bucket took a file, but readers would not get it: ${url} answers ${status}. Let anyone read the bucket, or correct media.url.`,
  ),
  twinTerm: notice<{ name: string; slug: string }>(
    ({ name, slug }) =>
      `The site gave the post a second ${quoted(name)}, with the slug ${quoted(slug)}, as plugins for languages do. Check the post's language there.`,
    { variant: ({ slug }) => slug },
  ),

  coverNotInLibrary: notice(
    () => "WordPress features only images of its media library, so the draft's cover is left out.",
  ),
  captionUpToTheme: notice(
    () => "WordPress keeps the cover's caption with the image, and only some themes show it.",
    { recap: () => "Not every theme shows the cover's caption." },
  ),
  termsListed: disclosure<{ names: readonly string[] }>(
    ({ names }) =>
      `WordPress lists new tags and categories to any visitor at once, whoever can read the post: ${names.map(quoted).join(", ")}.`,
    {
      variant: ({ names }) => names.join(),
      recap: ({ names }) => `Publicly listed: ${names.map(quoted).join(", ")}.`,
      headline: ({ names }) => `Anyone can list the new tags or categories: ${names.map(quoted).join(", ")}`,
    },
  ),
  slugLikeDate: notice(() => "WordPress adds -2 to a slug that could be taken for a date."),
  hyphensAsDash: notice<{ option: string; others: number }>(
    ({ option, others }) =>
      `WordPress shows the two hyphens of ${quoted(option)}${others > 0 ? ` and ${counted(others, "other option")}` : ""} as a dash. Only code in the body keeps them.`,
  ),
  pluginsMayMail: disclosure<{ plugins: readonly string[] }>(
    ({ plugins }) =>
      `The site runs ${plugins.join(" and ")}, which may mail or share the post when it goes live.`,
  ),
  languageNotSet: notice<{ plugin: string }>(
    ({ plugin }) =>
      `The site runs ${plugin}, which files the post under the default language, whatever the header says, and may copy its tags into that. Set the language in WordPress.`,
  ),
  madeByPageBuilder: blocker<{ builder: string }>(
    ({ builder }) =>
      `Readers see ${builder}'s layout of this post, so they would not see a new body. Edit it in ${builder}, or switch the post back to WordPress's editor.`,
  ),
  roleForbids: blocker<{ limit: string }>(
    ({ limit }) => `${limit} Change the draft, or use the key of an editor.`,
    { variant: ({ limit }) => limit },
  ),
  roleStrips: omission<{ markup: readonly string[] }>(
    ({ markup }) =>
      `For this user's role, WordPress will strip: ${markup.join(", ")}. An editor's key keeps them, unless the site forbids that for all.`,
    { variant: ({ markup }) => markup.join() },
  ),

  unknownCard: blocker(
    () =>
      'A kg-card comment is new, or was changed in a part that may hold scripts. Make that change in Ghost and pull the post, or set "allowScripts".',
  ),
  calloutKindsLost: notice<{ kinds: readonly string[] }>(
    ({ kinds }) =>
      `Ghost shows these callouts by their titles alone, without their kind: ${kinds.join(", ")}.`,
    { variant: ({ kinds }) => kinds.join() },
  ),
  emailOnly: blocker(() => "In Ghost this post is set to go out as an email only. Publish it there."),
  wouldMail: blocker<{ newsletter: string }>(
    ({ newsletter }) =>
      `Ghost would mail this post to the readers of "${newsletter}". Publish it in Ghost, or take it off the schedule there first.`,
  ),
  mailsAsSet: disclosure<{ newsletter: string }>(
    ({ newsletter }) =>
      `As was set in Ghost, the post is mailed to the readers of "${newsletter}" when it goes live.`,
  ),
  coverWordsCleared: omission<{ words: readonly string[] }>(
    ({ words }) => `The old cover's alt text and caption go with it: ${words.map(quoted).join(", ")}.`,
  ),
  internalTags: notice<{ names: readonly string[] }>(
    ({ names }) =>
      `On Ghost a tag that starts with # is internal, and is not shown to readers: ${names.map(quoted).join(", ")}.`,
    { variant: ({ names }) => names.join() },
  ),
  notRescheduled: notice<{ cause: string }>(
    ({ cause }) => `Ghost took the post offline with its changes, and then did not schedule it. ${cause}`,
  ),
  newsletterDropped: notice(() => "Ghost has dropped the newsletter that it was scheduled with."),
  notEmbedded: notice<{ url: string }>(({ url }) => `Ghost could not embed ${url}, so it is a link.`),
};
