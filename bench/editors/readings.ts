// What each site's own editor makes of a post, in Chromium.
import { GHOST_OWNER } from "@draftwire/testing/ghost";
import type { SiteServer } from "@draftwire/testing/sites";
import { WORDPRESS_PASSWORD } from "@draftwire/testing/wordpress";
import type { Page } from "playwright-core";
import { type LexicalNode, toHtml } from "../../packages/publish-server/src/blogs/ghost/lexical.ts";
import { asShown } from "../../packages/publish-server/src/blogs/ghost/shown.ts";

/** One block, as HTML. */
export interface EditorBlock {
  readonly html: string;
  /** False where the editor shows its source, or a warning. */
  readonly isText: boolean;
  readonly isInvalid?: boolean;
}

/** Signs in, and gives a function that opens the post with an id. */
export type OpenEditor = (tab: Page, site: SiteServer) => Promise<(id: string) => Promise<EditorBlock[]>>;

/** A post without a body never gets a block. */
const WORDPRESS_IS_READY = `window.wp?.data?.select("core/block-editor")?.getBlockCount() > 0 ||
  window.wp?.data?.select("core/editor")?.getCurrentPost().content === ""`;

/** Runs in the editor. A block's own HTML is without that of the blocks inside it. */
const WORDPRESS_BLOCKS = `(() => {
  const all = (blocks) => blocks.flatMap((block) => [block, ...all(block.innerBlocks)]);
  const blocks = all(wp.data.select("core/block-editor").getBlocks()).map((block) => ({
    html: block.originalContent ?? block.attributes.content ?? "",
    isText: block.isValid && !/^core.(html|freeform|missing|shortcode)$/.test(block.name),
    isInvalid: !block.isValid,
  }));
  const notes = JSON.parse(wp.data.select("core/editor").getEditedPostAttribute("meta")?.footnotes || "[]");
  return [...blocks, ...notes.map(({ content }) => ({ html: "<p>" + content + "</p>", isText: true }))];
})()`;

export const openWordPressEditor: OpenEditor = async (tab, { home }) => {
  await tab.request.post(`${home}/wp-login.php`, { form: { log: "editor", pwd: WORDPRESS_PASSWORD } });
  return async (id) => {
    await tab.goto(`${home}/wp-admin/post.php?post=${id}&action=edit`);
    await tab.waitForFunction(WORDPRESS_IS_READY);
    return tab.evaluate<EditorBlock[]>(WORDPRESS_BLOCKS);
  };
};

const GHOST_EDITOR = `document.querySelector('[data-secondary-instance="false"] [data-lexical-editor]')?.__lexicalEditor`;

export const openGhostEditor: OpenEditor = async (tab, { home }) => {
  await tab.request.post(`${home}/ghost/api/admin/session/`, {
    data: { username: GHOST_OWNER.email, password: GHOST_OWNER.password },
    headers: { origin: home },
  });
  return async (id) => {
    await tab.goto("about:blank");
    await tab.goto(`${home}/ghost/#/editor/post/${id}`);
    await tab.waitForFunction(`${GHOST_EDITOR}?.getEditorState().isEmpty() === false`);
    const nodes = await tab.evaluate<LexicalNode[]>(
      `${GHOST_EDITOR}.getEditorState().toJSON().root.children`,
    );
    return nodes.map((node) => {
      if (node.type === "html") return { html: String(node.html), isText: false };
      // A quote's paragraphs are parted by an empty line.
      return { html: asShown(toHtml([node])).replaceAll("<br><br>", "</p><p>"), isText: true };
    });
  };
};
