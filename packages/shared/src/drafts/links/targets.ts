import { unescape as percentDecode } from "node:querystring";
import { pathOfUrl } from "../../text/urls.ts";
import { MARKDOWN, MEDIA } from "../file-kinds.ts";
import type { PrivateFile } from "../folder/private-files.ts";
import { isExternal, type LinkKind, type LinkResolver, nameIn, TEMPLATE_REFERENCE } from "./resolver.ts";

/** A link, or something embedded, as a draft names it. */
export interface Reference {
  readonly target: string;
  readonly kind: LinkKind;
  readonly isEmbed: boolean;
  /** Starts with `#`, or is empty. */
  readonly fragment: string;
}

/** What a reference leads to. The plan and `check_drafts` both go by this. */
export type Target =
  | { readonly is: "draft"; readonly path: string }
  | { readonly is: "file"; readonly file: string }
  | ({ readonly is: "privateFile" } & PrivateFile)
  | { readonly is: "ambiguous"; readonly paths: readonly string[] }
  /** `elsewhere` is for the site or a template to answer for. A `missingNote` is shown as text. */
  | { readonly is: "thisPage" | "elsewhere" | "siteFile" | "missingFile" | "missingNote" | "missingPage" };

const MAX_PATH_LENGTH = 4096;
const TEMPLATE = /\{[{%]|^\{(?!filename|static|attach)|\$\{/;
const ON_THIS_COMPUTER =
  /^(?:(?:file|blob|app|zotero):|obsidian:(?!\/\/show-)|vscode:\/\/file|[a-z]:(?:[\\/]|%5C))/i;

/** True for a web address, or a place in the same page. */
export function needsNoLookUp(target: string): boolean {
  return target === "" || /^[#?]/.test(target) || (isExternal(target) && !ON_THIS_COMPUTER.test(target));
}

export function isSitePath({ kind, target }: Reference): boolean {
  return kind === "link" && target.startsWith("/") && !MARKDOWN.test(pathOfUrl(target));
}

export function targetOf(links: LinkResolver, fromPath: string, reference: Reference): Target {
  const { target, kind, isEmbed, fragment } = reference;
  if (target.length > MAX_PATH_LENGTH) return { is: isEmbed ? "missingFile" : "missingPage" };
  const name = nameIn(target, kind);
  const path = isEmbed ? undefined : links.draft(fromPath, target, kind);
  if (fragment && (path === fromPath || name === "")) return { is: "thisPage" };
  if (path) return { is: "draft", path };
  if (TEMPLATE_REFERENCE.test(target)) return { is: "missingNote" };
  if (kind === "link" && TEMPLATE.test(percentDecode(target))) return { is: "elsewhere" };
  if (isEmbed || MEDIA.test(name)) {
    const [first, ...others] = links.media(fromPath, target, kind);
    if (first && others.length > 0)
      return { is: "ambiguous", paths: [first, ...others].map((each) => each.path) };
    const privateFile = first && links.keptFrom(fromPath, first);
    if (privateFile) return { is: "privateFile", ...privateFile };
    if (first) return { is: "file", file: first.file };
    if (isEmbed) return { is: isSitePath(reference) ? "siteFile" : "missingFile" };
  }
  if (isSitePath(reference)) return { is: "elsewhere" };
  const isNote = kind === "wikilink" || MARKDOWN.test(name) || ON_THIS_COMPUTER.test(target);
  if (isNote) return { is: "missingNote" };
  const kept = isExternal(target) ? undefined : links.keptBeside(fromPath, target);
  return kept ? { is: "privateFile", ...kept } : { is: "missingPage" };
}
