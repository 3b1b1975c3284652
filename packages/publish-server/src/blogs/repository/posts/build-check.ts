// What in a post's file would fail the site's build, as far as that can be told without running it.
import { posix } from "node:path";
import { parseDate } from "@draftwire/shared/drafts/dates";
import { isIsoDate } from "@draftwire/shared/drafts/header/edit/syntax";
import { isExternal } from "@draftwire/shared/drafts/links/resolver";
import { linksIn } from "@draftwire/shared/drafts/markdown/links";
import { Revision } from "@draftwire/shared/drafts/markdown/revision";
import { decodedIfValid } from "@draftwire/shared/text/urls";
import { oneLine, quoted } from "@draftwire/shared/text/words";
import { escapeRegExp } from "es-toolkit";
import type { KeyRule } from "../generators/generator.ts";
import { termsIn } from "../site/addresses.ts";
import { nameOf, type PostText, textIn, undatedNameOf, valueIn } from "../site/post-text.ts";
import type { Fault } from "../templates/language.ts";
import { fieldText } from "./decode.ts";
import type { Snapshot } from "./snapshot.ts";

/** Says whether the site will have the file at this path. */
export type HasFile = (path: string) => boolean;

/** Their offsets are in the file's text. */
export function buildFaults(post: PostText, snapshot: Snapshot, has: HasFile): Fault[] {
  const { generator, setup, schema = [] } = snapshot.site;
  const atKey = (key: string, cause: string | undefined): Fault[] =>
    cause ? [{ offset: Math.max(0, typedLine(post, key)?.index ?? 0), cause }] : [];
  if (post.format !== undefined && !generator.headerFormats.includes(post.format))
    return [{ offset: 0, cause: `${generator.name} reads no ${post.format} header` }];
  return [
    ...Object.entries(generator.fatalValues ?? {}).flatMap(([key, [value, cause]]) =>
      atKey(key, value.test(textIn(post, key) ?? "") ? cause : undefined),
    ),
    ...atKey("date", dateFault(post, snapshot)),
    ...schema.flatMap((rule) => atKey(rule.key, schemaFault(post, rule, snapshot, has))),
    ...atKey("tags", tagFault(termsIn(post, snapshot.site.keys.tags, snapshot.site), snapshot)),
    ...(generator.importsImages || setup.imageSource ? missingImages(post, snapshot, has) : []),
    ...(generator.needsText && post.text.slice(post.bodyStart).trim() === ""
      ? [{ offset: post.bodyStart, cause: "the post has no text" }]
      : []),
    ...templateFaults(post, snapshot),
  ];
}

function typedLine({ text, bodyStart }: PostText, key: string): RegExpExecArray | null {
  return new RegExp(`^${escapeRegExp(key)} *[:=] *(.*)`, "im").exec(text.slice(0, bodyStart));
}

function dateFault(post: PostText, { site: { generator, keys, schema } }: Snapshot): string | undefined {
  if (generator.needsDatedName && nameOf(post.path) === undatedNameOf(post.path))
    return `${generator.name} takes no post whose file name does not start with its date`;
  const typed = textIn(post, keys.date);
  if (typed === undefined || schema || generator.readsDate.test(typed)) return undefined;
  return `${generator.name} may not read the date ${quoted(typed)}; write it as 2024-01-31 or 2024-01-31T14:30:00+01:00`;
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
  const fits: Record<KeyRule["type"], () => boolean> = {
    text: () => isText,
    list: () => Array.isArray(value) && value.every((item) => typeof item === "string"),
    flag: () => typeof value === "boolean",
    number: () => /^-?[\d.]+$/.test(typed),
    date: () => isBareDate,
    dateText: () => typeof parseDate(text) !== "string" && !Number.isNaN(Date.parse(text)),
    image: () => has(posix.join(post.path, "..", text)) || (!isExternal(text) && usedByOthers(value)),
    choice: () =>
      key === snapshot.site.keys.cover ||
      [value].flat().every((item) => rule.choices.includes(fieldText(item)) || usedByOthers(item)),
  };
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

function missingImages(
  { path, text, bodyStart }: PostText,
  { site, files }: Snapshot,
  has: HasFile,
): Fault[] {
  if (!text.includes("![")) return [];
  const present = files.get(path);
  const images = linksIn(Revision.of(text.slice(bodyStart)), (url, isImage) => isImage && !isExternal(url));
  return images.flatMap(({ url, start }) => {
    const root = url.startsWith("/") ? site.setup.imageSource?.folder : posix.dirname(path);
    const isProven = present?.post.visibility === "live" && present.text.includes(`(${url}`);
    if (root === undefined || isProven || has(posix.join(root, decodedIfValid(url)).replace(/^\//, "")))
      return [];
    return { offset: bodyStart + start, cause: `it has no image ${quoted(url)}` };
  });
}

function templateFaults({ text, bodyStart, values }: PostText, snapshot: Snapshot): Fault[] {
  const { generator, setup } = snapshot.site;
  if (!setup.templates || generator.skipsTemplates?.(values)) return [];
  const { uses, faults } = setup.templates.scan(text.slice(bodyStart));
  const all = uses.length === 0 ? faults : [...faults, ...setup.templates.faultsOf(uses, snapshot.known())];
  return all.map(({ offset, cause }) => ({ offset: bodyStart + offset, cause: oneLine(cause, 200) }));
}
