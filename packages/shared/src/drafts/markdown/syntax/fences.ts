import { escapeUTF8 as escapeHtml } from "entities/escape";
import type { MarkdownIt, StateCore } from "markdown-it";
import { noteUnused } from "../unused.ts";

/** The first word of `rust,linenos`, `js:app.js`, `js{1,3}`, `{r}` or `{.python}`. `title="x"` names no language. */
const LANGUAGE = /^(?:\{ ?\.?)?([^\s,:{}=]+)(?=[\s,:{}]|$)/;

/** After the language: `:app.js`, `title="app.js"`, `filename=app.js` or `{{ title: 'app.js' }}`. One group has it. */
const TITLE =
  /^:([\w@~./-]*[./][\w@~./-]+)(?=[\s{]|$)|(?<![\w-])(?:title|filename) ?[=:] ?(?:"([^"]+)"|'([^']+)'|([^\s,"'{}]+))/;

/** Leaves the language as a fence's `info`. No theme is known to act on its other options. */
function splitInfo({ tokens, env }: StateCore): void {
  for (const token of tokens) {
    if (token.type !== "fence" || token.info === "") continue;
    const typedInfo = token.info.trim();
    const [lead = "", language = ""] = LANGUAGE.exec(typedInfo) ?? [];
    token.info = language;
    const rest = typedInfo.slice(lead.length);
    const [titleOption = "", ...titles] = (env.dialect?.showsCodeTitles && TITLE.exec(rest)) || [];
    token.meta = { ...token.meta, typedInfo, title: titles.find(Boolean) };
    const options = rest.replace(titleOption, "").replace(/^[\s,:]+/, "");
    noteUnused(token, lead.startsWith("{") ? options.replace(/\}$/, "") : options);
  }
}

export function fences(md: MarkdownIt): void {
  md.core.ruler.before("inline", "fence_info", splitInfo);
  const { fence } = md.renderer.rules;
  md.renderer.rules.fence = (tokens, index, ...rest) => {
    const sample = fence?.(tokens, index, ...rest) ?? "";
    const title = tokens[index]?.meta?.title;
    if (typeof title !== "string") return sample;
    return `<figure>${sample.trimEnd()}<figcaption>${escapeHtml(title)}</figcaption></figure>\n`;
  };
}
