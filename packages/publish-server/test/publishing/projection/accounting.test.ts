// Every header key, word and local file of a draft is in its post, or is named by its plan.
import { fileURLToPath } from "node:url";
import { slugify } from "@draftwire/shared/drafts/slug";
import fc from "fast-check";
import { afterEach, expect, it, onTestFinished } from "vitest";
import { Connections } from "../../../src/connections.ts";
import { applyPlans } from "../../../src/publishing/apply/apply.ts";
import { planDrafts } from "../../../src/publishing/plan/publish.ts";
import { leftoversOf } from "../../support/leftovers.ts";
import { closeSites, TestSite } from "../../support/site.ts";

afterEach(closeSites);

/** What these say is kept as the post's state. */
const STATE_KEYS = /^(?:draft|published?|hidden|private|unlisted|status|share)$/i;

async function plansOf(folder: string) {
  const { data } = new TestSite({});
  const connections = new Connections({ folder, ignore: [], dataDirectory: data, timeoutMs: 20_000 });
  onTestFinished(() => connections.close());
  const publisher = await connections.publisher();
  const drafts = publisher.folder.paths().map((path) => publisher.folder.read(path));
  return { publisher, plans: await planDrafts(publisher, drafts, {}) };
}

function leavesOf(value, path = []) {
  if (value === null || value === "") return [];
  if (typeof value !== "object" || value instanceof Date) return [{ key: path.join("."), value }];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, [...path, key]));
}

const wordsOf = (text) => slugify(String(text)).split("-").filter(Boolean);

/** The keys whose values are neither in the post nor named. It goes by the values, and knows no field's keys. */
function unlistedKeys({ draft, notices, blockers, article }, post) {
  const named = notices.flatMap(({ code, keys }) => (code === "unusedKeys" ? keys : []));
  const texts = [post.title, post.slug, post.excerpt, post.cover, ...post.tags.map(({ name }) => name)];
  const stored = new Set(wordsOf(texts.join(" ")));
  const findings = JSON.stringify([article.findings, draft.problems]);
  const isStored = (value) => {
    // A description is stored as readers see it: without its links' addresses and its tags.
    const shown = String(value).replace(/\]\([^)]*\)|<[^>]*>|&\w+;/g, " ");
    const isDate = /^\d{4}-\d\d?-\d\d?/.test(value instanceof Date ? value.toISOString() : value);
    if (isDate && Math.abs(new Date(post.date) - new Date(value)) <= 86_400_000) return true;
    const isCover = draft.cover === value && (article.media.length > 0 || blockers.length > 0);
    // The blog has its own addresses, so one in a header gives the slug, which is its last part.
    const lastPart = slugify(
      String(value)
        .split("/")
        .findLast(Boolean)
        ?.replace(/\.html?$/, "") ?? "",
    );
    const isSlug = draft.hasOwnSlug && lastPart !== "" && post.slug.endsWith(lastPart);
    return isCover || isSlug || wordsOf(shown).every((word) => stored.has(word));
  };
  const isNamed = (key) => named.some((each) => key === each || key.startsWith(`${each}.`));
  return leavesOf(draft.header)
    .filter(
      ({ key, value }) =>
        !STATE_KEYS.test(key) && !isNamed(key) && !isStored(value) && !findings.includes(String(value)),
    )
    .map(({ key }) => key);
}

const KEYS =
  `title Title slug description summary subtitle excerpt tags tag categories category author authors cover
  image images og_image thumbnail hero lang type newsletter comments featured series canonical_url layout aliases
  taxonomies params extra seo weight permalink created lastmod cover_alt x-unheard-of`.split(/\s+/);

/** Each value is given words of its own. */
const SHAPES = [
  (word) => word(),
  (word) => `${word()} ${word()}`,
  (word) => `https://example.com/${word()}.png`,
  (word) => [word(), word()],
  (word) => [`https://example.com/${word()}.png`, `https://example.com/${word()}.png`],
  (word) => ({ image: `https://example.com/${word()}.png`, alt: word(), caption: word() }),
  (word) => ({ name: word(), email: word() }),
  (word) => [{ name: word(), description: word() }],
  (word) => ({ tags: [word()], series: [word()] }),
];

it("stores or names every key of a generated header", async () => {
  const entries = fc.uniqueArray(fc.tuple(fc.constantFrom(...KEYS), fc.constantFrom(...SHAPES)), {
    selector: ([key]) => key,
    maxLength: 8,
  });
  let count = 0;
  const word = () => `w${++count}x`;
  const files = fc.sample(entries, { seed: 21, numRuns: 400 }).map((own, index) => {
    const lines = own.map(([key, shape]) => `${key}: ${JSON.stringify(shape(word))}\n`);
    return [`post-${index}.md`, `---\n${lines.join("")}---\n# Post ${index}\n\nText.\n`];
  });
  const { publisher, plans } = await plansOf(new TestSite(Object.fromEntries(files)).folder);
  const due = plans.filter(({ blockers }) => blockers.length === 0);
  const applied = await applyPlans(publisher, due, { name: "test", route: "terminal" });
  expect(applied.length).toBeGreaterThan(300);
  const unlisted = applied.map(({ plan, post }) => [plan.draft.text, unlistedKeys(plan, post)]);
  expect(unlisted.filter(([, keys]) => keys.length > 0).slice(0, 5)).toEqual([]);
});

// DRAFTWIRE_POSTS names a folder of real posts to check in place of this project's examples.
it("stores or names every key, word and file of a real post", { timeout: 600_000 }, async () => {
  const examples = fileURLToPath(new URL("../../../../../examples", import.meta.url));
  const { plans } = await plansOf(process.env.DRAFTWIRE_POSTS ?? examples);
  const unlisted = plans.flatMap((plan) => {
    const findings = [...plan.notices, ...plan.blockers].flatMap(({ group }) => group?.findings ?? []);
    // A draft whose header is broken is refused for that alone.
    if (plan.blockers.some(({ code }) => code === "draftError")) return [];
    const body = leftoversOf(plan.draft, { html: plan.wanted.html, media: plan.media, findings });
    const all = [...unlistedKeys(plan, plan.wanted), ...body];
    return all.length > 0 ? [[plan.draft.path, all]] : [];
  });
  expect(plans).not.toEqual([]);
  expect(unlisted).toEqual([]);
});
