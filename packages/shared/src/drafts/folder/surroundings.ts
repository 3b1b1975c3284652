import path from "node:path";
import { once } from "es-toolkit";
import type { AudienceMark, Hold } from "../draft.ts";
import { audiencesBy, holdsBy, type OwnReadiness, type Readiness, readinessOf } from "../header/readiness.ts";
import { type OptIn, optInAmong } from "./opt-in.ts";
import { type Place, placeAt } from "./sites.ts";

/** How far above the served folder a site's own files are looked for: `site/content/en/blog/2024`. */
const LEVELS_ABOVE = 4;

/** What other files say about a folder's notes. It reads each once and only when asked, so make one for each call. */
export class Surroundings {
  private readonly root: string;
  private readonly isVault: boolean;
  private readonly optIn: () => OptIn | undefined;
  private readonly places: Map<string, Place> = new Map();

  constructor(root: string, isVault: boolean, findOptIn: () => OptIn | undefined) {
    this.root = root;
    this.isVault = isVault;
    this.optIn = once(findOptIn);
    const top = path.resolve(root, "../".repeat(LEVELS_ABOVE));
    this.places.set(top, placeAt(top, { content: root, bequests: [], exclusions: [] }, root));
  }

  readinessOf(note: OwnReadiness): Readiness {
    // Listing asks this of every draft, and `path.join` would take most of the time.
    const file = this.root + path.sep + note.path.replaceAll("/", path.sep);
    const { generator, bequests, exclusions, bundle, whyAllHidden } = this.placeOf(
      file.slice(0, file.lastIndexOf(path.sep)),
    );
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
    if (bundle && !file.startsWith(path.join(bundle, "index."))) {
      holds.push({
        reason: `it is a part of the bundle ${path.basename(bundle)}, not a page`,
        isPrivate: false,
      });
    }
    if (this.isVault && /^_?templates\//i.test(note.path))
      holds.push({ reason: "it is a template", isPrivate: true });
    const exclusion = exclusions.find(({ covers }) => covers(file));
    if (exclusion) holds.push({ reason: exclusion.reason, isPrivate: true });
    const own = readinessOf({ ...note, marks }, holds, audiences);
    const other =
      this.isVault && !own.hold?.isPrivate && !optInAmong(note.path, marks) ? this.optIn() : undefined;
    if (!other) return own;
    const reason = `notes in this vault opt in with ${other.key}: true, as ${other.path} does, and this one does not`;
    return { ...own, status: "draft", hold: { reason, isPrivate: true } };
  }

  siteValuesOf(draft: string): Place["siteValues"] {
    return this.placeOf(path.dirname(path.join(this.root, draft))).siteValues;
  }

  private placeOf(folder: string): Place {
    const place = this.places.get(folder) ?? placeAt(folder, this.placeOf(path.dirname(folder)), this.root);
    this.places.set(folder, place);
    return place;
  }
}
