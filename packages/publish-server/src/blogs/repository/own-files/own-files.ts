// Where the drafts are the site's own posts, they go as they are. So what a conversion would mend has to block.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import type { Draft } from "@draftwire/shared/drafts/draft";
import { MDX, MEDIA } from "@draftwire/shared/drafts/file-kinds";
import { versionOf } from "@draftwire/shared/drafts/folder/file";
import { readMediaFile } from "@draftwire/shared/drafts/links/media-file";
import { Revision } from "@draftwire/shared/drafts/markdown/revision";
import { covers } from "@draftwire/shared/drafts/markdown/spans";
import { UserError } from "@draftwire/shared/errors";
import { relativeInside, resolveUserPath } from "@draftwire/shared/paths";
import { lineAt } from "@draftwire/shared/text/lines";
import { once, uniqBy } from "es-toolkit";
import type { Inspecting, OwnFile, OwnFiles, Verbatim } from "../../../blog/own-files.ts";
import type { Remark } from "../../../remarks/remark.ts";
import { blobOf } from "../git/commit.ts";
import type { Git } from "../git/git.ts";
import { whyNotLevel } from "../git/level.ts";
import { HEADER_FENCE } from "../markdown/writer.ts";
import { buildFaults } from "../posts/build-check.ts";
import { decodePost } from "../posts/decode.ts";
import type { Snapshot } from "../posts/snapshot.ts";
import { isPostFile } from "../site/places.ts";
import { type PostText, postTextOf } from "../site/post-text.ts";
import { attachmentsOf } from "./attachments.ts";
import { commentsOf } from "./secrets.ts";

type File = Verbatim["files"][number];

export class CloneFiles implements OwnFiles {
  private readonly git: Git;
  private readonly drafts: string;
  private readonly current: () => Snapshot;

  private constructor(git: Git, drafts: string, current: () => Snapshot) {
    this.git = git;
    this.drafts = drafts;
    this.current = current;
  }

  /** Undefined unless the drafts folder has the posts' folder in it, or lies in that. */
  static of(git: Git, typed: string | undefined, current: () => Snapshot): CloneFiles | undefined {
    const drafts = typed && resolveUserPath(typed);
    if (!drafts || !existsSync(drafts)) return undefined;
    const [real, posts] = [realpathSync(drafts), path.join(git.folder, current().site.folder)];
    const overlaps = (relativeInside(real, posts) ?? relativeInside(posts, real)) !== undefined;
    return overlaps ? new CloneFiles(git, real, current) : undefined;
  }

  postIdOf(draft: Pick<Draft, "path">): string | undefined {
    return relativeInside(this.git.folder, path.join(this.drafts, draft.path));
  }

  covers({ id }: { readonly id: string }): boolean {
    return relativeInside(this.drafts, path.join(this.git.folder, id)) !== undefined;
  }

  exists(file: string): boolean {
    return statSync(path.join(this.git.folder, file), { throwIfNoEntry: false })?.isFile() === true;
  }

  /** The bytes that were checked, and no others. */
  read({ id, version }: File): Buffer {
    const bytes = this.exists(id) ? readFileSync(path.join(this.git.folder, id)) : undefined;
    if (bytes && versionOf(bytes) === version) return bytes;
    throw new UserError(`${id} changed after the plan was made. Publish again for a new plan.`);
  }

  async inspect(drafts: readonly Draft[], inspecting: Inspecting): Promise<OwnFile[]> {
    const snapshot = this.current();
    const inspected: OwnFile[] = [];
    for (const draft of drafts) inspected.push(await this.inspectOne(draft, snapshot, inspecting));
    const obstacle = once(() => whyNotLevel(this.git, snapshot.tip, []));
    const behind = once(() =>
      this.git.list(["diff-tree", "-r", "-z", "--name-only", "--relative", "HEAD", snapshot.tip.commit]),
    );
    const ignored = await this.ignoredAmong(
      inspected.flatMap(({ verbatim }) => verbatim.files.map(({ id }) => id)),
    );
    const checked: OwnFile[] = [];
    for (const own of inspected) {
      const ids = own.verbatim.files.map(({ id }) => id);
      const remarks = [
        ...own.remarks,
        ...ids.filter((id) => ignored.has(id)).map((file): Remark => ({ code: "ignoredByGit", file })),
      ];
      if (ids.length > 0) {
        const incoming = await behind();
        const outdated = ids.find((id) => incoming.includes(id));
        const cause =
          (await obstacle()) ?? (outdated && `${outdated} has changed on the remote. Run git pull.`);
        if (cause) remarks.push({ code: "cloneCannotFollow", cause });
      }
      checked.push({ ...own, remarks });
    }
    return checked;
  }

  private async inspectOne(draft: Draft, snapshot: Snapshot, inspecting: Inspecting): Promise<OwnFile> {
    const { site, tree } = snapshot;
    const id = this.postIdOf(draft) ?? draft.path;
    const post = postTextOf(id, draft.text);
    const fields = decodePost(post, site);
    const own = { id, version: draft.version };
    if (!isPostFile(tree, site.folder, id))
      return {
        fields,
        verbatim: { files: [own] },
        remarks: [{ code: "notAmongPosts", folder: site.folder }],
      };

    const present = snapshot.files.get(id);
    const isEdited = !present || present.isRemoved || present.text !== post.text;
    const body = Revision.of(post.text.slice(post.bodyStart), inspecting.dialectOf(draft));
    const files: File[] = [];
    const remarks: Remark[] = [];
    for (const { path: file, offset } of attachmentsOf(post, body, site, (each) => this.exists(each))) {
      if (!MEDIA.test(file)) {
        // Draftwire cannot tell what such a file holds.
        const cause = `${file} is no image, video, sound or PDF, so it is not pushed; commit it yourself`;
        if (!tree.has(file)) remarks.push({ code: "misbuilt", line: lineAt(post.text, offset), cause });
        continue;
      }
      const bytes = readFileSync(path.join(this.git.folder, file));
      if (tree.has(file) && tree.entry(file)?.blob === (await blobOf(this.git, file, bytes, "compare")))
        continue;
      files.push({ id: file, version: versionOf(bytes) });
      const objection = await this.objectionTo(file, draft, inspecting);
      if (objection) remarks.push({ code: "unfitFile", line: lineAt(post.text, offset), file, objection });
    }
    if (!isEdited && files.length === 0) return { fields, verbatim: { files: [] }, remarks: [] };

    const added = files.map((file) => file.id);
    for (const { offset, cause } of buildFaults(post, snapshot, added))
      remarks.push({ code: "breaksBuild", line: lineAt(post.text, offset), cause });
    if (MDX.test(id) && post.text.slice(post.bodyStart) !== present?.text.slice(present.bodyStart))
      remarks.push({ code: "uncheckedMdx" });
    if (!(await inspecting.isClean(post.text)))
      remarks.push({ code: "unfitFile", file: id, objection: `has a pasted image that ${HAS_METADATA}` });
    return {
      fields,
      verbatim: { files: [own, ...files] },
      remarks: [...newComments(post, present, body), ...remarks, ...misread(post, body, snapshot)],
    };
  }

  private async objectionTo(
    file: string,
    draft: Draft,
    { keptPrivate, publicBytes, allowsScripts }: Inspecting,
  ): Promise<string | undefined> {
    const absolute = path.join(this.git.folder, file);
    if (realpathSync(absolute) !== absolute) return "is a link to another file";
    const reason = keptPrivate(draft, absolute);
    if (reason) return `is private: ${reason}`;
    const found = await readMediaFile(absolute, allowsScripts);
    if ("objection" in found) return found.objection;
    const copy = await publicBytes(found.bytes, found.extension);
    if ("objection" in copy) return copy.objection;
    return copy.equals(found.bytes) ? undefined : HAS_METADATA;
  }

  /** People keep a file out of git to keep it private. */
  private async ignoredAmong(files: readonly string[]): Promise<Set<string>> {
    if (files.length === 0) return new Set();
    const { output } = await this.git.run(["check-ignore", "-z", "--stdin"], {
      input: `${files.join("\0")}\0`,
    });
    return new Set(output.toString().split("\0"));
  }
}

const HAS_METADATA =
  "holds metadata, which may say where it was taken; save it without, as `exiftool -all=` does";

/** One that the site has already is no secret. */
function newComments(post: PostText, present: PostText | undefined, { dialect }: Revision): Remark[] {
  const comments = commentsOf(post, dialect).filter(
    ({ typed }) => !present?.text.includes(typed) || /^(?:%%|<!--)$/.test(typed),
  );
  const lines = uniqBy(comments, ({ offset }) => lineAt(post.text, offset));
  return lines.map(({ offset }) => ({ code: "commentGoesAlong", line: lineAt(post.text, offset) }));
}

/** What the site would show otherwise than the writer's editor does. */
function misread({ text, bodyStart, values }: PostText, body: Revision, { site }: Snapshot): Remark[] {
  const { markdown, survey } = body;
  const { generator, setup } = site;
  const uses = generator.skipsTemplates?.(values) ? [] : (setup.templates?.scan(markdown).uses ?? []);
  const inCode = uses.filter(({ offset }) =>
    covers(
      survey
        .placed("fence", "code_block", "code_inline")
        .filter(({ token }) => !token.markup.startsWith("{")),
      offset,
    ),
  );
  const html = setup.markdown.html ? [] : survey.html().filter((each) => !each.text.startsWith("<!--"));
  const found: [number | undefined, string][] = [
    [inCode[0]?.offset, `${generator.name} runs the template tag in this code sample`],
    [
      survey.placed("wikilink")[0]?.start,
      `${generator.name} shows a [[link]] as typed, unless a plugin reads it`,
    ],
    [
      generator.readsSecondHeader && HEADER_FENCE.test(markdown) ? markdown.search(/\S/) : undefined,
      `${generator.name} takes this for the start of a second header, and drops that; write a rule as ***`,
    ],
    [
      angledWordIn(body),
      `${generator.name} takes this word in angle brackets for HTML, so readers will not see it`,
    ],
    [html[0]?.start, `${generator.name} drops HTML on this site`],
  ];
  return found.flatMap(([offset, cause]): Remark[] =>
    offset === undefined ? [] : [{ code: "misbuilt", line: lineAt(text, bodyStart + offset), cause }],
  );
}

/** Where the first one is that the writer's editor shows as text, as in `Vec<T>`. */
function angledWordIn({ markdown, survey }: Revision): number | undefined {
  const markup = survey.html();
  return Array.from(markdown.matchAll(/(?<![\\(])<[a-z][a-z\d]*>/gi), ({ index }) => index).find(
    (offset) => !covers(survey.verbatim(), offset) && !covers(markup, offset),
  );
}
