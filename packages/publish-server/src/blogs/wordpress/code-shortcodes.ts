// Highlighting plugins keep a code sample between two shortcodes, where its lines and spaces count.
import type { Span } from "@draftwire/shared/drafts/markdown/spans";
import { CODE_SHORTCODE } from "@draftwire/shared/drafts/markdown/syntax/templates";
import { withLineFeeds } from "@draftwire/shared/text/lines";

const OPENING = new RegExp(CODE_SHORTCODE, "gm");
const DELIMITERS = /^<!-- wp:(?:shortcode|html) -->\s*|\s*<!-- \/wp:(?:shortcode|html) -->$/g;

/** Those that start a line and end one. */
export function codeShortcodesIn(html: string): Span[] {
  const samples: Span[] = [];
  const unclosed = new Set<string>();
  for (const { 1: name = "", index: start } of html.matchAll(OPENING)) {
    if (start < (samples.at(-1)?.end ?? 0) || unclosed.has(name)) continue;
    const closing = html.indexOf(`[/${name}]`, start);
    const end = closing + `[/${name}]`.length;
    if (closing < 0) unclosed.add(name);
    else if (/^[ \t\r]*(?:\n|$)/.test(html.slice(end, end + 100))) samples.push({ start, end });
  }
  return samples;
}

/** The sample that a block consists of, if it does. */
export function typedCode(block: string): string | undefined {
  const text = block.replace(DELIMITERS, "");
  const [sample] = codeShortcodesIn(text);
  return sample?.start === 0 && sample.end === text.length ? withLineFeeds(text) : undefined;
}

/** The HTML with each sample as the code block that readers get. */
export function withCodeBlocks(html: string): string {
  let shown = "";
  let done = 0;
  for (const { start, end } of codeShortcodesIn(html)) {
    shown += `${html.slice(done, start)}<pre>${html.slice(start, end).replaceAll("<", "&lt;")}</pre>`;
    done = end;
  }
  return shown + html.slice(done);
}
