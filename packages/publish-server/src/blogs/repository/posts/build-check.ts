// What in a post's file is not known to build. The evidence is the generator's table and the posts that the site has.
import { posix } from "node:path";
import { parseDate } from "@draftwire/shared/drafts/dates";
import { IMAGE } from "@draftwire/shared/drafts/file-kinds";
import { isIsoDate } from "@draftwire/shared/drafts/header/edit/syntax";
import { isExternal } from "@draftwire/shared/drafts/links/resolver";
import { oneLine, quoted } from "@draftwire/shared/text/words";
import { escapeRegExp, uniq } from "es-toolkit";
import type { KeyRule } from "../generators/generator.ts";
import { termsIn } from "../site/addresses.ts";
import { nameOf, type PostText, undatedNameOf, valueIn } from "../site/post-text.ts";
import type { Fault, Known } from "../templates/language.ts";
import { bodyFaults, type HasFile } from "./body-check.ts";
import { fieldText } from "./decode.ts";
import { headerFaults } from "./header-check.ts";
import { oncePerSnapshot } from "./once-per-snapshot.ts";
import type { Snapshot } from "./snapshot.ts";

/** `added` are the paths of the files that go with the post. The offsets are in the file's text. */
export function buildFaults(post: PostText, snapshot: Snapshot, added: readonly string[]): Fault[] {
  const faults = doubtsAbout(post, snapshot, added);
  const present = snapshot.files.get(post.path);
  if (faults.length === 0 || present?.post.visibility !== "live") return faults;
  // The site builds with whatever the post has there already.
  const settled = doubtsAbout(present, snapshot, []).map(({ cause }) => cause);
  return faults.filter(({ cause }) => {
    const index = settled.indexOf(cause);
    if (index >= 0) settled.splice(index, 1);
    return index < 0;
  });
}

function doubtsAbout(post: PostText, snapshot: Snapshot, added: readonly string[]): Fault[] {
  const { generator, keys, schema = [] } = snapshot.site;
  const has: HasFile = (path) => snapshot.tree.has(path) || added.includes(path);
  const atKey = (key: string, cause: string | undefined): Fault[] =>
    cause ? [{ offset: typedLine(post, key)?.index ?? 0, cause }] : [];
  if (post.format !== undefined && !generator.headerFormats.includes(post.format))
    return [{ offset: 0, cause: `${generator.name} reads no ${post.format} header` }];
  if (generator.needsDatedName && nameOf(post.path) === undatedNameOf(post.path))
    return [
      { offset: 0, cause: `${generator.name} takes no post whose file name does not start with its date` },
    ];
  const inBody = [...bodyFaults(post, snapshot, has), ...templateFaults(post, snapshot, added)];
  return [
    ...headerFaults(post, snapshot).flatMap(({ key, cause }) => atKey(key, cause)),
    ...schema.flatMap((rule) => atKey(rule.key, schemaFault(post, rule, snapshot, has))),
    ...atKey("tags", tagFault(termsIn(post, keys.tags, snapshot.site), snapshot)),
    ...inBody.map(({ offset, cause }) => ({ offset: post.bodyStart + offset, cause: oneLine(cause, 240) })),
  ];
}

function typedLine({ text, bodyStart }: PostText, key: string): RegExpExecArray | null {
  return new RegExp(`^${escapeRegExp(key)} *[:=] *(.*)`, "im").exec(text.slice(0, bodyStart));
}

function schemaFault(post: PostText, rule: KeyRule, snapshot: Snapshot, has: HasFile): string | undefined {
  const { key, type, isRequired, minLength, maxLength } = rule;
  const value = post.values[key];
  if (value === undefined) return isRequired ? `its schema needs ${key} in the header` : undefined;
  const text = fieldText(value);
  const typed = typedLine(post, key)?.[1]?.trim() ?? "";
  const isBareDate = isIsoDate(typed) || value instanceof Date;
  const isText = typeof value === "string" && !isBareDate && !/^-?[\d.]+$/.test(typed);
  const usedByOthers = (item: unknown): boolean =>
    snapshot
      .built()
      .some((other) => [valueIn(other, key)].flat().some((each) => fieldText(each) === fieldText(item)));
  const isImageFile = (): boolean =>
    IMAGE.test(text) && !text.startsWith("/") && has(posix.join(post.path, "..", text));
  const fits: Record<KeyRule["type"], () => boolean> = {
    text: () => isText,
    list: () => Array.isArray(value) && value.every((item) => typeof item === "string"),
    flag: () => typeof value === "boolean",
    number: () => /^-?[\d.]+$/.test(typed),
    date: () => isBareDate,
    dateText: () => typeof parseDate(text) !== "string" && !Number.isNaN(Date.parse(text)),
    // One that is named from the post's own folder is another file for each post.
    image: () => isImageFile() || (!isExternal(text) && !text.startsWith(".") && usedByOthers(value)),
    choice: () =>
      (key === snapshot.site.keys.cover && isImageFile()) ||
      [value].flat().every((item) => rule.choices.includes(fieldText(item)) || usedByOthers(item)),
  };
  if (type === "image" && !fits.image())
    return `its schema needs the way from the post to an image file for ${key}, and ${quoted(text)} is none`;
  if (!fits[type]())
    return `its schema may not take ${quoted(text)} for ${key}${rule.choices.length > 0 ? `, only ${rule.choices.join(", ")}` : ""}`;
  const size = type === "number" ? Number(typed) : (Array.isArray(value) ? value : text).length;
  if (size < minLength) return `its schema needs at least ${minLength} in ${key}, which has ${size}`;
  return size > maxLength ? `its schema takes at most ${maxLength} in ${key}, which has ${size}` : undefined;
}

/** Where each tag has a page, two of them must not get one address. */
export function tagFault(names: readonly string[], snapshot: Snapshot): string | undefined {
  if (!snapshot.site.setup.hasStrictTagPages) return undefined;
  const addressOf = (name: string): string =>
    name
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[^a-z\d\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Arabic}]/gu, "");
  const present = new Set(snapshot.built().flatMap(({ post }) => post.tags.map(({ name }) => name)));
  const taken = new Map(Array.from(present, (name) => [addressOf(name), name]));
  for (const name of names.filter((each) => !present.has(each))) {
    const holder = taken.get(addressOf(name)) ?? name;
    if (addressOf(name) === "")
      return `the tag ${quoted(name)} has no letters that its page's address could be made of`;
    if (holder !== name) return `the tags ${quoted(name)} and ${quoted(holder)} may get one address`;
    taken.set(addressOf(name), name);
  }
  return undefined;
}

function templateFaults(post: PostText, snapshot: Snapshot, added: readonly string[]): Fault[] {
  const { generator, setup } = snapshot.site;
  if (!setup.templates || generator.skipsTemplates?.(post.values)) return [];
  const { uses, faults } = setup.templates.scan(post.text.slice(post.bodyStart));
  if (uses.length === 0) return faults;
  const known = knownOf(snapshot);
  const paths = uniq([...known.paths, ...added, post.path]);
  return [...faults, ...setup.templates.faultsOf(uses, { ...known, paths }, post)];
}

export const knownOf: (snapshot: Snapshot) => Known = oncePerSnapshot((snapshot) => {
  const {
    site: { generator, setup },
    tree,
    files,
  } = snapshot;
  const running = snapshot.built().filter(({ values }) => !generator.skipsTemplates?.(values));
  return {
    paths: tree.paths.filter((path) => (files.get(path)?.post.visibility ?? "live") === "live"),
    uses: running.flatMap(({ post }) => setup.templates?.scan(post.markdown ?? "").uses ?? []),
    pages: setup.pages,
  };
});
