/** `1 draft`, `2 drafts`. */
export function counted(count: number, singular: string, plural: string = `${singular}s`): string {
  return `${count} ${count === 1 ? singular : plural}`;
}

/** Text for one line of a result: no line breaks or control characters, and an ellipsis past `maxLength`. */
export function oneLine(text: string, maxLength: number = 200): string {
  const flat = text
    .slice(0, maxLength * 8)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  if (flat.length <= maxLength) return flat;
  return `${flat.slice(0, maxLength - 1).replace(/\p{Cs}$/u, "")}…`;
}

/** Someone's value, quoted for a message and short enough to read. */
export function quoted(text: string): string {
  return `"${oneLine(text, 120)}"`;
}
