import { unescape as percentDecode } from "node:querystring";
import { isBlocker, sentenceOf } from "@draftwire/shared/drafts/body/findings";
import { privateFileFinding } from "@draftwire/shared/drafts/body/private-file";
import type { DraftProblem } from "@draftwire/shared/drafts/draft";
import { MEDIA } from "@draftwire/shared/drafts/file-kinds";
import { readMediaFile } from "@draftwire/shared/drafts/links/media-file";
import type { LinkResolver } from "@draftwire/shared/drafts/links/resolver";
import { type Reference, targetOf } from "@draftwire/shared/drafts/links/targets";
import { pathOfUrl } from "@draftwire/shared/text/urls";
import { quoted } from "@draftwire/shared/text/words";

/** A link or an image, with its line in the file. */
export type LocalReference = Reference & { readonly line: number };

export interface ReferenceProblem extends DraftProblem {
  readonly isMissingImage?: boolean;
  /** The draft that a link names, and that is not there. */
  readonly deadTarget?: string;
}

const BARE_HOST = /^(?:www\.|[\w.-]{1,100}\.(?:com|org|net|io|dev)(?:\/|$))/i;
/** Enough to tell a file's type. */
const SNIFFED_BYTES = 4100;

export async function referenceProblem(
  fromPath: string,
  reference: LocalReference,
  links: LinkResolver,
): Promise<ReferenceProblem | undefined> {
  const { kind, isEmbed, line } = reference;
  const typed = percentDecode(reference.target);
  const name = pathOfUrl(typed);
  const target = targetOf(links, fromPath, reference);
  switch (target.is) {
    case "file": {
      const file = await readMediaFile(target.file, false, SNIFFED_BYTES);
      if (!("objection" in file)) return undefined;
      return {
        severity: isEmbed ? "error" : "warning",
        message: `${quoted(typed)} ${file.objection}.`,
        line,
      };
    }
    case "privateFile": {
      const finding = privateFileFinding(target, reference);
      return { severity: isBlocker(finding) ? "error" : "warning", message: sentenceOf(finding), line };
    }
    case "ambiguous": {
      const subject = `${typed} is ${target.paths.join(" or ")}`;
      return { severity: "error", message: sentenceOf({ kind: "ambiguous", subject }), line };
    }
    case "siteFile": {
      const message = `Missing image ${quoted(typed)}. It shows only if the site serves it.`;
      return { severity: "warning", message, line, isMissingImage: true };
    }
    case "missingFile": {
      const elsewhere = links.imageElsewhere(fromPath, name);
      const fix = elsewhere ? `Did you mean ${quoted(elsewhere)}?` : "Add it or fix the path.";
      return {
        severity: "error",
        message: `Missing image ${quoted(typed)}. ${fix}`,
        line,
        isMissingImage: true,
      };
    }
    case "missingNote":
    case "missingPage": {
      const dead = `Dead link ${quoted(kind === "wikilink" ? `[[${typed}]]` : typed)}`;
      if (MEDIA.test(name))
        return { severity: "warning", message: `${dead}: no such file. Add it or fix the path.`, line };
      return kind === "link" && BARE_HOST.test(name)
        ? { severity: "warning", message: `${dead}: a web address starts with https://.`, line }
        : { severity: "warning", message: `${dead}: no such draft.`, line, deadTarget: name };
    }
    default:
      return undefined;
  }
}
