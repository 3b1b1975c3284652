/** The tabs that show a review, as their scripts report it. */
export class Tabs {
  private readonly open: Set<string> = new Set();
  private hasReported = false;

  /** False also where that is unknown, as in a browser that runs no scripts. */
  get areAllClosed(): boolean {
    return this.hasReported && this.open.size === 0;
  }

  /** A page is on its way to a tab, which has yet to report. */
  expect(): void {
    this.hasReported = false;
  }

  /** Each page that loads has an id of its own, so one that is left cannot unsay the one that follows it. */
  report(id: string, isOpen: boolean): void {
    if (!isOpen) this.open.delete(id);
    else {
      this.open.add(id);
      this.hasReported = true;
    }
  }
}
