import { valueAt } from "../header/values.ts";
import type { Dialect } from "../markdown/dialect.ts";
import type { Revision } from "../markdown/revision.ts";
import type { ParsedDraft } from "../parse.ts";
import { excerpt, type Report } from "./findings.ts";

type Header = ParsedDraft["header"];

/** A value of `echo` or `include`. */
interface Setting {
  readonly value: string;
  /** Where it stands, if not in the draft. */
  readonly file?: string | undefined;
}

/** `{r}` or `{python label}` is run. `{.python}`, `{=html}` and `{{r}}` are only shown. */
const CHUNK = /^\{[a-z]\w*[\s,}]/i;
/** Each language writes a chunk's options behind its own comment mark. */
const OPTION_LINE = /^\s*(?:#|\/\/|--|%%?|\/\*) ?\|/;
/** knitr's way to set the options of all later chunks. */
const SETS_DEFAULTS = "opts_chunk$set";
const SWITCHES: readonly string[] = ["include", "echo"];
/** Where an option for all chunks may stand, at the top or under `format.html`. */
const OPTION_TABLES: readonly (readonly string[])[] = [[], ["execute"], ["knitr", "opts_chunk"]];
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

function ownSettings(name: string, options: string): Setting[] {
  const option = new RegExp(String.raw`(?<![\w.-])${name} *[:=]\s*([^\s,})]+)`, "g");
  return Array.from(options.matchAll(option), ([, value = ""]) => ({ value }));
}

/** What a header, or a file of the project, gives to all chunks. */
function commonSettings(name: string, values: Header | undefined, file?: string): Setting[] {
  if (!values) return [{ value: "unknown", file: `${file}, which cannot be read` }];
  return [values, valueAt(values, ["format", "html"])]
    .flatMap((table) => OPTION_TABLES.map((path) => valueAt(table, [...path, name])))
    .filter((value) => value !== undefined)
    .map((value) => ({ value: String(value), file }));
}

/** The nearest place that sets the option decides. Within one place, any value that hides does. */
function hidingSetting(name: string, options: string, header: Header, dialect: Dialect): Setting | undefined {
  const byFolder = (dialect.quartoSettings?.() ?? []).map((files) =>
    files.flatMap((file) => commonSettings(name, file.values, file.name)),
  );
  const places = [ownSettings(name, options), commonSettings(name, header), ...byFolder];
  return places.find((settings) => settings.length > 0)?.find(({ value }) => !SHOWS.test(value));
}

/** A chunk whose code Quarto or R Markdown would keep off the page blocks the post, since a blog would show it. */
export function reportHiddenChunks({ survey, dialect }: Revision, header: Header, report: Report): void {
  for (const { token } of survey.sited("fence")) {
    const info = String(token.meta?.typedInfo ?? "");
    if (!CHUNK.test(info) || !token.map) continue;
    const options = optionsOf(info, token.content);
    const { start } = survey.locator().lines(token.map);
    for (const name of SWITCHES) {
      const hiding = hidingSetting(name, options, header, dialect);
      if (!hiding) continue;
      const chunk = excerpt(`a code chunk with ${name}: ${hiding.value}`);
      report("restrictedBlock", hiding.file ? `${chunk} from ${hiding.file}` : chunk, start);
    }
  }
}
