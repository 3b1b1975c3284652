import type { MediaStore } from "../../blog/media-store.ts";
import { placeOfMedia } from "./posts/media-names.ts";
import type { Snapshot } from "./posts/snapshot.ts";

/** Holds files back for the commit of their posts. One that no post of that commit names is never pushed. */
export class CommitMedia implements MediaStore {
  readonly place: string;
  /** By name. */
  readonly waiting: Map<string, Uint8Array> = new Map();
  private readonly current: () => Snapshot;

  constructor(current: () => Snapshot, folder: string) {
    this.current = current;
    this.place = folder;
  }

  urlOf(name: string): string {
    return placeOfMedia(this.current().site, name)?.url ?? name;
  }

  async find(name: string): Promise<string | undefined> {
    const { site, tree } = this.current();
    const place = placeOfMedia(site, name);
    return place && tree.has(place.path) ? place.url : undefined;
  }

  async put(name: string, bytes: Uint8Array): Promise<string> {
    this.waiting.set(name, bytes);
    return this.urlOf(name);
  }

  /** A file that was pushed goes in the commit that takes its post away. */
  async remove(name: string): Promise<void> {
    this.waiting.delete(name);
  }
}
