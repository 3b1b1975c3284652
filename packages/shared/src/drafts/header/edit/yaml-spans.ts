import {
  COLLECTION_STYLE,
  EVENT_ID,
  type Event,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  type ScalarEvent,
} from "js-yaml";
import type { KeyPath } from "../../draft.ts";
import type { KeySpan } from "./syntax.ts";

/** The keys of a YAML header's block mappings. A value starts right after its colon. */
export function yamlSpans(source: string): KeySpan[] {
  const events = parseEvents(source, {}).slice(1).values();
  const spans: KeySpan[] = [];
  /** The end of the last thing read. Events give no offset for closing brackets or empty values. */
  let position = 0;

  const skip = (pattern: RegExp): void => {
    position += pattern.exec(source.slice(position))?.[0].length ?? 0;
  };
  const nextItem = (): Event | undefined => {
    const event: Event | undefined = events.next().value;
    return event?.type === EVENT_ID.POP ? undefined : event;
  };
  const readPairs = (parent: KeyPath): void => {
    for (let key = nextItem(); key; key = nextItem()) {
      read(key, undefined);
      skip(/^[ \t]*:/);
      const valueStart = position;
      const path = key.type === EVENT_ID.SCALAR ? [...parent, getScalarValue(source, key)] : undefined;
      read(nextItem(), path);
      if (key.type !== EVENT_ID.SCALAR || !path) continue;
      spans.push({ path, keyStart: key.valueStart - quoteLength(key), valueStart, valueEnd: position });
    }
  };
  const read = (event: Event | undefined, path: KeyPath | undefined): void => {
    if (event?.type === EVENT_ID.SCALAR) {
      position = Math.max(position, event.anchorEnd, event.tagEnd, scalarEnd(source, event));
    } else if (event?.type === EVENT_ID.ALIAS) {
      position = event.anchorEnd;
    } else if (event?.type === EVENT_ID.MAPPING && event.style === COLLECTION_STYLE.BLOCK && path) {
      readPairs(path);
    } else if (event?.type === EVENT_ID.MAPPING || event?.type === EVENT_ID.SEQUENCE) {
      const opening = event.type === EVENT_ID.MAPPING ? "{" : "[";
      const hasBrackets = event.style === COLLECTION_STYLE.FLOW && source[event.start] === opening;
      if (hasBrackets) position = event.start + 1;
      for (let item = nextItem(); item; item = nextItem()) read(item, undefined);
      skip(hasBrackets ? /^(?:[\s,:]|#.*\n)*[\]}]/ : /^(?:\s*\n *-(?=[ \t]*\n))*/);
    }
  };
  read(nextItem(), []);
  return spans;
}

function quoteLength({ style }: ScalarEvent): number {
  return style === SCALAR_STYLE.SINGLE_QUOTED || style === SCALAR_STYLE.DOUBLE_QUOTED ? 1 : 0;
}

function scalarEnd(source: string, scalar: ScalarEvent): number {
  if (scalar.valueEnd < 0) return -1;
  // A block of text runs on over the line breaks after it.
  let end = scalar.valueEnd + quoteLength(scalar);
  while (/[ \t\n]/.test(source.charAt(end - 1))) end--;
  return end;
}
