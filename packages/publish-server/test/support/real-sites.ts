import type { SiteServer } from "@draftwire/testing/sites";
import { expect } from "vitest";
import { withoutMark } from "../../src/blogs/wordpress/marks.ts";
import { TestSite } from "./site.ts";

export const A = { path: "a.md" };

/** A drafts folder for a real site, and a session in which the person says yes. */
export async function writingTo(
  server: SiteServer,
  files: Record<string, string | Uint8Array>,
  { key = server.key, url = server.home, args = [] } = {},
) {
  const site = new TestSite(files);
  site.flags.push("--site", url, ...args);
  const session = await site.serve({ env: { DRAFTWIRE_SITE_KEY: key } });
  const call = async (tool: string, input: Record<string, unknown> = A) => {
    const reply = await session.call(tool, input);
    expect(reply.isError, reply.text).toBe(false);
    return reply;
  };
  return {
    site,
    session,
    call,
    publish: async (input: Record<string, unknown> = A) => (await call("publish_draft", input)).structured,
    preview: async (input: Record<string, unknown> = A) =>
      (await session.call("preview_publish", input)).text,
    status: async () => (await call("publish_status", {})).text,
  };
}

/** A WordPress post as its editor gets it, but for Draftwire's mark. */
export async function unmarkedPost(wordpress: SiteServer, id: string) {
  const post = await wordpress.api("GET", `posts/${id}?context=edit`);
  return { ...post, content: { ...post.content, raw: withoutMark(post.content.raw) } };
}

export async function page(url: string): Promise<string> {
  const response = await fetch(url, { redirect: "manual" });
  expect(response.status, url).toBe(200);
  return response.text();
}

export const CODE_SAMPLE = `[gallery]\n[[caption]]\n\necho "it's" --flag -- a... 2x3 :) Wordpress &amp; <b>\n\nhttps://youtu.be/abc\n`;

/** Each kind of block once, and what each of them cannot hold. */
export const EVERY_BLOCK = `Plain, *slanted*, **bold \`code\`**, ~~struck~~ and [linked](https://example.com/?a=1&b=2),
wrapped\\
and broken. See [the notes](#notes--more).

<!-- more -->

## A heading

![A wide "one"](wide.png)

[![Linked](wide.png "A title")](https://example.com/)

<figure><img src="wide.png" alt="Framed"><figcaption>A <em>caption</em></figcaption></figure>

<img src="wide.png" alt="Small" width="120">

Text with ![an image](wide.png) in it, a <kbd>key</kbd> and a note.[^1]

- One
  - Under it
    1. Deeper
- Two

3. Third

4. Fourth

- [x] Done
- [ ] Open

1. An item

   with a second paragraph

> Quoted
>
> twice

> - A list in a quote

> [!NOTE]
> A callout, with $x^2$ in it.

\`\`\`sh
${CODE_SAMPLE}\`\`\`

| Left | Right |
| :-- | --: |
| \`[a]\` | |

<table><tr><td colspan="2">Spanning</td></tr></table>

https://www.youtube.com/watch?v=abc&t=1

https://example.com/no-embed

<video src="https://example.com/a.mp4" controls></video>

<details><summary>More</summary>Hidden <svg viewBox="0 0 1 1" width="9"><path d="M0 0h1v1z"/></svg></details>

---

### Notes & more

[^1]: The note.
`;
