const secrets: Set<string> = new Set();

/** From now on, errors and logs show `***` in place of this value. */
export function keepSecret(value: string | undefined): void {
  if (value) secrets.add(value).add(encodeURIComponent(value));
}

export function redact(text: string): string {
  let redacted = text.replace(/(:\/\/[^\s:/@]*:)\S*@/g, "$1***@");
  for (const secret of [...secrets].sort((a, b) => b.length - a.length)) {
    redacted = redacted.replaceAll(secret, "***");
  }
  return redacted;
}
