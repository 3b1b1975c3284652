import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import type { Scratch } from "@draftwire/testing/files";
import { decodeHTML } from "entities/decode";

// It prints the address, as real browsers do, so that a test would notice if that reached the server's output.
const SCRIPT = `
import { appendFileSync } from "node:fs";
const address = process.argv.at(-1);
console.log(address);
console.error(address);
appendFileSync(new URL("addresses.txt", import.meta.url), address + "\\n");
`;

/** The words that a person would read in a page. */
export function textOf(html: string): string {
  const visible = html
    .replace(/<(head|script)>[\s\S]*?<\/\1>|<\/?(?:b|bdi|ins|del)\b[^>]*>/g, "")
    .replace(/<[^>]*>/g, " ");
  return decodeHTML(visible).replace(/\s+/g, " ").trim();
}

/** A review page, driven over HTTP as a browser would drive it. */
export class ReviewTab {
  readonly address: string;

  constructor(address: string) {
    this.address = address;
  }

  async html(): Promise<string> {
    return (await fetch(this.address)).text();
  }

  async text(): Promise<string> {
    return textOf(await this.html());
  }

  /** The tab after a reload, which leads on to the review that has taken this one's place. */
  async reloaded(): Promise<ReviewTab> {
    return new ReviewTab((await fetch(this.address)).url);
  }

  async previewAddress(): Promise<string> {
    const address = /<iframe[^>]* src="([^"]+)"/.exec(await this.html())?.[1];
    if (!address) throw new Error("The page has no preview.");
    return address;
  }

  async previewHtml(): Promise<string> {
    return (await fetch(await this.previewAddress())).text();
  }

  /** Clicks the button with this label (`Publish`, `Leave out: Title`, …) and returns the text of the next page. */
  async click(label: string): Promise<string> {
    const buttons = (await this.html()).matchAll(/<button[^>]* name="(\w+)" value="(\w+)">([^<]*)</g);
    const isMeant = (button: RegExpExecArray): boolean =>
      button[3] === label || button[0].includes(`aria-label="${label}"`);
    const [, name, value] = [...buttons].find(isMeant) ?? [];
    if (!name || !value) throw new Error(`The page has no ${label} button.`);
    const response = await fetch(this.address, {
      method: "POST",
      headers: { origin: new URL(this.address).origin },
      body: new URLSearchParams({ [name]: value }),
    });
    return textOf(await response.text());
  }
}

/** A `BROWSER` that only records the addresses that it is given. Pass `env` to the server. */
export class FakeBrowser {
  readonly env: { readonly BROWSER: string };
  private readonly record: string;
  private taken = 0;

  /** `afterwards` is more script, run once the address is recorded. */
  constructor(scratch: Scratch, afterwards = "") {
    const folder = scratch.folder({ "browser.mjs": SCRIPT + afterwards });
    this.env = { BROWSER: path.join(folder, "browser.mjs") };
    this.record = path.join(folder, "addresses.txt");
  }

  addresses(): string[] {
    return existsSync(this.record) ? readFileSync(this.record, "utf8").split("\n").slice(0, -1) : [];
  }

  /** Whether a page was opened that `nextTab` has not given yet. */
  isWaiting(): boolean {
    return this.addresses().length > this.taken;
  }

  /** Waits for the next page that the server opens. */
  async nextTab(): Promise<ReviewTab> {
    const index = this.taken++;
    for (const deadline = Date.now() + 30_000; Date.now() < deadline; await delay(20)) {
      const address = this.addresses()[index];
      if (address) return new ReviewTab(address);
    }
    throw new Error("No review page was opened.");
  }
}
