// Plans for drafts that are the blog's own files. What was worked out for a conversion does not hold for them.
import { dialectsIn } from "@draftwire/shared/drafts/body/dialects";
import type { Draft } from "@draftwire/shared/drafts/draft";
import { Header } from "@draftwire/shared/drafts/header/header";
import { marksIn } from "@draftwire/shared/drafts/header/marks";
import { LinkResolver } from "@draftwire/shared/drafts/links/resolver";
import { relativeInside } from "@draftwire/shared/paths";
import { withLineFeeds } from "@draftwire/shared/text/lines";
import { zip } from "es-toolkit";
import type { Inspecting, OwnFile } from "../../blog/own-files.ts";
import { byWeight, type Remark } from "../../remarks/remark.ts";
import { publicBytes, publicText } from "../../render/media.ts";
import type { Publisher } from "../publisher.ts";
import type { PublishPlan } from "./plan.ts";

/** These are about the converted post. The blog's own look at the file takes their place. */
const OF_CONVERSION: readonly Remark["code"][] = ["breaksBuild", "uncheckedMdx", "tooLong", "unfitValue"];
const NEEDS_NO_COPY = ["noMedia", "missingFile", "ambiguous", "badFile", "privateFile"];

export async function asOwnFiles(
  publisher: Publisher,
  plans: readonly PublishPlan[],
): Promise<readonly PublishPlan[]> {
  const { ownFiles } = publisher.blog;
  const own = plans.filter(({ draft }) => ownFiles?.postIdOf(draft) !== undefined);
  if (!ownFiles || own.length === 0) return plans;
  const inspected = await ownFiles.inspect(
    own.map(({ draft }) => draft),
    inspectingFor(publisher),
  );
  const byPlan = new Map(zip(own, inspected));
  return plans.map((plan) => {
    const file = byPlan.get(plan);
    return file ? asItIs(plan, file, ownFiles.postIdOf(plan.draft)) : plan;
  });
}

function inspectingFor({ folder, blog }: Publisher): Inspecting {
  const links = new LinkResolver(folder, []);
  return {
    allowsScripts: blog.traits.allowsScripts,
    dialectOf: dialectsIn(folder),
    keptPrivate: (draft, file) => {
      const path = relativeInside(folder.root(), file);
      return path === undefined ? undefined : links.keptFrom(draft.path, { path, file })?.reason;
    },
    publicBytes,
    isClean: async (text) => (await publicText(text)) === text,
  };
}

function asItIs(
  plan: PublishPlan,
  { fields, verbatim, remarks }: OwnFile,
  id: string | undefined,
): PublishPlan {
  const { draft, existing, link } = plan;
  const isUnchanged = verbatim.files.length === 0;
  // A post that was hidden stays so, though its file does not say that.
  const wanted =
    plan.wanted.status === "draft" && !draft.hold ? { ...fields, status: plan.wanted.status } : fields;
  const isMoved = link && existing && existing.id !== id;
  const found: Remark[] = [
    ...(isMoved ? [{ code: "ownFileMoved", from: existing.id } as const] : []),
    ...(draft.hold
      ? [{ code: "markGoesAlong", line: lineOfMark(draft), reason: draft.hold.reason } as const]
      : []),
    ...plan.blockers.filter(holdsForFile),
    ...plan.notices.filter(({ code }) => code === "draftWarning"),
    ...remarks,
  ];
  return {
    ...plan,
    verbatim,
    wanted,
    // A post with the same text at another path is another post.
    existing: existing?.id === id || isMoved ? existing : undefined,
    isUnchanged: isUnchanged && wanted.status === existing?.status,
    isDraftAhead: !isUnchanged && existing?.status !== "draft",
    isDatedNow: false,
    media: [],
    newFiles: [],
    ...byWeight(isUnchanged ? [] : found),
  };
}

function holdsForFile(blocker: Remark): boolean {
  if (blocker.code === "bodyBlocker") return !NEEDS_NO_COPY.includes(blocker.group.kind);
  return !OF_CONVERSION.includes(blocker.code);
}

/** Undefined where it is the draft's folder or its site that holds it back. */
function lineOfMark({ text }: Draft): number | undefined {
  const header = new Header(withLineFeeds(text));
  const mark = marksIn(header.values).find(({ hidesFrom }) => hidesFrom <= Date.now());
  return mark && header.typed(mark.key)?.line;
}
