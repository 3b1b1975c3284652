import { TagArguments } from "./tag-arguments.ts";

const HUGO_SHORTCODE = String.raw`\{\{[<%](?:(?!\{\{).){1,2000}?[>%]\}\}`;
const LIQUID_TAG = String.raw`\{%(?:(?!\{%).){1,2000}?%\}`;
/** `{{ figure(src="a.png") }}`, which may run over several lines. */
const ZOLA_SHORTCODE = String.raw`\{\{-?\s{0,20}\w{1,60}\((?:(?!\{\{|\}\}).){0,2000}\)\s{0,20}-?\}\}`;
/** An editor that wraps lines may break one after its opening mark, or before its closing one. */
const VALUE = String.raw`\{\{[ -]*(?:\n *)?[\w.$"'](?:(?!\{\{)[^\n]){0,500}?(?:\n *)?\}\}`;

/** For a pattern with the `s` flag. */
export const TEMPLATE_TAG: string = [HUGO_SHORTCODE, LIQUID_TAG, ZOLA_SHORTCODE, VALUE].join("|");

export const TEMPLATE_TAGS: RegExp = new RegExp(TEMPLATE_TAG, "gs");

const PARTS = /^\{(\{[<%]?|%)-?\s*(\/?[\w.$/-]*)(.*?)\s*\/?-?[>%}]?\}?\}$/s;
const CLOSERS: Readonly<Record<string, string>> = { "{": "}}", "{<": ">}}", "{%": "%}}", "%": "%}" };

export interface TemplateTag {
  readonly name: string;
  /** Without its arguments: `{{< figure >}}`. */
  readonly outline: string;
  readonly args: TagArguments;
}

export function readTemplateTag(typed: string): TemplateTag {
  const [, opener = "{", name = "", rest = ""] = PARTS.exec(typed) ?? [];
  return { name, outline: `{${opener} ${name} ${CLOSERS[opener]}`, args: new TagArguments(rest) };
}
