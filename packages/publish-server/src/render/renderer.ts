import { posix } from "node:path";
import { inspect } from "node:util";
import { type Body, readBody, reporter } from "@draftwire/shared/drafts/body/body";
import { dialectsIn } from "@draftwire/shared/drafts/body/dialects";
import { excerpt, type Finding } from "@draftwire/shared/drafts/body/findings";
import { typesetter } from "@draftwire/shared/drafts/body/formulas";
import { reportExtensions } from "@draftwire/shared/drafts/body/raw-syntax";
import type { Draft } from "@draftwire/shared/drafts/draft";
import type { DraftFolder } from "@draftwire/shared/drafts/folder/folder";
import { linkReference, type Mention } from "@draftwire/shared/drafts/links/mentions";
import { LinkResolver, nameIn } from "@draftwire/shared/drafts/links/resolver";
import { needsNoLookUp, type Reference } from "@draftwire/shared/drafts/links/targets";
import { typedPathsIn } from "@draftwire/shared/drafts/links/typed-paths";
import type { Dialect } from "@draftwire/shared/drafts/markdown/dialect";
import { isScriptUrl } from "@draftwire/shared/drafts/markdown/html/policy";
import type { Edit, Revision } from "@draftwire/shared/drafts/markdown/revision";
import { digest } from "@draftwire/shared/text/digest";
import manifest from "../../package.json" with { type: "json" };
import { Addresses, type Resolution } from "./addresses.ts";
import type { Article, ArticleSettings, MediaFile } from "./article.ts";
import { inspectImage, stampImage } from "./images.ts";
import { publicText } from "./media.ts";
import { sanitise } from "./sanitiser/sanitise.ts";

/** A site that runs shortcodes runs them in here too. */
const CODE = /<(pre|code|kbd|samp|tt)\b.*?(?:<\/\1>|$)/gs;
/** The address that a local file or draft gets on the site has none. */
const QUERY = /^[^?#{]*(\?[^#]+)/;

/** Text to render in place of a draft's body. The blog holds these addresses already, so they stay as typed. */
export interface Part {
  readonly body: string;
  readonly held: ReadonlySet<string>;
  /** The markdown that the blog has for the post now. */
  readonly stored?: string | undefined;
}

/** A link to a post that is not published yet. Until that is, the blog has only its label. */
export interface WaitingLink {
  readonly typed: string;
  readonly label: string;
  /** How HTML names the same draft. */
  readonly href: string;
  /** As `leftOut` has it. */
  readonly subject: string;
}

/** A body without its comments, and with the addresses that the site has for its files and links. Not sanitised. */
export interface LinkedBody extends Pick<Body, "revision" | "hidden"> {
  /** By each such address: the path that was typed for it. */
  readonly typedAddresses: ReadonlyMap<string, string>;
  /** The links and files that got no address. */
  readonly leftOut: readonly string[];
  readonly waitingLinks: readonly WaitingLink[];
  readonly math: ArticleSettings["math"];
}

/** What is gathered while one draft is rendered. */
interface Job {
  readonly draft: Draft;
  readonly findings: Finding[];
  /** By name, so that equal files are copied once. */
  readonly media: Map<string, MediaFile>;
  readonly references: Reference[];
  readonly typedAddresses: Map<string, string>;
  readonly waitingLinks: WaitingLink[];
  readonly part: Part | undefined;
}

function jobFor(draft: Draft, { findings }: Body, part: Part | undefined): Job {
  return {
    draft,
    findings: [...findings],
    media: new Map(),
    references: [],
    typedAddresses: new Map(),
    waitingLinks: [],
    part,
  };
}

/** Makes drafts into articles. It remembers the folder's files and images, so make one for each call or batch. */
export class ArticleRenderer {
  readonly settings: ArticleSettings;
  readonly dialectOf: (draft: Draft) => Dialect;
  private readonly links: LinkResolver;
  private readonly addresses: Addresses;
  private readonly stamps: Addresses;

  constructor(folder: DraftFolder, settings: ArticleSettings, read: readonly Draft[] = []) {
    this.settings = settings;
    this.dialectOf = dialectsIn(folder, settings);
    const links = new LinkResolver(folder, read);
    this.links = links;
    this.addresses = new Addresses(links, settings, (file) => inspectImage(file, settings.allowsScripts));
    this.stamps = new Addresses(links, settings, stampImage);
  }

  /** Whether the draft would give the same article as the one with this basis. It parses nothing. */
  async isStillBasis(basis: string, draft: Draft): Promise<boolean> {
    const [, references]: [string, Reference[]] = JSON.parse(basis);
    return basis === (await this.basisOf(draft, references));
  }

  async render(draft: Draft, part?: Part): Promise<Article> {
    const body = readBody(part ? { ...draft, body: part.body } : draft, this.dialectOf(draft));
    const job = jobFor(draft, body, part);
    const { findings } = job;
    const cover = await this.cover(job);
    const linked = await this.withAddresses(body, job);
    const stored = this.settings.allowsScripts ? linked : sanitise(linked, findings);
    const failure = stored
      ? stored.parsed.failure
      : "removing its scripts keeps uncovering more; take them out by hand";
    if (failure) findings.push({ kind: "tangled", subject: failure });
    const extensions: Finding[] = [];
    if (stored && !this.settings.markdownWriter) reportExtensions(stored, reporter(stored, extensions));
    return {
      markdown: await publicText(stored ? await this.markdownOf(stored, job) : ""),
      html: stored ? await publicText(await this.htmlOf(stored, findings)) : "",
      cover,
      findings,
      media: [...job.media.values()],
      typedPaths: part ? undefined : typedPathsIn(draft.body, body.typed.dialect, body.typed),
      basis: await this.basisOf(draft, job.references),
      markdownFindings: extensions,
    };
  }

  async link(draft: Draft, part: Part): Promise<LinkedBody> {
    const body = readBody({ ...draft, body: part.body }, this.dialectOf(draft));
    const job = jobFor(draft, body, part);
    const earlierFindings = job.findings.length;
    const revision = await this.withAddresses(body, job);
    const leftOut = job.findings.slice(earlierFindings).map(({ subject }) => subject);
    return {
      revision,
      hidden: body.hidden,
      leftOut,
      waitingLinks: job.waitingLinks,
      typedAddresses: job.typedAddresses,
      math: this.settings.math,
    };
  }

  /** For an image that the header names besides the cover. It has no address unless it is on the web or can be copied. */
  async headerImage({ path }: Draft, typed: string): Promise<Resolution> {
    if (typed === "" || /^https?:\/\//i.test(typed)) return { url: typed };
    const resolution = await this.addresses.resolve(path, linkReference(typed, true));
    return resolution.file ? resolution : { problem: resolution.problem };
  }

  private async withAddresses({ mentions, revision }: Body, job: Job): Promise<Revision> {
    const edits: Edit[] = [];
    for (const mention of mentions) edits.push(...(await this.editsFor(mention, revision, job)));
    return revision.edited(edits);
  }

  private async markdownOf(revision: Revision, { findings, part }: Job): Promise<string> {
    const { markdownWriter, allowsScripts, math } = this.settings;
    if (!markdownWriter) return revision.markdown;
    // The HTML's own pass reports the formulas that cannot be read.
    const typeset = await typesetter(revision, math, () => {});
    const { allowListed } = await import("./sanitiser/allow-list.ts");
    const edits = await markdownWriter.edits({
      revision,
      stored: part?.stored,
      report: reporter(revision, findings),
      htmlOf: (tokens) => {
        const html = revision.parsed.toHtml(typeset, [...tokens]);
        return allowsScripts ? html : allowListed(html);
      },
    });
    return revision.edited(edits).markdown;
  }

  private async htmlOf(revision: Revision, findings: Finding[]): Promise<string> {
    const { allowsScripts, runsShortcodes, math } = this.settings;
    const { survey, parsed } = revision;
    let html = parsed.toHtml(await typesetter(revision, math, reporter(revision, findings)));
    // What the parser writes itself is safe, so a post with no HTML of its own is spared the pass.
    const hasOwnHtml =
      survey.sited("template").length > 0 ||
      survey.html().some(({ markup }) => markup.some(({ kind }) => kind !== "aside"));
    if (hasOwnHtml && !allowsScripts) html = (await import("./sanitiser/allow-list.ts")).allowListed(html);
    return runsShortcodes ? html.replace(CODE, (sample) => sample.replaceAll("[", "&#91;")) : html;
  }

  async basisOf(draft: Draft, references: readonly Reference[]): Promise<string> {
    const { path, body, cover, header } = draft;
    const outcomes: unknown[] = [];
    for (const reference of references) {
      const { url, problem } = await this.stamps.resolve(path, reference);
      outcomes.push(url ?? problem?.kind);
    }
    const { allowsScripts, math } = this.settings;
    const dialect = this.dialectOf(draft);
    // A template tag may quote the header, or the site's config.
    const quotable =
      body.includes("{{") &&
      inspect([header, body.includes("site.") && dialect.siteValues?.()], {
        depth: null,
        maxArrayLength: null,
        maxStringLength: null,
      });
    const inputs = JSON.stringify([
      manifest.version,
      allowsScripts,
      math,
      dialect,
      quotable,
      cover,
      outcomes,
      ...(this.settings.markdownWriter ? [this.settings.markdownWriter.rules] : []),
    ]);
    return JSON.stringify([digest(inputs + body, 16), references]);
  }

  private async editsFor(mention: Mention, revision: Revision, job: Job): Promise<Edit[]> {
    const { start, references } = mention;
    const line = revision.lineAt(start);
    const found: Resolution[] = [];
    for (const reference of references) found.push(await this.resolve(reference, job, line));
    if (found[0]?.problem?.kind === "unlinked") {
      if (mention.title) job.findings.push({ kind: "leftOut", subject: excerpt(`"${mention.title}"`), line });
      if (mention.link && references[0]) {
        const href = this.hrefOf(references[0], job.draft.path);
        job.waitingLinks.push({ ...mention.link, href, subject: found[0].problem.subject });
      }
      return mention.unlinked();
    }
    if (found.every(({ url }) => url === undefined)) return [];
    return mention.linked(references.map(({ target }, index) => found[index]?.url ?? target));
  }

  /** HTML has no wikilinks, so it needs the path. A note that is yet to be written would lie beside the draft. */
  private hrefOf({ kind, target, fragment }: Reference, from: string): string {
    if (kind === "link") return target;
    const path = this.links.draft(from, target, kind);
    const relative = path
      ? posix.relative(posix.dirname(`/${from}`), `/${path}`)
      : `${nameIn(target, kind)}.md`;
    return encodeURI(relative) + fragment;
  }

  private async cover(job: Job): Promise<string | undefined> {
    const target = job.draft.cover;
    if (target === undefined) return undefined;
    if (!this.settings.allowsScripts && isScriptUrl(target, true)) {
      job.findings.push({ kind: "removed", subject: "script URL", line: "cover" });
      return undefined;
    }
    return (await this.resolve(linkReference(target, true), job, "cover")).url ?? publicText(target);
  }

  private async resolve(reference: Reference, job: Job, line: number | "cover"): Promise<Resolution> {
    const { kind, target, isEmbed } = reference;
    if (kind === "link" && needsNoLookUp(target) && (isEmbed || !target.startsWith("#"))) return {};
    if (job.part?.held.has(target)) return {};
    job.references.push(reference);
    const resolution = await this.addresses.resolve(job.draft.path, reference);
    const { file, problem } = resolution;
    if (resolution.url && kind === "link") job.typedAddresses.set(resolution.url, target);
    if (file) job.media.set(file.name, file);
    if (problem) job.findings.push({ ...problem, line });
    const query = resolution.url && kind === "link" ? QUERY.exec(target)?.[1] : undefined;
    if (query) job.findings.push({ kind: "leftOut", subject: excerpt(query), line });
    return resolution;
  }
}
