// The details of a plan, a line each.

import { IMAGE } from "@draftwire/shared/drafts/file-kinds";
import { oneLine } from "@draftwire/shared/text/words";
import { compact, difference, upperFirst } from "es-toolkit";
import { GATE } from "../blog/audience.ts";
import type { FieldName } from "../blog/fields.ts";
import { fieldNamed, nameFields, shownText } from "../blog/fields.ts";
import { changedFields } from "../blog/fingerprint.ts";
import type { Audience, Tag } from "../blog/post.ts";
import { PUBLIC } from "../blog/post.ts";
import { foreseenUrl, urlPartsOf } from "../blog/urls.ts";
import { bySlug } from "../blog/vocabulary.ts";
import type { BlogPlan, PublishPlan } from "../publishing/plan/plan.ts";
import { changeUndoneBy } from "../publishing/plan/undo.ts";
import type { Publisher } from "../publishing/publisher.ts";
import { readableUrl } from "./wording.ts";

/** `limit` is the audience where it is not the public, and `field` any other field of the post. */
const LABELS = {
  title: "Title",
  type: "Type",
  slug: "Slug",
  undoes: "Takes back",
  destination: "Destination",
  url: "URL",
  status: "Status",
  readers: "Readers",
  limit: "Readers",
  date: "Date",
  tags: "Tags",
  categories: "Categories",
  excerpt: "Excerpt",
  field: "",
  changes: "Changes",
  edited: "Edited on the blog",
  images: "Images",
  refresh: "Refresh",
  draft: "Draft",
};
export type FactName = keyof typeof LABELS;

export interface Fact {
  readonly name: FactName;
  readonly label: string;
  readonly value: string;
  /** True where the value only says that the post has none. */
  readonly isNone: boolean;
  /** True where the plan replaces an earlier value. */
  readonly isChanged: boolean;
}

type Given = readonly [name: FactName, value: string | undefined, more?: Partial<Fact>];

/** Those without a value are left out. */
export function factsFrom(all: readonly Given[]): Fact[] {
  return all.flatMap(([name, value, more]) =>
    value
      ? { name, label: LABELS[name], value: oneLine(value, 1000), isNone: false, isChanged: false, ...more }
      : [],
  );
}

export function audienceFact({ kind }: Audience, value: string | undefined): Given {
  return [kind === "public" ? "readers" : "limit", value];
}

export function factsOf(plan: BlogPlan, publisher: Publisher): Fact[] {
  const { blog, destination, refresh } = publisher;
  const { existing, wanted } = plan;
  const shown = wanted ?? existing;
  const publishing = plan.kind === "publish" ? plan : undefined;
  const compared = (name: FactName, field: FieldName, none?: string): Given => {
    const [was, becomes] = [existing, wanted].map(
      (post) => post && (shownText(post, field, blog.traits) || none),
    );
    const isChanged = Boolean(was && wanted) && was !== becomes;
    const value = isChanged ? `${becomes ?? "none"} (was: ${was})` : (becomes ?? was);
    const label = name === "field" ? upperFirst(fieldNamed(field).label) : LABELS[name];
    return [name, value, { label, isChanged, isNone: !isChanged && value === none }];
  };
  const url = wanted ? foreseenUrl(blog, urlPartsOf(wanted), existing) : existing?.url;
  const tags = termsText(shown?.tags, existing?.tags);
  const [, readers] = compared("readers", "audience");
  // Nobody reads a hidden post yet. A private one has its readers already.
  const isWaiting = shown?.status === "draft" && shown.audience.kind !== "private";
  const hasOpening = shown?.audience.kind !== "public" && GATE.test(shown?.html ?? "");
  const opening = hasOpening ? "; its opening is for everyone" : "";
  const changes = changesOf(plan);
  // Of a new post, those that its draft has set; of another, those that change.
  const others = Object.entries(wanted?.extra ?? {}).filter(([name, value]) =>
    existing
      ? changes.includes(name)
      : fieldNamed(name).keys && value !== (blog.holds.fields[name]?.initial ?? ""),
  );
  return factsFrom([
    compared("title", "title"),
    ["type", shown?.type === "page" ? "page" : undefined],
    compared("slug", "slug"),
    ["undoes", plan.kind === "undo" ? changeUndoneBy(plan, publisher) : undefined],
    ["destination", destination],
    ["url", url && readableUrl(url)],
    compared("status", "status"),
    audienceFact(
      shown?.audience ?? PUBLIC,
      compact([readers, isWaiting && "once it is published"]).join(", ") + opening,
    ),
    publishing?.isDatedNow ? ["date", "now"] : compared("date", "date", "none"),
    ["tags", tags || "none", { isNone: tags === "" }],
    ["categories", termsText(shown?.categories, existing?.categories)],
    ["excerpt", shown?.excerpt],
    ...others.map(([name]) => compared("field", name)),
    ["changes", nameFields(changes)],
    ["images", publishing && imagesText(publishing)],
    ["refresh", refresh?.place],
    ["draft", publishing?.draft.path ?? (plan.kind === "undo" ? plan.place : plan.link)?.path],
  ]);
}

/** A body that the site's editor has only spelt in its own way is no change. */
function changesOf(plan: BlogPlan): FieldName[] {
  const { existing, wanted, isUnchanged } = plan;
  if (!existing || !wanted || isUnchanged) return [];
  return difference(changedFields(existing, wanted), plan.kind === "publish" ? plan.blogEdits.alike : []);
}

function termsText(terms: readonly Tag[] = [], before: readonly Tag[] = []): string {
  const kept = terms.toSorted(bySlug).map(({ name, isNew }) => (isNew ? `${name} (new)` : name));
  const removed = before.filter((old) => !terms.some(({ slug }) => slug === old.slug));
  return [...kept, ...removed.map(({ name }) => `${name} (removed)`)].join(", ");
}

function imagesText({ media, wanted }: PublishPlan): string | undefined {
  const { length } = media.filter(({ name }) => IMAGE.test(name));
  const isLimited = wanted.audience.kind !== "public" || wanted.status === "draft";
  if (length === 0) return undefined;
  return `${length}, copied to the blog${isLimited ? ", where anyone with the address can fetch them" : ""}`;
}
