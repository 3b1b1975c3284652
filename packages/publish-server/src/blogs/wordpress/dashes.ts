// WordPress shows two hyphens as a dash, so a reader who copies an option such as --force gets one that fails.

import { uniq } from "es-toolkit";
import type { PostFields } from "../../blog/post.ts";
import type { Remark } from "../../remarks/remark.ts";
import { isElement, type Node, parse } from "../site/html.ts";

const OPTION = /(?<![\p{L}\p{N}-])--[a-z][\w-]*/gu;
/** What `wptexturize` leaves alone. */
const AS_TYPED = /^(pre|code|kbd|style|script|tt)$/;

/** A notice, if the post names an option outside code. */
export function dashNotices({ title, excerpt = "", html = "" }: PostFields): Remark[] {
  const texts = [title, excerpt, ...(html.match(OPTION) ? proseOf(parse(html)) : [])];
  const [first, ...others] = uniq(texts.flatMap((text) => text.match(OPTION) ?? []));
  if (first === undefined) return [];
  return [{ code: "hyphensAsDash", option: first, others: others.length }];
}

function proseOf(nodes: readonly Node[]): string[] {
  return nodes.flatMap((node) => {
    if (isElement(node)) return AS_TYPED.test(node.tagName) ? [] : proseOf(node.childNodes);
    return "value" in node ? [node.value] : [];
  });
}
