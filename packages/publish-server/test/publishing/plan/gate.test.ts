import { Scratch } from "@draftwire/testing/files";
import { afterAll, describe, expect, test } from "vitest";
import { PLAIN_HTML } from "../../../src/blog/body-format.ts";
import { commentsInColumns } from "../../../src/publishing/plan/columns.ts";
import { gateBlockers, gateNotices } from "../../../src/publishing/plan/gate.ts";
import { filesShownAgain, widenings } from "../../../src/publishing/plan/readers.ts";
import { renderBody } from "../../support/articles.ts";

const scratch = new Scratch();
afterAll(() => scratch.remove());

const MARKER = "<!--members-only-->";
const htmlOf = async (body) => (await renderBody(scratch, body)).html;
const blockersOf = async (body) =>
  gateBlockers({ body, bodyLine: 1 }, { html: await htmlOf(body) }).map(({ code }) => code);

describe("a gate that would not hold", () => {
  test.each([
    "<!-- members only -->",
    "<!--- members-only --->",
    "<!-- members-only: paid -->",
    "<!-- START members only -->",
    "<!-- paywall: below is for subscribers -->",
    "<!--paid-->",
    '<!--kg-gated-block:begin nonMember:false memberSegment:"status:-free"-->',
    "%% members-only %%",
    "{/* members-only */}",
    "{/* paywall */}",
    "[//]: # (members-only)",
    "{% comment %}members-only{% endcomment %}",
    "‹!—members-only—>",
    "<!—members-only—>",
    "{{< paywall >}}",
    "<Paywall />",
    "[members-only]",
    "<!-- paid subscribers only -->",
    "<!-- paid content below -->",
    "<!-- public preview -->",
    "--- PAYWALL ---",
    "[members_only]Secret.[/members_only]",
    '[restrict paid="true"]Secret.[/restrict]',
    '<div class="paywall-jump" data-component-name="PaywallToDOM"></div>',
    '{{% fixit-encryptor password="hunter2" %}}',
    "<Paywall>Secret.</Paywall>",
    "See <MembersOnly>this</MembersOnly>.",
    ":::paywall",
    "<!-- gated -->",
    "<!-- /private -->",
    "%% end private %%",
    "{{< private >}}",
    "<SignedIn>Secret.</SignedIn>",
    '<div class="paywall">Secret.</div>',
    '<div data-ms-content="members">Secret.</div>',
    "{% if subscriber.can_view_premium_content %}",
    "{{#if @member.paid}}",
    "{% if false %}",
    "[wcm_restrict]Secret.[/wcm_restrict]",
    "[s2If is_user_logged_in()]Secret.[/s2If]",
    "{{< members >}}",
    "> [!private]",
    "> [!secret]- Title",
    "<!-- draft end -->",
    "publish:: false",
    "{{% secret %}}",
    "{{< hidden >}}",
    "{{< draft >}}",
    "<private>Secret.</private>",
    '{% if jekyll.environment == "development" %}',
    '{% unless jekyll.environment == "production" %}',
    '{{% hugo-encryptor "hunter2" %}}',
    "{% encrypt hunter2 %}",
  ])("%s blocks, unless it is a sample of code", async (line) => {
    expect(await blockersOf(`Open.\n\n${line}\n\nSecret.\n`)).toEqual(["misspeltGate"]);
    expect(await blockersOf(`Open.\n\n\`\`\`\n${line}\n\`\`\`\n`)).toEqual([]);
  });

  test.each([
    [`Open <!-- todo\n\n${MARKER}\n\nSecret.`, "gateInComment"],
    [`Open.\n\n%%\n${MARKER}\n%%\n\nSecret.`, "gateInComment"],
    [`Open[^a]\n\n[^a]: Note.\n\n    ${MARKER}\n\nSecret.`, "misplacedGate"],
    [`Open[^a]\n\n[^a]: Note.\n    ${MARKER}\n\nSecret.`, "misplacedGate"],
    [`Open.\n\n[^unused]: Note.\n\n    ${MARKER}\n\nSecret.`, "misplacedGate"],
    [`![A ${MARKER}](https://example.com/a.png)\n\nSecret.`, "misplacedGate"],
    [`[TOC]\n\n## Open\n\n${MARKER}\n\n## Secret`, "contentsAboveGate"],
  ])("%j blocks", async (body, code) => {
    expect(await blockersOf(body)).toEqual([code]);
  });

  test.each([
    "## Members only\n\nA paywall is a wall.",
    "<!-- paywalled article, find a copy -->",
    "<!-- ask the members what they paid -->",
    "<!-- private -->",
    "{% if page.image %}",
    '{% if jekyll.environment == "production" %}',
    "<!-- draft -->",
    "Pass <secret> as the key.",
    "[Paywall](https://example.com)",
    `Type \`${MARKER}\` there.`,
    `Open[^a]\n\n${MARKER}\n\n[TOC]\n\n## Secret\n\n[^a]: Note.`,
    `[TOC]\n\n## Open\n\n${MARKER}\n\nSecret.`,
  ])("%j is not one", async (body) => {
    expect(await blockersOf(body)).toEqual([]);
  });
});

describe("an update of a gated post", () => {
  const paid = async ([free, gated, excerpt]) => ({
    excerpt,
    extra: {},
    audience: { kind: "paid", tiers: [] },
    html: await htmlOf(`${free}\n\n${MARKER}\n\n${gated}\n\nThe end.`),
  });
  const opens = async (before, after) =>
    widenings(await paid(before), await paid(after), PLAIN_HTML).length > 0;
  const link = (name) => `[Download](https://example.com/${name}.zip)`;

  test.each([
    ["Discount code: X50", "Hello to all of you, and here is your X50"],
    ["我们建议在下周买入这只股票。", "我们建议在下周买进这只股票。"],
    ["Paragraph one.", "Paragraph one, edited."],
    ["- Buy Acme at 12\n- Sell Globex at 40", "Buy Acme at 12, and then sell Globex at 40, as we said."],
    [link("full"), link("full")],
  ])("opens %j when it moves up as %j", async (secret, moved) => {
    expect(await opens([link("free"), secret], [`${link("free")}\n\n${moved}`, ""])).toBe(true);
  });

  test.each([link("full"), "The long answer is to buy Acme."])(
    "opens %j when it is copied",
    async (secret) => {
      expect(await opens([link("free"), secret], [secret, secret])).toBe(true);
    },
  );

  test("opens an image that becomes the cover", async () => {
    const cover = "https://example.com/chart.png";
    const before = await paid(["Open.", `![](${cover})`]);
    expect(widenings(before, { ...before, cover }, PLAIN_HTML)).toMatchObject([{ code: "textOpens" }]);
    expect(widenings(before, { ...before, cover: `${cover}.other.png` }, PLAIN_HTML)).toEqual([]);
  });

  test("opens what is copied into the excerpt", async () => {
    const secret = "The stock to buy is Acme today.";
    expect(await opens(["Open.", secret], ["Open.", secret, secret])).toBe(true);
  });

  test("opens nothing when the opening only shares words with the rest", async () => {
    const rest = "The central bank raised interest rates again this week.";
    expect(await opens(["Rates.", rest], ["This week: interest rates and the central bank.", rest])).toBe(
      false,
    );
  });

  test("opens nothing when each part is edited in its place", async () => {
    const before = ["A look at the market.", "The answer is to buy Acme."];
    const after = ["Here is a fresh look at the market, with news.", "The answer is to sell Acme."];
    expect(await opens(before, after)).toBe(false);
  });
});

test("a gate with nothing below it gets a notice", async () => {
  expect(gateNotices(await htmlOf(`Open.\n\n${MARKER}\n`))).toEqual([{ code: "nothingBehindGate" }]);
});

test.each([
  ["```col-md\nText %% aside %%\n```\n", [2]],
  ["````col\n```col-md\n%% aside %%\n```\n````\n", [3]],
  ["```col\nText\n```\n\n%% aside %%\n", []],
  ["````md\n```col\n%% aside %%\n```\n````\n", []],
])("%j has a comment in its columns on the lines %j", (body, lines) => {
  expect(commentsInColumns({ body, bodyLine: 1 }).map(({ line }) => line)).toEqual(lines);
});

test("a post that is shown again names its files that are not images", () => {
  expect(filesShownAgain({ status: "draft" }, { status: "published" }, ["a.png", "r.pdf"])).toEqual([
    { code: "filesShownAgain", names: ["r.pdf"] },
  ]);
});
