// A draft that was pulled with its images names files and drafts, where its post has the blog's addresses. Each
// spelling of an address has a spelling of its own in the draft, so that either text can be made of the other.
import { posix } from "node:path";
import { setKey } from "@draftwire/shared/drafts/header/edit/set-key";
import { addressSpansIn } from "@draftwire/shared/drafts/links/typed-paths";
import type { Dialect } from "@draftwire/shared/drafts/markdown/dialect";
import { Revision } from "@draftwire/shared/drafts/markdown/revision";
import { parseDraft } from "@draftwire/shared/drafts/parse";
import { EditableText, type Splice } from "@draftwire/shared/text/editable-text";
import { percentEncoded } from "@draftwire/shared/text/urls";
import { escapeRegExp, uniq } from "es-toolkit";
import type { Link } from "../ledger/records.ts";
import { parted } from "./header.ts";

export type Copies = Pick<NonNullable<Link["pulled"]>, "copies" | "expansions">;
export type Copy = NonNullable<Copies["copies"]>[number];
export type Expansion = NonNullable<Copies["expansions"]>[number];

/** A draft's whole text, and where it lies. */
export interface DraftText {
  readonly text: string;
  readonly path: string;
  readonly dialect: Dialect;
}

/** The keys under which a pull writes an image's address. */
const IMAGE_KEYS = ["cover", "og_image"];

/** As they are typed, without their fragments. */
export function addressesTypedIn({ text, dialect }: DraftText): string[] {
  const inBody = bodyAddresses(text, dialect).map(({ text }) => text);
  return uniq([...headerAddresses(text).values(), ...inBody]);
}

export function withCopies(draft: DraftText, { copies = [], expansions = [] }: Copies): string {
  const text = withReplaced(draft.text, new Map(expansions.map(({ stored, typed }) => [stored, typed])));
  return withAddresses(text, draft.dialect, new Map(spellingsOf(copies, draft.path)));
}

/** `isStill` says whether a file is as it was copied. One that is not is the writer's own. */
export function withoutCopies(
  draft: DraftText,
  { copies = [], expansions = [] }: Copies,
  isStill: (copy: Copy) => boolean,
): string {
  const standing = new Set(copies.filter(isStill).map(({ address }) => address));
  const spellings = spellingsOf(copies, draft.path).filter(([address]) => standing.has(address));
  const text = withAddresses(
    draft.text,
    draft.dialect,
    new Map(spellings.map(([address, path]) => [path, address])),
  );
  return withReplaced(text, new Map(expansions.map(({ stored, typed }) => [typed, stored])));
}

/** A second address of one file gets `./` before its path, and so on. */
function spellingsOf(copies: readonly Copy[], from: string): [address: string, path: string][] {
  const seen = new Map<string, number>();
  return copies.map(({ address, path }) => {
    const earlier = seen.get(path) ?? 0;
    seen.set(path, earlier + 1);
    const relative = posix.relative(posix.dirname(`/${from}`), `/${path}`);
    return [address, "./".repeat(earlier) + relative.replace(/[\s"#%&'()<>?]/g, percentEncoded)];
  });
}

function headerAddresses(text: string): Map<string, string> {
  const { header } = parseDraft("post.md", parted(text)[0], { isVault: false, holdsOnlyDrafts: false });
  return new Map(IMAGE_KEYS.flatMap((key) => (typeof header[key] === "string" ? [[key, header[key]]] : [])));
}

/** Their offsets count in the text with LF line ends. */
function bodyAddresses(text: string, dialect: Dialect): Splice[] {
  const [{ length }, body] = parted(text);
  return addressSpansIn(Revision.of(body, dialect)).map(({ start, end }) => ({
    start: length + start,
    end: length + end,
    text: body.slice(start, end),
  }));
}

function withAddresses(original: string, dialect: Dialect, others: ReadonlyMap<string, string>): string {
  if (others.size === 0) return original;
  const text = new EditableText(original);
  text.applyAll(
    bodyAddresses(original, dialect).flatMap((place) => {
      const other = others.get(place.text);
      return other === undefined ? [] : { ...place, text: other };
    }),
  );
  for (const [key, address] of headerAddresses(original))
    if (others.has(address)) setKey(text, key, others.get(address));
  return text.raw;
}

function withReplaced(text: string, others: ReadonlyMap<string, string>): string {
  if (others.size === 0) return text;
  const pattern = new RegExp([...others.keys()].map(escapeRegExp).join("|"), "g");
  return text.replace(pattern, (found) => others.get(found) ?? found);
}
