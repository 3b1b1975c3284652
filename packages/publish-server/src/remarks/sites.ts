// What there is to say where a site shows more, or less, of a post than its draft means it to.
import { quoted } from "@draftwire/shared/text/words";
import { blocker, disclosure, exposure, notice, omission } from "./entry.ts";

export const SITE_REMARKS = {
  previewOpensText: exposure<{ blog: string; text: "members-only" | "private" }>(
    ({ blog, text }) =>
      `${blog} shows a hidden or scheduled post in full at its preview's address, and anyone could note that address while the post was live. They could then read its ${text} text. Only deleting the post closes the preview.`,
    {
      variant: ({ text }) => text,
      headline: ({ text }) => `Its ${text} text opens at a preview address that was public`,
    },
  ),
  previewWasPublic: disclosure<{ blog: string; hasNewText: boolean }>(
    ({ blog, hasNewText }) =>
      `${blog} ${hasNewText ? "shows the new text" : "goes on showing the post"} at its preview's address, which anyone could note while the post was live.`,
    {
      variant: ({ hasNewText }) => String(hasNewText),
      headline: ({ hasNewText }) =>
        `${hasNewText ? "The new text is" : "It stays"} readable at a preview address that was public`,
      recap: () => "The preview's address was public.",
    },
  ),
  privateTextKeptBack: notice<{ reason: string }>(
    ({ reason }) => `The note is private, so its post is hidden and gets none of its text: ${reason}.`,
    { variant: ({ reason }) => reason },
  ),

  notesOutsidePassword: notice(
    () =>
      "WordPress gives its own footnotes to visitors who lack the password. Any update of the published post moves them into its body.",
    { recap: () => "Its footnotes had no password until it was published or updated." },
  ),
  leftoverNotesPublic: disclosure(
    () =>
      "WordPress holds footnotes of this post that its body does not list, and gives them to visitors who lack the password. Remove their marks in its editor.",
    { headline: () => "Footnotes that the post does not list have no password" },
  ),
  notesAsHtml: notice<{ isProtected: boolean }>(
    ({ isProtected }) =>
      `The footnotes are a Custom HTML block, since WordPress's own ${isProtected ? "would not be behind the password" : "cannot have several paragraphs or marks, a mark inside Custom HTML, or a plugin's paywall"}.`,
    { variant: ({ isProtected }) => String(isProtected), recap: () => "Footnotes are HTML." },
  ),

  notAnImage: blocker<{ field: string }>(
    ({ field }) => `The ${field} is a PDF, a video or a sound, and has to be an image. Choose another file.`,
    { variant: ({ field }) => field },
  ),
  captionLinksLeftOut: omission<{ targets: readonly string[] }>(
    ({ targets }) =>
      `The cover's caption can link only to a web or mail address, or to a path that starts with /. It has just the words of: ${targets.map(quoted).join(", ")}.`,
    { variant: ({ targets }) => targets.join() },
  ),
};
