declare module "markdown-it-mark" {
  export default function mark(markdownIt: import("markdown-it").MarkdownIt): void;
}

declare module "markdown-it-deflist" {
  export default function deflist(markdownIt: import("markdown-it").MarkdownIt): void;
}

declare module "markdown-it-emoji/lib/data/full.mjs" {
  const emojiByName: Readonly<Record<string, string>>;
  export default emojiByName;
}
