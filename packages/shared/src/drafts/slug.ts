import { digest } from "../text/digest.ts";

const SPELLED_SYMBOLS: Readonly<Record<string, string>> = { "+": "plus", "#": "sharp", "*": "star" };

/** Lower-case words joined by hyphens. Latin letters lose their accents; other scripts stay as they are. */
export function slugify(text: string): string {
  return hyphenate(
    text
      .normalize("NFKD")
      .replace(/(?<=[a-z])\p{M}+/giu, "")
      .normalize("NFC"),
  );
}

/** A tag's identity. Case and spacing do not count; accents and the symbols of `C++`, `C#` and `.NET` do. */
export function tagSlug(name: string): string {
  const plain = name.normalize("NFKC").trim().replaceAll("\ufe0f", "");
  const spelled = plain
    .replace(/^#+(?=[^#])/, "")
    .replace(/(?<=^|\s)\.(?=\p{L})/gu, "dot-")
    .replace(/[+#*]/g, (symbol) => `-${SPELLED_SYMBOLS[symbol]}-`)
    .replace(/\p{Extended_Pictographic}/gu, (emoji) => `-u${emoji.codePointAt(0)?.toString(16)}-`);
  return hyphenate(spelled) || `tag-${digest(plain, 8)}`;
}

/** The signs that make `@media` another tag than `media`, though both have one slug. */
export function leadingSigns(name: string): string {
  return /^[@!$&_~%^?]+/.exec(name.trim())?.[0] ?? "";
}

function hyphenate(text: string): string {
  const words = text
    .toLowerCase()
    .replace(/['’]/g, "")
    .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu);
  return words?.join("-") ?? "";
}
