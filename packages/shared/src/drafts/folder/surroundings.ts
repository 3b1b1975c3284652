import path from "node:path";
import { once } from "es-toolkit";
import type { AudienceMark, Hold } from "../draft.ts";
import { audiencesBy, holdsBy, type OwnReadiness, type Readiness, readinessOf } from "../header/readiness.ts";
import { type Limits, limitsBy } from "./bundle-notes.ts";
import { type OptIn, optInAmong } from "./opt-in.ts";
import { type Bundle, type Place, placeAt } from "./sites.ts";

/** How far above the served folder a site's own files are looked for: `site/content/en/blog/2024`. */
const LEVELS_ABOVE = 4;

/** What other files say about a folder's notes. It reads each once and only when asked, so make one for each call. */
export class Surroundings {
  private readonly root: string;
  private readonly isVault: boolean;
  private readonly optIn: () => OptIn | undefined;
  private readonly places: Map<string, Place> = new Map();
  private readonly bundleLimits: Map<string, Limits> = new Map();

  constructor(root: string, isVault: boolean, findOptIn: () => OptIn | undefined) {
    this.root = root;
    this.isVault = isVault;
    this.optIn = once(findOptIn);
    const top = path.resolve(root, "../".repeat(LEVELS_ABOVE));
    this.places.set(top, placeAt(top, { content: root, bequests: [], exclusions: [] }, root));
  }

  readinessOf(note: OwnReadiness): Readiness {
    const file = this.fileOf(note);
    const place = this.placeAround(file);
    const alone = this.weigh(note, file, place);
    if (!place.bundle || !isPartOf(place.bundle, file)) return alone;
    // Readers get a part only through its bundle's page, so no mark of its own widens that.
    const limits = place.bundle.notes.filter((each) => each !== file).map((each) => this.limitsOf(each));
    const privateHold = [alone, ...limits].find(({ hold }) => hold?.isPrivate)?.hold;
    const audiences = [alone, ...limits].flatMap((each) => each.audiences);
    return { ...alone, hold: privateHold ?? alone.hold, audiences };
  }

  /** Without what the note of its bundle hands down. */
  readinessAlone(note: OwnReadiness): Readiness {
    const file = this.fileOf(note);
    return this.weigh(note, file, this.placeAround(file));
  }

  siteValuesOf(draft: string): Place["siteValues"] {
    return this.placeOf(path.dirname(path.join(this.root, draft))).siteValues;
  }

  quartoSettingsOf(draft: string): Place["quartoSettings"] {
    return this.placeOf(path.dirname(path.join(this.root, draft))).quartoSettings;
  }

  private limitsOf(file: string): Limits {
    const relative = path.relative(this.root, file).replaceAll(path.sep, "/");
    const limits =
      this.bundleLimits.get(file) ??
      limitsBy(file, relative, (marks) =>
        this.weigh({ path: relative, marks, fixedHold: undefined }, file, this.placeAround(file)),
      );
    this.bundleLimits.set(file, limits);
    return limits;
  }

  private weigh(note: OwnReadiness, file: string, place: Place): Readiness {
    const { generator, bequests, exclusions, bundle, whyAllHidden, unreadable } = place;
    // In a site's theme, `share` switches the buttons for sharing.
    const settled = new Set(generator && !this.isVault ? ["share"] : []);
    const marks = note.marks.filter(({ identity }) => !settled.has(identity));
    const holds: Hold[] = whyAllHidden ? [{ reason: whyAllHidden, isPrivate: false }] : [];
    const audiences: AudienceMark[] = [];
    for (const { identity } of marks) settled.add(identity);
    for (const bequest of bequests.filter(({ appliesTo }) => appliesTo(file))) {
      const inherited = bequest.marks.filter(({ identity }) => !settled.has(identity));
      holds.push(...holdsBy(inherited, bequest.source));
      audiences.push(...audiencesBy(inherited, bequest.source));
      for (const { identity } of inherited) settled.add(identity);
    }
    if (bundle && isPartOf(bundle, file)) {
      holds.push({
        reason: `it is a part of the bundle ${path.basename(bundle.folder)}, not a page`,
        isPrivate: false,
      });
    }
    if (this.isVault && /^_?templates\//i.test(note.path))
      holds.push({ reason: "it is a template", isPrivate: true });
    const exclusion = exclusions.find(({ covers }) => covers(file));
    if (exclusion) holds.push({ reason: exclusion.reason, isPrivate: true });
    if (unreadable) holds.push({ reason: `${unreadable} cannot be read`, isPrivate: true, isInDoubt: true });
    const own = readinessOf({ ...note, marks }, holds, audiences);
    const other =
      this.isVault && !own.hold?.isPrivate && !optInAmong(note.path, marks) ? this.optIn() : undefined;
    if (!other || other.path === note.path) return own;
    const reason = `notes in this vault opt in with ${other.key}: true, as ${other.path} does, and this one does not`;
    return { ...own, status: "draft", hold: { reason, isPrivate: true } };
  }

  /** Listing asks this of every draft, and `path.join` would take most of the time. */
  private fileOf(note: OwnReadiness): string {
    return this.root + path.sep + note.path.replaceAll("/", path.sep);
  }

  private placeAround(file: string): Place {
    return this.placeOf(file.slice(0, file.lastIndexOf(path.sep)));
  }

  private placeOf(folder: string): Place {
    const place = this.places.get(folder) ?? placeAt(folder, this.placeOf(path.dirname(folder)), this.root);
    this.places.set(folder, place);
    return place;
  }
}

function isPartOf({ folder }: Bundle, file: string): boolean {
  return !file.startsWith(`${folder}${path.sep}index.`);
}
