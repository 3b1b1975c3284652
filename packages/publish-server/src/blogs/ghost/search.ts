import { escaped } from "../site/html.ts";
import { literal } from "./api.ts";

/** Stands for the site's own address in all that Ghost stores. */
const OWN_ADDRESS = "__GHOST_URL__";
const PART_OF_ADDRESS = /^\S*\w[./]\S+$|^\/\S+$/;

/** A filter for the posts that have this text. Ghost's plain text lacks addresses, so those are sought in the HTML. */
export function holdingText(text: string, home: string): string {
  const conditions = ["title", "slug", "plaintext"].map((field) => `${field}:~${literal(text)}`);
  if (PART_OF_ADDRESS.test(text)) {
    const stored = text.startsWith(`${home}/`) ? OWN_ADDRESS + text.slice(home.length) : text;
    conditions.push(`html:~${literal(escaped(stored))}`, `html:~${literal(stored)}`);
  }
  return `(${conditions.join()})`;
}
