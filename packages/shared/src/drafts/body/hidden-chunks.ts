import { valueAt } from "../header/values.ts";
import type { Revision } from "../markdown/revision.ts";
import type { ParsedDraft } from "../parse.ts";
import { excerpt, type Report } from "./findings.ts";

type Header = ParsedDraft["header"];

/** `{r}` or `{python label}` is run. `{.python}`, `{=html}` and `{{r}}` are only shown. */
const CHUNK = /^\{[a-z]\w*[\s,}]/i;
/** Each language writes a chunk's options behind its own comment mark. */
const OPTION_LINE = /^\s*(?:#|\/\/|--|%%?|\/\*) ?\|/;
/** knitr's way to set the options of all later chunks. */
const SETS_DEFAULTS = "opts_chunk$set";
const SWITCHES: readonly string[] = ["include", "echo"];
/** Any other value may hide the code, as `echo=-1` or `echo: !expr shown` does. */
const SHOWS = /^["']?(?:true|t|yes|fenced)["']?$/i;
/** A caption may quote an option. */
const QUOTED = /"[^"]*"|'[^']*'/g;

/** The fence's own line, and the lines of options with which its code starts. */
function optionsOf(info: string, code: string): string {
  const lines = code.trimStart().split("\n");
  const firstOfCode = lines.findIndex((line) => !OPTION_LINE.test(line));
  const options = firstOfCode < 0 ? lines : lines.slice(0, firstOfCode);
  const defaults = code.includes(SETS_DEFAULTS) ? code.slice(code.indexOf(SETS_DEFAULTS)) : "";
  return [info.replace(QUOTED, '""'), ...options, defaults].join("\n");
}

/** The chunk's own values, or else the one that the header gives to all chunks. */
function valuesOf(name: string, options: string, header: Header): string[] {
  const option = new RegExp(String.raw`(?<![\w.-])${name} *[:=]\s*([^\s,})]+)`, "g");
  const own = Array.from(options.matchAll(option), ([, value = ""]) => value);
  if (own.length > 0) return own;
  const common =
    valueAt(header, ["execute", name]) ??
    valueAt(header, ["knitr", "opts_chunk", name]) ??
    valueAt(header, ["format", "html", name]);
  return common === undefined ? [] : [String(common)];
}

/** A chunk whose code Quarto or R Markdown would keep off the page blocks the post, since a blog would show it. */
export function reportHiddenChunks({ survey }: Revision, header: Header, report: Report): void {
  for (const { token } of survey.sited("fence")) {
    const info = String(token.meta?.typedInfo ?? "");
    if (!CHUNK.test(info) || !token.map) continue;
    const options = optionsOf(info, token.content);
    const { start } = survey.locator().lines(token.map);
    for (const name of SWITCHES) {
      const hiding = valuesOf(name, options, header).find((value) => !SHOWS.test(value));
      if (hiding) report("restrictedBlock", excerpt(`a code chunk with ${name}: ${hiding}`), start);
    }
  }
}
