import type { MarkdownIt, StateCore } from "markdown-it";
import { noteUnused } from "../unused.ts";

/** The first word of `rust,linenos`, `js:app.js`, `js{1,3}`, `{r}` or `{.python}`. `title="x"` names no language. */
const LANGUAGE = /^(?:\{ ?\.?)?([^\s,:{}=]+)(?=[\s,:{}]|$)/;

/** Leaves the language as a fence's `info`. No theme is known to act on its other options. */
function splitInfo({ tokens }: StateCore): void {
  for (const token of tokens) {
    if (token.type !== "fence" || token.info === "") continue;
    const typedInfo = token.info.trim();
    const [lead = "", language = ""] = LANGUAGE.exec(typedInfo) ?? [];
    token.info = language;
    token.meta = { ...token.meta, typedInfo };
    const options = typedInfo.slice(lead.length).replace(/^[\s,:]+/, "");
    noteUnused(token, lead.startsWith("{") ? options.replace(/\}$/, "") : options);
  }
}

export function fences(md: MarkdownIt): void {
  md.core.ruler.before("inline", "fence_info", splitInfo);
}
