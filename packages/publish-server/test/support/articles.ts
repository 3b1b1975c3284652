import { byKind, isBlocker, summaryOf } from "@draftwire/shared/drafts/body/findings";
import { DraftFolder } from "@draftwire/shared/drafts/folder/folder";
import type { Scratch } from "@draftwire/testing/files";
import type { Article, ArticleSettings } from "../../src/render/article.ts";
import { ArticleRenderer } from "../../src/render/renderer.ts";

export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
);
export const GIF = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64");

export const SETTINGS: ArticleSettings = {
  urlOfMedia: (name) => `/media/${name}`,
  allowsScripts: false,
  math: "mathml",
  runsShortcodes: false,
  urlOfDraft: () => undefined,
};

export interface RenderOptions extends Partial<ArticleSettings> {
  readonly files?: Record<string, string | Uint8Array>;
  readonly cover?: string;
}

export function summarised(findings): string[] {
  return byKind(findings).map(summaryOf);
}

/** With its findings as a plan lists them. */
type Listed = Article & Record<"notices" | "markdownNotices" | "blockers", string[]>;

export async function renderIn(
  root: string,
  path: string,
  settings: Partial<ArticleSettings> = {},
): Promise<Listed> {
  const folder = new DraftFolder(root);
  const article = await new ArticleRenderer(folder, { ...SETTINGS, ...settings }).render(folder.read(path));
  return {
    ...article,
    notices: summarised(article.findings.filter((finding) => !isBlocker(finding))),
    markdownNotices: summarised(article.markdownFindings),
    blockers: summarised(article.findings.filter(isBlocker)),
  };
}

/** Renders `posts/post.md`. Without a cover, its body starts on line 4. */
export function renderBody(scratch: Scratch, body: string, options: RenderOptions = {}): Promise<Listed> {
  const cover = options.cover ? `cover: ${JSON.stringify(options.cover)}\n` : "";
  const root = scratch.folder({
    "posts/post.md": `---\ntitle: Post\n${cover}---\n${body}`,
    ...options.files,
  });
  return renderIn(root, "posts/post.md", options);
}
