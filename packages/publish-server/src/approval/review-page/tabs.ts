/** `front` has the keyboard's focus, and `visible` is on the screen without it. */
export const TAB_STATES = ["front", "visible", "hidden", "closed"] as const;
export type TabState = (typeof TAB_STATES)[number];

/** The tabs that show a review, as their scripts report it. */
export class Tabs {
  /** Since when the person is known to be elsewhere. Undefined while they may be at the page. */
  unattendedSince: number | undefined;
  private readonly open: Map<string, TabState> = new Map();
  /** False in a browser that runs no scripts, of whose tabs nothing is known. */
  private hasReported = false;

  get areAllClosed(): boolean {
    return this.hasReported && this.open.size === 0;
  }

  /** A browser was asked to open the page, and has yet to load it. */
  noteOpening(): void {
    this.hasReported = false;
    this.unattendedSince = Date.now();
  }

  /** A tab has loaded the page, and has yet to report. */
  noteLoading(): void {
    this.hasReported = false;
    this.unattendedSince = undefined;
  }

  /** Each page that loads has an id of its own, so one that is left cannot unsay the one that follows it. */
  report(id: string, state: TabState): void {
    if (state === "closed") this.open.delete(id);
    else {
      this.open.set(id, state);
      this.hasReported = true;
    }
    if ([...this.open.values()].includes("front")) this.unattendedSince = undefined;
    else if (this.hasReported) this.unattendedSince ??= Date.now();
  }
}
