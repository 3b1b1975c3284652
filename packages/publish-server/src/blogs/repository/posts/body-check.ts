// What in a post's markdown is not known to build, apart from its template tags.
import { posix } from "node:path";
import { isExternal } from "@draftwire/shared/drafts/links/resolver";
import { attributeOf } from "@draftwire/shared/drafts/markdown/html/markup";
import { linksIn } from "@draftwire/shared/drafts/markdown/links";
import { Revision } from "@draftwire/shared/drafts/markdown/revision";
import { covers } from "@draftwire/shared/drafts/markdown/spans";
import { decodedIfValid } from "@draftwire/shared/text/urls";
import { quoted } from "@draftwire/shared/text/words";
import type { PostText } from "../site/post-text.ts";
import { BARE_ADDRESS, isSoundAddress, isSoundBareAddress } from "../templates/go-url.ts";
import { type Fault, unproven } from "../templates/language.ts";
import { oncePerSnapshot } from "./once-per-snapshot.ts";
import type { Snapshot } from "./snapshot.ts";

/** Says whether the site will have the file at this path. */
export type HasFile = (path: string) => boolean;

const FENCE_LINE = /^[ \t>]*(?:`{3,}|~{3,})(.+)/gm;

const provenOptions: (snapshot: Snapshot) => ReadonlySet<string> = oncePerSnapshot((snapshot) => {
  const lines = snapshot.built().flatMap(({ text }) => [...text.matchAll(FENCE_LINE)]);
  return new Set(lines.map(([, info = ""]) => shapeOf(optionsIn(info))));
});

/** Their offsets are in the body. */
export function bodyFaults(post: PostText, snapshot: Snapshot, has: HasFile): Fault[] {
  const { generator, setup } = snapshot.site;
  const body = Revision.of(post.text.slice(post.bodyStart));
  if (generator.needsText && body.markdown.trim() === "")
    return [{ offset: 0, cause: "the post has no text" }];
  return [
    ...(generator.importsImages || setup.imageSource ? missingImages(post, body, snapshot, has) : []),
    ...(setup.markdown.parsesAddresses ? unsoundAddresses(body) : []),
    ...(setup.needsUniqueIds ? repeatedIds(body) : []),
    ...unknownFenceOptions(body, snapshot),
  ];
}

function missingImages({ path }: PostText, body: Revision, { site }: Snapshot, has: HasFile): Fault[] {
  return linksIn(body, (url, isImage) => isImage && !isExternal(url)).flatMap(({ url, start }) => {
    const root = url.startsWith("/") ? site.setup.imageSource?.folder : posix.dirname(path);
    if (root === undefined || has(posix.join(root, decodedIfValid(url)).replace(/^\//, ""))) return [];
    return { offset: start, cause: `it has no image ${quoted(url)}` };
  });
}

function unsoundAddresses(body: Revision): Fault[] {
  const { markdown, survey } = body;
  const links = linksIn(body, () => true);
  const linked = links
    .map(({ start, address }) => ({
      offset: start,
      typed: markdown.slice(address.start, address.end).replace(/^<|>$/g, ""),
    }))
    .filter(({ typed }) => !typed.includes("{{") && !isSoundAddress(typed));
  const isProse = (offset: number): boolean =>
    !covers(survey.verbatim(), offset) &&
    !covers(survey.html(), offset) &&
    !links.some(({ start, end }) => start <= offset && offset < end);
  const bare = Array.from(markdown.matchAll(BARE_ADDRESS), ({ 0: typed, index }) => ({
    offset: index,
    typed,
  })).filter(({ typed, offset }) => !isSoundBareAddress(typed) && isProse(offset));
  return [...linked, ...bare].map(({ offset, typed }) => ({
    offset,
    cause: `Hugo may refuse the address ${quoted(typed)}; mend it, or put it in backticks`,
  }));
}

function repeatedIds({ survey }: Revision): Fault[] {
  const seen = new Set<string>();
  const faults: Fault[] = [];
  for (const { markup, locate } of survey.html()) {
    for (const tag of markup) {
      const id = tag.kind === "open" ? attributeOf(tag, "id")?.value : undefined;
      if (!id) continue;
      if (seen.has(id))
        faults.push({ offset: locate(tag.start), cause: `two elements have the id ${quoted(id)}` });
      seen.add(id);
    }
  }
  return faults;
}

function unknownFenceOptions({ survey }: Revision, snapshot: Snapshot): Fault[] {
  return survey.placed("fence").flatMap(({ token, start }) => {
    const options = optionsIn(String(token.meta?.typedInfo ?? ""));
    const isKnown =
      options === "" ||
      snapshot.site.generator.fenceOptions.test(options) ||
      provenOptions(snapshot).has(shapeOf(options));
    return isKnown ? [] : { offset: start, cause: unproven(`the code block's option ${options}`) };
  });
}

/** What follows the language. */
function optionsIn(info: string): string {
  return info.trim().replace(/^[^\s{]*\s*/, "");
}

function shapeOf(options: string): string {
  return options.replace(/\d+/g, "1").replace(/"[^"]*[a-z][^"]*"/gi, '"a"');
}
