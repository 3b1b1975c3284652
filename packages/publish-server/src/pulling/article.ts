import type { Finding } from "@draftwire/shared/drafts/body/findings";
import type { Draft } from "@draftwire/shared/drafts/draft";
import { parseMarkdown } from "@draftwire/shared/drafts/markdown/parser";
import { parseDraft } from "@draftwire/shared/drafts/parse";
import { decodeHTML } from "entities/decode";
import { countBy, uniqBy } from "es-toolkit";
import { type BodyFormat, PLAIN_HTML } from "../blog/body-format.ts";
import type { PostFields } from "../blog/post.ts";
import type { Article } from "../render/article.ts";
import type { ArticleRenderer } from "../render/renderer.ts";
import { addsScripts } from "../render/sanitiser/scripts.ts";
import { carryHtml } from "./carry.ts";
import { parted } from "./header.ts";
import { asDrafted, type EditedMarkdown, editedMarkdown, type Render } from "./own-markdown.ts";
import { joined, ownMarkdown, piecesOf } from "./pieces.ts";
import { type Rebuilt, rebuild } from "./rebuild.ts";

const ADDRESS = /\b(?:href|src|poster)=["']?([^"'\s>]+)|\](?:\(|: *)<?([^\s)>]+)/g;

/** The post that a draft was pulled from. */
export interface Origin {
  readonly post: PostFields;
  readonly format: BodyFormat;
  /** True where its HTML does not say what its markdown does. */
  readonly rendersAnew: boolean;
}

/** All that a post links to or shows, as a draft may spell them. */
export function addressesIn({ markdown = "", html = "", cover = "" }: PostFields): string[] {
  const addresses = Array.from(`${markdown}\n${html}`.matchAll(ADDRESS), ([, inHtml, inMarkdown = ""]) =>
    decodeHTML(inHtml ?? inMarkdown),
  );
  return [cover, ...addresses].flatMap((address) => [address, encodeURI(address)]);
}

/** The article of a draft that was pulled: the post as the blog stores it, with the draft's edits made in it. */
export async function pulledArticle(
  renderer: ArticleRenderer,
  draft: Draft,
  { post, format, rendersAnew }: Origin,
): Promise<Article> {
  const { markdown = "", html = "" } = post;
  const held = new Set(addressesIn(post));
  const own = ownMarkdown(post);
  const dialect = renderer.dialectOf(draft);
  const pieces = own === undefined ? piecesOf(html, dialect, format) : [];
  const body = withOwnHeading(draft, post, own === undefined ? joined(pieces) : asDrafted(own, dialect));
  const render: Render = (text) => renderer.render(draft, { body: text, held, stored: own });
  const rebuilt =
    own === undefined
      ? { markdown, ...(await rebuild(body, html, pieces, render, dialect, format)) }
      : fromMarkdown(await editedMarkdown(own, body, render, dialect), post, rendersAnew);

  const shown = (text: string): string => parseMarkdown(text, dialect).toHtml();
  const isUnsafe =
    !renderer.settings.allowsScripts &&
    ((rebuilt.html !== html && addsScripts(rebuilt.html, html, shown(markdown))) ||
      (rebuilt.markdown !== markdown && addsScripts(shown(rebuilt.markdown), shown(markdown))));
  const findings = unshared(rebuilt.drafted, rebuilt.stored);
  if (isUnsafe)
    findings.push({ kind: "tangled", subject: "the edit would change a script that the post has" });
  return {
    ...rebuilt.drafted[0],
    markdown: rebuilt.markdown,
    html: rebuilt.html,
    media: uniqBy(
      rebuilt.drafted.flatMap(({ media }) => media),
      ({ name }) => name,
    ),
    findings: [...rebuilt.findings, ...findings],
    isAsStored: true,
  };
}

/** A draft's body is read without a heading that repeats the title. If the post shows one, it has to stay. */
function withOwnHeading(draft: Draft, { title }: PostFields, stored: string): string {
  const text = `---\ntitle: ${JSON.stringify(title)}\n---\n${stored}`;
  const { body } = parseDraft(draft.path, text, { isVault: false, holdsOnlyDrafts: false });
  return body.trim() === stored.trim() ? draft.body : parted(draft.text)[1].replace(/^\s*\n/, "");
}

/** The site's own renderer may have made the HTML, so the edit is made in that too. */
function fromMarkdown(
  { markdown, before, after, isWhole }: EditedMarkdown,
  { markdown: stored = "", html = "" }: PostFields,
  rendersAnew: boolean,
): Rebuilt & { markdown: string } {
  const isWithdrawn = (markup: string): boolean => stored.includes(markup) && !markdown.includes(markup);
  const carried = (): string | undefined =>
    html === "" || html === before.html
      ? after.html
      : carryHtml(
          { stored: html, before: before.html, after: after.html },
          { isWithdrawn, format: PLAIN_HTML },
        );
  const kept = (): string | undefined => (markdown === stored ? html : carried());
  const edited = rendersAnew ? undefined : kept();
  return {
    markdown,
    html: edited ?? after.html,
    drafted: [after],
    stored: isWhole ? [before] : [],
    findings: edited === undefined ? [{ kind: "renderedAnew", subject: "the post's HTML" }] : [],
  };
}

/** What the post has already is no news. */
function unshared(drafted: readonly Article[], stored: readonly Article[]): Finding[] {
  const keyOf = ({ kind, subject }: Finding): string => `${kind} ${subject}`;
  const known = countBy(
    stored.flatMap(({ findings }) => findings),
    keyOf,
  );
  return drafted
    .flatMap(({ findings }) => findings)
    .filter((finding) => {
      const left = known[keyOf(finding)] ?? 0;
      known[keyOf(finding)] = left - 1;
      return left <= 0 || finding.line === "cover" || finding.kind === "tangled";
    });
}
