import { unescape as percentDecode } from "node:querystring";
import { excerpt, type Finding, type FindingKind } from "@draftwire/shared/drafts/body/findings";
import { privateFileFinding } from "@draftwire/shared/drafts/body/private-file";
import { type LinkResolver, nameIn } from "@draftwire/shared/drafts/links/resolver";
import { isSitePath, type Reference, targetOf } from "@draftwire/shared/drafts/links/targets";
import type { ArticleSettings, MediaFile } from "./article.ts";
import type { Inspection } from "./images.ts";
import { encoded } from "./urls.ts";

/** With no member, the reference is fine as it stands. */
export interface Resolution {
  readonly url?: string;
  readonly file?: MediaFile;
  readonly problem?: Omit<Finding, "line">;
}

function problem(kind: FindingKind, { target, kind: syntax }: Reference, reason?: string): Resolution {
  const typed = excerpt(syntax === "wikilink" ? `[[${target}]]` : percentDecode(target));
  return { problem: { kind, subject: reason ? `${typed} ${reason}` : typed } };
}

/** Works out the address that a local file or draft has on the site. Reads each file once. */
export class Addresses {
  private readonly links: LinkResolver;
  private readonly settings: ArticleSettings;
  private readonly inspect: (file: string) => Promise<Inspection>;
  private readonly inspections = new Map<string, Promise<Inspection>>();

  constructor(
    links: LinkResolver,
    settings: ArticleSettings,
    inspect: (file: string) => Promise<Inspection>,
  ) {
    this.links = links;
    this.inspect = inspect;
    this.settings = settings;
  }

  async resolve(fromPath: string, reference: Reference): Promise<Resolution> {
    const target = targetOf(this.links, fromPath, reference);
    switch (target.is) {
      case "thisPage":
        return { url: encoded(reference.fragment) };
      case "draft": {
        const url = this.settings.urlOfDraft(target.path, fromPath);
        if (url) return { url: encoded(url + this.fragmentIn(target.path, reference)) };
        // The site may serve that page, though not from this draft.
        return problem(isSitePath(reference) ? "unresolved" : "unlinked", reference);
      }
      case "file":
        return this.copy(target.file, reference, fromPath);
      case "privateFile":
        return { problem: privateFileFinding(target, reference) };
      case "ambiguous":
        return problem("ambiguous", reference, `is ${target.paths.join(" or ")}`);
      case "missingNote":
        return this.postNamedBy(reference, fromPath);
      case "missingPage":
        return problem("unresolved", reference);
      case "elsewhere":
        return {};
      default:
        return problem(target.is, reference);
    }
  }

  private fragmentIn(path: string, { fragment }: Reference): string {
    const { anchorInDraft } = this.settings;
    return fragment && anchorInDraft ? `#${anchorInDraft(path, percentDecode(fragment.slice(1)))}` : fragment;
  }

  private postNamedBy(reference: Reference, fromPath: string): Resolution {
    const { target, kind, fragment } = reference;
    const urls =
      kind === "wikilink" ? this.settings.urlsOfTitle?.(nameIn(target, kind), fromPath) : undefined;
    const [url, ...others] = urls ?? [];
    if (url === undefined) return problem("unlinked", reference);
    if (others.length > 0) return problem("unlinked", reference, `fits ${others.length + 1} posts`);
    return { url: encoded(url + fragment) };
  }

  /** A file that is only linked to does not block the post. */
  private async copy(source: string, reference: Reference, fromPath: string): Promise<Resolution> {
    const { urlOfMedia } = this.settings;
    const asLink = reference.kind === "wikilink" ? "unlinked" : "unresolved";
    if (!urlOfMedia) return problem(reference.isEmbed ? "noMedia" : asLink, reference);
    const pending = this.inspections.get(source) ?? this.inspect(source);
    this.inspections.set(source, pending);
    const inspection = await pending;
    if ("objection" in inspection)
      return problem(reference.isEmbed ? "badFile" : asLink, reference, inspection.objection);
    const url = encoded(urlOfMedia(inspection.name, fromPath));
    return { url: url + encoded(reference.fragment), file: { source, ...inspection, url } };
  }
}
