import { accessSync, constants, type Dirent, existsSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { once } from "es-toolkit";
import picomatch from "picomatch";
import type { Finding } from "../../cli/program.ts";
import { codeOf, messageOf, UserError } from "../../errors.ts";
import { resolveUserPath } from "../../paths.ts";
import { decodeText } from "../../text/encoding.ts";
import { didYouMean } from "../../text/nearest.ts";
import { counted, quoted } from "../../text/words.ts";
import type { Draft } from "../draft.ts";
import { EXTENSIONS, MARKDOWN } from "../file-kinds.ts";
import { type FolderTraits, type ParsedDraft, parseDraft } from "../parse.ts";
import { Boundary, type Located, type SkipListener } from "./boundary.ts";
import { readDraftFile, versionOf } from "./file.ts";
import { NoDraftError } from "./no-draft.ts";
import { type OptIn, OptInSearch } from "./opt-in.ts";
import type { Selection } from "./selection.ts";
import { Surroundings } from "./surroundings.ts";

const SKIPS_SHOWN = 5;
/** Quartz publishes a vault, whose `.obsidian` is seldom in the repository. */
const VAULT_SIGNS = [".obsidian", "quartz.config.ts", "quartz.config.yaml", "quartz.config.default.yaml"];

interface OpenFolder extends FolderTraits {
  readonly boundary: Boundary;
  readonly optIns: OptInSearch;
}

/** A folder of drafts. This module loads the header parsers, so a server imports it on first use. */
export class DraftFolder {
  private readonly typedPath: string | undefined;
  private readonly selection: Selection;
  private opened: OpenFolder | undefined;
  /** Calls with no `await` between them share one look at the folder, and one at what surrounds its drafts. */
  private readonly open: () => OpenFolder = onceATurn(() => this.look());
  private readonly around: () => Surroundings = onceATurn(() => this.surroundings());

  /** Touches nothing: a missing or unnamed folder is a `UserError` at first use. */
  constructor(typedPath: string | undefined, selection: Selection = {}) {
    this.typedPath = typedPath;
    this.selection = selection;
  }

  /** The real, absolute path. */
  root(): string {
    return this.boundary().root;
  }

  /** Looks at the folder anew for each call, as it may be mounted, moved or made while the server runs. */
  boundary(): Boundary {
    return this.open().boundary;
  }

  traits(): FolderTraits {
    return this.opened ?? this.open();
  }

  /** The folder in which a new draft would be listed: the root, unless `--only` names others. Ends in a slash, or is empty. */
  placeForNewDrafts(): string {
    const bases = (this.selection.only ?? []).map(
      (glob) => picomatch.scan(glob.replaceAll(path.sep, "/")).base,
    );
    const places = ["", ...bases.map((base) => `${tidy(base).replace(/^\/|\/$/g, "")}/`)];
    return places.find((place) => !this.boundary().objection(`${place}new.md`, MARKDOWN)) ?? "";
  }

  /** Every draft, sorted. */
  paths(onSkip?: SkipListener): string[] {
    return Array.from(this.boundary().walk(MARKDOWN, onSkip), (draft) => draft.path).sort();
  }

  /** Accepts exactly the drafts that `paths` lists. Scans the folder only to suggest a near miss. */
  locate(typedPath: string): Located {
    const boundary = this.boundary();
    const relative = tidy(typedPath);
    const found =
      boundary.find(relative, MARKDOWN) ?? boundary.find(tidy(typedPath.replaceAll("\\", "/")), MARKDOWN);
    if (found) return found;

    const objection =
      boundary.objection(relative, MARKDOWN) ?? linkObjection(boundary.follow(relative).entries);
    const paths = this.paths();
    const inside = relative.startsWith(boundary.root) ? relative.slice(boundary.root.length + 1) : relative;
    const suggestion = didYouMean(inside, paths) || didYouMean(`${inside}.md`, paths);
    throw new NoDraftError(
      `No draft at ${quoted(typedPath)}${objection ? `: ${objection}` : ""}.${suggestion}`,
    );
  }

  /** Where a new draft would stand. Throws if the name is taken, or if a draft there would not be listed. */
  vacancy(typedPath: string): Located {
    const boundary = this.boundary();
    const relative = tidy(typedPath.replaceAll("\\", "/"));
    const followed = once(() => boundary.follow(relative));
    const objection = boundary.objection(relative, MARKDOWN) ?? linkObjection(followed().entries);
    if (objection) {
      throw new UserError(
        `${quoted(typedPath)} cannot be a draft: ${objection}. Use a path like notes/idea.md.`,
      );
    }
    const { entries, missing } = followed();
    const existing = entries.map(({ name }) => name);
    if (missing.length === 0 || entries.at(-1)?.isDirectory() === false) {
      throw new UserError(
        `${quoted(existing.join("/"))} already exists and was left as it is. Choose another path.`,
      );
    }
    if (/\p{Cc}/u.test(relative) || (process.platform === "win32" && /[<>:"|?*]|~\d/.test(missing.join()))) {
      throw new UserError(
        `${quoted(typedPath)} holds a character that a file's name cannot. Choose another path.`,
      );
    }
    const listed = [...existing, ...missing].join("/");
    return { path: listed, file: path.join(boundary.root, listed) };
  }

  read(typedPath: string): Draft {
    const located = this.locate(typedPath);
    const { draft, bytes } = this.load(located);
    return { ...this.inSurroundings(draft), version: bytes ? versionOf(bytes) : "unread" };
  }

  /** A text as the draft that it would be at this path, with what the folder says of it there. */
  parseAt(path: string, text: () => string): ParsedDraft {
    return this.inSurroundings(this.parse(path, text));
  }

  /** With its true status. */
  inSurroundings(draft: ParsedDraft): ParsedDraft {
    return { ...draft, ...this.around().readinessOf(draft.ownReadiness) };
  }

  /** A caller that has read every draft says which opts in, and saves a search. */
  surroundings(amongDrafts?: () => OptIn | undefined): Surroundings {
    const { boundary, isVault, optIns } = this.open();
    const known = this.selection.only?.length ? undefined : amongDrafts;
    return new Surroundings(boundary.root, isVault, known ?? (() => optIns.find()));
  }

  /** Reads a file that `locate` or a walk has given. `bytes` is undefined if it cannot be read. */
  load({ path: relative, file }: Located): { draft: ParsedDraft; bytes: Buffer | undefined } {
    let bytes: Buffer | undefined;
    const draft = this.parse(relative, () => {
      ({ bytes } = readDraftFile(file));
      return decodeText(bytes);
    });
    return { draft, bytes };
  }

  /** Never fails for a bad file: the draft then has no text, and its `problems` say why. */
  parse(relative: string, readText: () => string): ParsedDraft {
    try {
      return parseDraft(relative, readText(), this.traits());
    } catch (error) {
      const message =
        error instanceof UserError ? error.message : `The file cannot be parsed: ${messageOf(error)}.`;
      const empty = parseDraft(relative, "", { isVault: false, holdsOnlyDrafts: true });
      return { ...empty, problems: [{ severity: "error", kind: "unreadable", message }] };
    }
  }

  diagnose(): Finding[] {
    const skips: Finding[] = [];
    let count: number;
    try {
      count = this.paths((skipped, reason) => {
        skips.push({ level: "warning", message: `${skipped} is left out: ${reason}.` });
      }).length;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return [{ level: "problem", message: error.message }];
    }
    const message = `${this.root()} holds ${counted(count, "draft")}.`;
    const fix = `Name the folder that holds your ${EXTENSIONS} files, and check --only and --ignore.`;
    return [
      count > 0 ? { level: "ok", message } : { level: "warning", message, fix },
      ...skips.slice(0, SKIPS_SHOWN),
    ];
  }

  private look(): OpenFolder {
    const root = realFolder(this.typedPath);
    if (this.opened?.boundary.root !== root) {
      this.opened = {
        boundary: new Boundary(root, this.selection),
        // A note that opts in tells how the whole vault is kept, also from outside --only.
        optIns: new OptInSearch(new Boundary(root, { ...this.selection, only: [] })),
        isVault: isInVault(root),
        holdsOnlyDrafts: path.basename(root).toLowerCase() === "_drafts",
      };
    }
    return this.opened;
  }
}

function onceATurn<Value>(make: () => Value): () => Value {
  let made: Value | undefined;
  return () => {
    if (made === undefined)
      queueMicrotask(() => {
        made = undefined;
      });
    made ??= make();
    return made;
  };
}

/** Drops the `./` and doubled slashes that change nothing. */
function tidy(typedPath: string): string {
  return typedPath.replace(/(?<=^|\/)\.\/+|(?<=\/)\/+/g, "");
}

function linkObjection(entries: readonly Dirent[]): string | undefined {
  return entries.at(-1)?.isSymbolicLink()
    ? "it goes through a link, and only links to drafts inside the folder are followed"
    : undefined;
}

function realFolder(typedPath: string | undefined): string {
  const fix =
    "Give the absolute path of your drafts folder as the server's first argument, in the host's config.";
  if (!typedPath) throw new UserError(`No drafts folder is named. ${fix}`);
  const folder = resolveUserPath(typedPath);
  try {
    const real = realpathSync.native(folder);
    accessSync(real, constants.R_OK);
    if (statSync(real).isDirectory()) return real;
  } catch (error) {
    const cause = codeOf(error) === "ENOENT" ? "does not exist" : `cannot be opened (${codeOf(error)})`;
    throw new UserError(`The drafts folder ${folder} ${cause}. ${fix}`);
  }
  throw new UserError(`${folder} is a file, not a folder. ${fix}`);
}

function isInVault(folder: string): boolean {
  const parent = path.dirname(folder);
  const hasSign = VAULT_SIGNS.some((name) => existsSync(path.join(folder, name)));
  return hasSign || (parent !== folder && isInVault(parent));
}
