// YAML takes `#paid` for a comment and `&sesame` for an anchor. A mark that is lost so would let a note go public.
import { EVENT_ID, type Event, getScalarValue, parseEvents, SCALAR_STYLE } from "js-yaml";
import type { KeyPath } from "../draft.ts";
import { isMarkKey } from "./marks.ts";
import { isPasswordKey } from "./secrets.ts";
import { withPlainSpaces } from "./values.ts";

/** From a key's end: the rest of its line, and the comments and dashes right below that are meant as its value. */
const AFTER_KEY = /["']?[ \t]*:(.*(?:\n(?:[ \t]*- .*|[ \t]+#.*))*)/y;
/** A value or an item that is nothing but a comment with no space, an anchor or a tag. */
const EMPTIED = /^[ \t]*(?:- +)?(?:#[^\s#]|[&!]\S*[ \t]*(?:$|[,}]))/m;

/** The marks, at any depth of YAML that parses, whose values are not read as they were typed. */
export function swallowedMarks(yaml: string): KeyPath[] {
  // Listing reads every header, and few need this second parse.
  if (!/(?:^|\s)[#&!*]/.test(yaml)) return [];
  const source = withPlainSpaces(yaml);
  const events = parseEvents(source, {}).slice(1).values();
  const found: KeyPath[] = [];
  const nextItem = (): Event | undefined => {
    const event: Event | undefined = events.next().value;
    return event?.type === EVENT_ID.POP ? undefined : event;
  };
  /** Gives true if the value is empty, or is a list with an empty item. */
  const read = (event: Event | undefined, path: KeyPath): boolean => {
    if (event?.type === EVENT_ID.MAPPING) readPairs(path);
    if (event?.type !== EVENT_ID.SEQUENCE) return event?.type === EVENT_ID.SCALAR && event.valueEnd < 0;
    let hasGap = false;
    for (let item = nextItem(); item; item = nextItem()) hasGap = read(item, [...path, "-"]) || hasGap;
    return hasGap;
  };
  const readPairs = (parent: KeyPath): void => {
    for (let key = nextItem(); key; key = nextItem()) {
      read(key, parent);
      const name = key.type === EVENT_ID.SCALAR ? getScalarValue(source, key) : "";
      const value = nextItem();
      const hasGap = read(value, [...parent, name]);
      if (key.type !== EVENT_ID.SCALAR || !isMarkKey(name)) continue;
      const isLost = hasGap && EMPTIED.test(typedAfter(source, key.valueEnd));
      if (isLost || (isPasswordKey(name) && isAltered(source, key.valueEnd, value)))
        found.push([...parent, name]);
    }
  };
  read(nextItem(), []);
  return found;
}

function typedAfter(source: string, keyEnd: number): string {
  AFTER_KEY.lastIndex = keyEnd;
  return AFTER_KEY.exec(source)?.[1] ?? "";
}

/** Any character may be a part of a password, so beside one without quotes nothing is surely a comment. */
function isAltered(source: string, keyEnd: number, value: Event | undefined): boolean {
  if (value?.type !== EVENT_ID.SCALAR) return value?.type === EVENT_ID.ALIAS;
  if (value.style !== SCALAR_STYLE.PLAIN) return false;
  if (value.anchorEnd >= 0 || value.tagEnd >= 0) return true;
  const comment = value.valueEnd < 0 ? /["']?[ \t]*:[ \t]+#/y : /[ \t]+#/y;
  comment.lastIndex = Math.max(keyEnd, value.valueEnd);
  return comment.test(source);
}
