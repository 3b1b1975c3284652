const ESCAPES: Readonly<Record<string, string>> = {
  a: "\x07",
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** A file name from the C-style quoting in which git prints it. */
export function unquoteName(printed: string): string {
  if (!printed.startsWith('"')) return printed;
  const bytes = printed
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_escape, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
  return Buffer.from(bytes, "latin1").toString();
}

/** Selects this file or folder, whatever its name would mean to git. */
export function exactPathspec(name: string): string {
  // Bytes that are not UTF-8 cannot be passed as an argument, so a wildcard stands in for them.
  return name.includes("\uFFFD") ? globPathspec(name) : `:(literal)${name}`;
}

/** Only `*` is a wildcard: brackets are ordinary in file names. A pattern without a folder matches at any depth. */
export function pathspecs(paths: readonly string[]): string[] {
  return paths.flatMap((path) => {
    if (!path.includes("*")) return exactPathspec(path);
    const pattern = globPathspec(path.includes("/") ? path : `**/${path}`);
    // Unlike a plain name, a pattern that matches a folder does not take in its files.
    return [pattern, `${pattern}/**`];
  });
}

function globPathspec(pattern: string): string {
  return `:(glob)${pattern.replace(/[[\]?\\]/g, "\\$&").replace(/\uFFFD+/g, "*")}`;
}
