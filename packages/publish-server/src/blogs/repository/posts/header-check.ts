// A generator or theme fails on a value of a kind that it does not expect, so each is held to the kinds that are known to build.
import { parseDate } from "@draftwire/shared/drafts/dates";
import { quoted } from "@draftwire/shared/text/words";
import { groupBy, isPlainObject } from "es-toolkit";
import type { ValueKind } from "../generators/generator.ts";
import type { PostText } from "../site/post-text.ts";
import type { Site } from "../site/site.ts";
import { isSoundAddress } from "../templates/go-url.ts";
import { unproven } from "../templates/language.ts";
import { fieldText } from "./decode.ts";
import { oncePerSnapshot } from "./once-per-snapshot.ts";
import type { Snapshot } from "./snapshot.ts";

/** One plain value of a header. */
export interface Leaf {
  /** The header's own key that it is under, as typed. */
  readonly key: string;
  /** In lower case: `cover.image`, or `tags[]` for an item of that list. */
  readonly place: string;
  readonly value: unknown;
}

const WANTED: Readonly<Record<ValueKind, string>> = {
  text: "a text",
  date: "a date such as 2024-01-31 or 2024-01-31T14:30:00+01:00",
  number: "a whole number",
  flag: "true or false",
  path: "a plain path",
  layout: "one of the site's layouts",
  setting: "a value that one of the site's posts has",
};

/** By place: the values of the posts that the site builds, and those that every new post gets. */
const provenValues: (snapshot: Snapshot) => ReadonlyMap<string, Leaf[]> = oncePerSnapshot((snapshot) => {
  const { layout: _mayBeMissing, ...constants } = snapshot.site.keys.constants;
  const headers = [constants, ...snapshot.built().map(({ values }) => values)];
  return new Map(Object.entries(groupBy(headers.flatMap(leavesOf), ({ place }) => `/${place}`)));
});

/** Of the keys that no schema rules. */
export function headerFaults({ values }: PostText, snapshot: Snapshot): { key: string; cause: string }[] {
  const { schema = [], ignoresOtherKeys } = snapshot.site;
  const isUnruled = ({ key }: Leaf): boolean =>
    key === "slug" || !(ignoresOtherKeys || schema.some((rule) => rule.key === key));
  return leavesOf(values)
    .filter(isUnruled)
    .flatMap((leaf) => {
      const cause = causeAgainst(leaf, snapshot);
      return cause ? { key: leaf.key, cause } : [];
    });
}

function causeAgainst({ key, place, value }: Leaf, snapshot: Snapshot): string | undefined {
  const { site } = snapshot;
  const text = fieldText(value);
  const proven = provenValues(snapshot).get(`/${place}`) ?? [];
  if (proven.some((other) => fieldText(other.value) === text)) return undefined;
  // The site's own posts may show that its theme has another shape for the key.
  const listed =
    provenValues(snapshot).has(`/${key.toLowerCase()}`) && place.includes(".")
      ? undefined
      : listedKind(place, site);
  const kinds = listed ? [listed] : proven.map((other) => kindOf(other.value, snapshot));
  const name = place.replace(/\[\]$/, "");
  const [wanted] = kinds;
  if (wanted === undefined) {
    if (listedKind(`${place}[]`, site) || provenValues(snapshot).has(`/${place}[]`))
      return `${name} is known to build only as a list; write [${text}]`;
    if (!isReadBySite(key, snapshot)) return undefined;
    return unproven(place.endsWith("[]") ? `a list for ${name}` : `the header's ${name}: ${quoted(text)}`);
  }
  if (!kinds.some((kind) => fits(kind, value, snapshot)))
    return `${name} is known to build only as ${WANTED[wanted]}, and not as ${quoted(text)}`;
  const mayBeParsed = site.setup.markdown.parsesAddresses && !listed && /^\S*[/.]\S*$/.test(text);
  return mayBeParsed && !isSoundAddress(text)
    ? `${site.generator.name} may refuse the address ${quoted(text)}`
    : undefined;
}

/** Any other key is the writer's own, such as `mood`, and a build passes it by. */
function isReadBySite(key: string, { site }: Snapshot): boolean {
  const { generator, schema } = site;
  const place = key.toLowerCase();
  const isListed = (listedKind(place, site) ?? listedKind(`${place}[]`, site)) !== undefined;
  return isListed || schema !== undefined || generator.strictKeys?.test(key) === true;
}

/** By the generator's table, or else by what the site uses the key for. */
function listedKind(place: string, { generator, keys }: Site): ValueKind | undefined {
  if (Object.hasOwn(generator.headerKinds, place)) return generator.headerKinds[place];
  if (place === keys.date?.toLowerCase()) return "date";
  return place === keys.excerpt?.toLowerCase() ? "text" : undefined;
}

function kindOf(value: unknown, snapshot: Snapshot): ValueKind {
  return (["flag", "number", "date"] as const).find((kind) => fits(kind, value, snapshot)) ?? "text";
}

function fits(kind: ValueKind, value: unknown, { site, tree }: Snapshot): boolean {
  const text = fieldText(value);
  switch (kind) {
    case "text":
      return typeof value !== "boolean";
    case "date":
      return site.generator.readsDate.test(text) && typeof parseDate(text) !== "string";
    case "number":
      return /^-?\d+$/.test(text);
    case "flag":
      return typeof value === "boolean";
    case "path":
      return (
        typeof value === "string" &&
        /^(?!.*(?:\.\.|\/\/))[\p{L}\p{N}\p{M} _.~+/-]+$/u.test(text) &&
        !lacksFileName(text, site)
      );
    case "layout":
      return tree.paths.some((path) => {
        const name = /(?:^|\/)(?:_layouts|_includes)\/(.+)/.exec(path)?.[1];
        return name === text || name?.replace(/\.\w+$/, "") === text;
      });
    case "setting":
      return false;
  }
}

/** Eleventy refuses an address that ends in neither a slash nor an extension. */
function lacksFileName(path: string, { generator }: Site): boolean {
  return generator.needsFileName === true && !/\/$|\.\w+$/.test(path);
}

/** An empty value is as good as none. */
export function leavesOf(values: Readonly<Record<string, unknown>>): Leaf[] {
  const within = (key: string, place: string, value: unknown): Leaf[] => {
    if (Array.isArray(value)) return value.flatMap((item) => within(key, `${place}[]`, item));
    if (isPlainObject(value))
      return Object.entries(value).flatMap(([name, inner]) =>
        within(key, `${place}.${name.toLowerCase()}`, inner),
      );
    return fieldText(value) === "" ? [] : [{ key, place, value }];
  };
  return Object.entries(values).flatMap(([key, value]) => within(key, key.toLowerCase(), value));
}
