// A site's own editor rewrites markup all over a post when it saves. A pull must bring back only what was typed there.
import { closeDatabases } from "@draftwire/testing/databases";
import { isGhostMissing, startGhost } from "@draftwire/testing/ghost";
import { png } from "@draftwire/testing/png";
import { isWordPressMissing, startWordPress, WORDPRESS_VERSIONS } from "@draftwire/testing/wordpress";
import { afterAll, describe, expect, test } from "vitest";
import { launchChromium, skipsChromium } from "../support/chromium.ts";
import { ghostEditor, wordPressEditor } from "../support/editors.ts";
import { textOf } from "../support/pulling.ts";
import { realPosts, uniqueWords } from "../support/real-posts.ts";
import { EVERY_BLOCK, writingTo } from "../support/real-sites.ts";
import { closeSites, draft } from "../support/site.ts";

const TYPED = "retyped";
const REAL_POST_COUNT = 30;

const SIZED_MEDIA = `![One|240](wide.png)

<img src="wide.png" width="200" alt="Two">

<figure><img src="wide.png" alt=""><figcaption>Three</figcaption></figure>

<audio src="https://example.com/a.mp3" controls></audio>

The harbour was quiet. %%Ask about the photo.%%

![One|240](wide.png)

* One
    * Two`;

const NOTES_AND_TABLES = `[TOC]

Heading
-------

A claim[^long] and another^[Said in passing.] <!-- check this -->

The count was taken yesterday.

|Name|Count|
|-|-:|
|apples|3|

~~~py
print("harbour")
~~~

[^long]: With _two_
    lines.`;

const OWN_POSTS = [EVERY_BLOCK, SIZED_MEDIA, NOTES_AND_TABLES].map((body) => draft("Post", body));

const SITES = [
  ...WORDPRESS_VERSIONS.map((version) => ({
    name: `the ${version} WordPress`,
    isMissing: isWordPressMissing(),
    start: () => startWordPress(version),
    openEditor: wordPressEditor,
  })),
  { name: "Ghost", isMissing: isGhostMissing(), start: startGhost, openEditor: ghostEditor },
];

afterAll(async () => {
  await closeSites();
  await closeDatabases();
});

describe.each(SITES)("the editor of $name", ({ isMissing, start, openEditor }) => {
  // DRAFTWIRE_POSTS names a folder of real blogs, whose posts are used in place of the three above.
  const folder = process.env.DRAFTWIRE_POSTS;

  test.skipIf(isMissing || skipsChromium)(
    "changes one word, and so does the pull",
    { timeout: 3_600_000 },
    async ({ onTestFinished }) => {
      const [server, browser] = await Promise.all([start(), launchChromium()]);
      onTestFinished(() => Promise.all([browser.close(), server.stop()]));
      const editor = await openEditor(browser, server.home);
      const { site, session, call } = await writingTo(server, { "wide.png": png(800, 400) });
      const wanted = folder ? REAL_POST_COUNT : OWN_POSTS.length;
      let checked = 0;

      for (const [index, text] of (folder ? realPosts(folder) : OWN_POSTS).entries()) {
        if (checked === wanted) break;
        const file = `post-${index}.md`;
        site.write({ [file]: text });
        const published = await session.call("publish_draft", { path: file });
        // A real post may be blocked, or be a private note.
        if (published.isError) continue;
        const { id } = published.structured;
        let word = "";
        const choose = (editable) => {
          const words = uniqueWords(text, editable);
          expect(words, editable).not.toEqual([]);
          word = words[(index * 7919) % words.length];
          return word;
        };
        await editor.retype(id, choose, TYPED);
        const pulled = await call("pull_post", { post: `id:${id}` });

        expect.soft(textOf(site, file), pulled.text).toBe(text.replace(word, TYPED));
        const plan = await call("preview_publish", { path: file });
        expect.soft(plan.text, file).toMatch(/^Unchanged: (?!.*^Changes)/ms);
        checked++;
      }
      expect(checked).toBe(wanted);
    },
  );
});
