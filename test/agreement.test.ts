import { connect } from "@draftwire/testing/client";
import { Scratch } from "@draftwire/testing/files";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";

const scratch = new Scratch();
afterAll(() => scratch.remove());

const FILES = {
  "ok.gif": Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64"),
  "pointer.png": "version https://git-lfs.github.com/spec/v1\n",
  "active.svg": "<svg><script>a()</script></svg>",
  "a/twin.gif": "GIF89a",
  "b/twin.gif": "GIF89a",
};
const target = fc.constantFrom(
  "ok.gif",
  "ok.gif",
  "gone.png",
  "pointer.png",
  "active.svg",
  "twin.gif",
  "file:///c.png",
  "/site.png",
  "gone.md",
);
const mention = fc
  .tuple(
    fc.constantFrom(
      ...[
        "![](@)",
        "[a](@)",
        "![[@]]",
        "[[@]]",
        "<img src=@>",
        '<img srcset="@ 2x">',
        '<video poster="@"></video>',
      ],
      ...["![a][r]\n\n[r]: @", "[unused]: @", '{{< figure src="@" >}}', "TODO: @", "{% include @ %}", "%% @"],
    ),
    target,
  )
  .map(([form, name]) => form.replace("@", name));
const block = fc
  .tuple(
    fc.constantFrom(
      ...["@", "@", "`@`", "<code>@</code>", "<div>\n@\n</div>", "- > ```\n  > @\n  > ```", "    @", "%%@%%"],
      ...["<!-- @ -->", "> [!note] @", "$@$", "a^[see @]", "| @ |\n| - |"],
    ),
    mention,
  )
  .map(([place, text]) => place.replace("@", () => text));
const BODIES = fc.sample(fc.array(block, { minLength: 1, maxLength: 2 }), { seed: 12, numRuns: 200 });

test("check_drafts and the plan find the same faults, on the same lines", async () => {
  const drafts = BODIES.map((blocks, index) => [
    `${index}.md`,
    `# Post ${index}\n\n${blocks.join("\n\nText\n\n")}\n`,
  ]);
  const folder = scratch.folder({ ...FILES, ...Object.fromEntries(drafts) });
  const checker = await connect("drafts", [folder]);
  const publisher = await connect("publish", [folder, "--data", scratch.folder()]);
  const linesIn = (text: string, pattern: RegExp) =>
    new Set(Array.from(text.matchAll(pattern), ([, line]) => line));
  let blocked = 0;
  try {
    for (const [path, text] of drafts) {
      const check = (await checker.call("check_drafts", { path })).text;
      const plan = (await publisher.call("preview_publish", { path })).text;
      const isBlocked = /blocked/i.test(plan);
      blocked += Number(isBlocked);
      const context = `${text}\n${check}\n${plan}`;
      expect(/^\S+ error:/m.test(check), context).toBe(isBlocked);
      if (!isBlocked)
        expect(linesIn(check, /^\S+:(\d+) /gm), context).toEqual(linesIn(plan, /\blines? (\d+)/g));
    }
  } finally {
    await Promise.all([checker.close(), publisher.close()]);
  }
  expect(blocked).toBeGreaterThan(20);
  expect(blocked).toBeLessThan(180);
});
