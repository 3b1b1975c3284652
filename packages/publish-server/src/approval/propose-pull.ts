import type { Draft } from "@draftwire/shared/drafts/draft";
import { once } from "es-toolkit";
import { readersOf } from "../blog/audience.ts";
import { nameFields } from "../blog/fields.ts";
import type { MediaStore } from "../blog/media-store.ts";
import { statusWord } from "../blog/post.ts";
import { originOf } from "../blog/urls.ts";
import type { Comparison } from "../comparing/compare.ts";
import { type Reading, readingOf } from "../comparing/reading.ts";
import type { Merge, PullPlan } from "../publishing/plan/plan.ts";
import type { Publisher } from "../publishing/publisher.ts";
import { audienceFact, factsFrom } from "./facts.ts";
import type { Headline, PostProposal, Preview } from "./proposal.ts";
import { previewOfPost, storedFiles } from "./proposal.ts";

export function pullHeadline({ existing, effect, path }: PullPlan, { shortName: blog }: Publisher): Headline {
  const isMerge = effect === "merge";
  const fate = isMerge ? `have its edits on ${blog} merged into` : `be copied from ${blog} into`;
  const readers = existing.audience.kind === "public" ? undefined : readersOf(existing.audience);
  const limit = readers ? `; it is for ${readers}` : "";
  return {
    verb: "Pull",
    action: "Pull",
    title: existing.title,
    predicate: `will ${fate} ${path}${limit}. The blog does not change.`,
    effect: `${isMerge ? "Merges into" : "Writes the new file"} ${path}${limit}`,
    fate: isMerge ? "merged" : "copied",
    readers,
    blog,
    loss: undefined,
  };
}

export function proposePull(plan: PullPlan, { destination, blog }: Publisher): PostProposal {
  const { existing: post } = plan;
  return {
    heading:
      plan.effect === "merge"
        ? `Merge the blog's edits of post ${post.id} into its draft`
        : `Pull post ${post.id} into a new draft`,
    facts: factsFrom([
      ["title", post.title],
      ["type", post.type === "page" ? "page" : undefined],
      ["destination", destination],
      ["url", post.url],
      ["status", statusWord(post)],
      audienceFact(post.audience, readersOf(post.audience)),
      ["edited", plan.effect === "merge" ? nameFields(plan.edited) : undefined],
      ["draft", plan.path],
    ]),
    losses: [],
    editsAtStake: undefined,
    files: [],
    notices: plan.notices,
    compare: once(async () =>
      plan.effect === "merge" ? comparisonOfMerge(plan, readingOf(blog)) : undefined,
    ),
    preview: plan.effect === "merge" ? previewOfMerge(plan, blog.media) : previewOfPost(post),
  };
}

function previewOfMerge(
  { article, existing, next }: PullPlan & Merge,
  store: MediaStore | undefined,
): Preview {
  const media = [...article.media, ...storedFiles(next.media, store)];
  return { ...article, media, title: existing.title, blogOrigin: originOf(existing.url) };
}

async function comparisonOfMerge(
  plan: PullPlan & Merge & { draft: Draft },
  reading: Reading,
): Promise<Comparison> {
  const { changesBetween, linesBetween } = await import("../comparing/compare.ts");
  const { existing: post, left, ownVersion } = plan;
  return {
    lost: [],
    isMixed: false,
    changes: changesBetween(left.fields, post, reading),
    merge: {
      own: changesBetween(left.fields, ownVersion, reading),
      file: linesBetween(plan.draft.text, plan.text),
    },
  };
}
