import { posix } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { MARKDOWN } from "@draftwire/shared/drafts/file-kinds";
import type { TypedPath } from "@draftwire/shared/drafts/links/typed-paths";
import { percentEncoded } from "@draftwire/shared/text/urls";

/** Something before and after a move. */
export type Moved = readonly [before: string, after: string];

/** Of `/`, `@/`, `{filename}` and their like, what comes before the path. */
const LEAD = /^(?:\{\w+\})?(?:(?:[@~]|@site)?\/|@)?/;
const PAGE_ENDING = /\/$|(?:\/index)?\.html$/;
/** The ways in which a link may shorten a path. */
const SHORTENINGS = [/$/, MARKDOWN, /(?:\/_?index)?\.\w+$/i];
const UNSAFE = { url: /[\s"#%&'()<>?\\|]/g, enclosed: /["#%&'<>?\\|]/g, plain: /$^/g };

export function decoded(name: string): string {
  return name.replace(/(?:%[\da-f]{2})+/gi, percentDecode).replaceAll("\\", "/");
}

const comparable = (name: string): string => name.normalize("NFC").toLowerCase();

/**
 * The names by which a link could go on meaning its target, those nearest to how it was typed first. `renames`
 * are the parts of the target's address on its site that change.
 */
export function spellings(
  typed: TypedPath,
  draft: Moved,
  target: Moved,
  renames: readonly Moved[],
): string[] {
  const name = decoded(typed.name);
  const [lead = "", ending = ""] = [
    LEAD.exec(name)?.[0],
    MARKDOWN.test(target[0]) ? PAGE_ENDING.exec(name)?.[0] : "",
  ];
  const core = name.slice(lead.length, name.length - ending.length);
  const isRooted = /[/@]$/.test(lead);
  const isByName = typed.kind === "wikilink" && !isRooted && !core.startsWith(".");
  const relative = (base: string, to: string): string => {
    // Rooted deep, so that a path that leaves the folder keeps its steps.
    const root = "/_".repeat(target[0].split("../").length);
    const way = posix.relative(posix.join(root, base), posix.join(root, to)) || ".";
    const isDotted =
      core.startsWith("./") || (core.startsWith("../") && typed.kind === "link" && typed.quoting === "plain");
    return isDotted && !/^\.\.?(?:\/|$)/.test(way) ? `./${way}` : way;
  };

  const alike = SHORTENINGS.flatMap((shortening) => {
    const [old, fresh] = [target[0].replace(shortening, ""), target[1].replace(shortening, "")];
    const bases = isRooted ? [] : [posix.dirname, (path: string): string => path.replace(MARKDOWN, "")];
    const fromDraft = bases
      .filter((baseOf) => comparable(posix.join(baseOf(draft[0]), core)) === comparable(old))
      .map((baseOf) => relative(baseOf(draft[1]), fresh));
    const fromRoot = comparable(`/${core}`).endsWith(comparable(`/${old}`))
      ? [core.slice(0, -old.length) + fresh]
      : [];
    const byName = comparable(`/${old}`).endsWith(comparable(`/${core}`))
      ? endingsOf(fresh, core.split("/").length)
      : [];
    if (!isByName) return [...fromDraft, ...fromRoot, ...byName];
    return core.includes("/") ? [...fromRoot, ...fromDraft, ...byName] : [...byName, ...fromDraft];
  }).map((each) => lead + each + ending);

  // An address on the site goes by the slug and the date, which a move need not change.
  const isAddress =
    MARKDOWN.test(target[0]) && !MARKDOWN.test(core) && typed.kind === "link" && (isRooted || ending !== "");
  const renamed = renames.reduce(
    (address, [old, fresh]) => address.replace(`/${old}/`, () => `/${fresh}/`),
    `/${core}/`,
  );
  const addresses = isAddress ? [name, ...alike, lead + renamed.slice(1, -1) + ending] : alike;
  return [...addresses, name, relative(posix.dirname(draft[1]), target[1])];
}

/** The path's last `count` names, then ever more of them. */
function endingsOf(path: string, count: number): string[] {
  const names = path.split("/");
  return names.map((_name, more) => names.slice(-count - more).join("/"));
}

/** `name` as it is typed in the place of `old`. The names of folders and files that stay keep their spelling. */
export function escaped(name: string, { quoting, name: oldName }: TypedPath, old: string): string {
  const typedNames = old.split("/");
  const kept = new Map(oldName.split("/").map((each, index) => [decoded(each), typedNames[index]]));
  const unsafe = oldName.includes("%20") ? UNSAFE.url : UNSAFE[quoting];
  const isAscii = /%[c-f][\da-f]/i.test(oldName);
  return name
    .split("/")
    .map(
      (each) =>
        kept.get(each) ??
        each.replace(unsafe, percentEncoded).replace(/[^\0-\x7f]+/g, isAscii ? percentEncoded : String),
    )
    .join("/");
}
