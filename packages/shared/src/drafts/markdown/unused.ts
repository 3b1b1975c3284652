import type { Token } from "markdown-it";

// A rule that reads some text and shows only a part of it notes the rest on its token. The plan names every such note.

/** Notes typed text that the HTML will not have. The token must be one that neither opens nor closes a block. */
export function noteUnused(token: Token, ...texts: readonly (string | undefined)[]): void {
  for (const text of texts) {
    if (text === undefined || !hasWords(text)) continue;
    const noted = token.meta?.unused;
    if (Array.isArray(noted)) noted.push(text.trim());
    else token.meta = { ...token.meta, unused: [text.trim()] };
  }
}

export function unusedOf({ meta }: Token): string[] {
  return Array.isArray(meta?.unused) ? meta.unused.map(String) : [];
}

/** Punctuation alone is not worth a notice. */
export function hasWords(text: string): boolean {
  return /[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(text);
}
