// Pages and categories may stand under others. A path names one from the top: `Travel/Notes`.

export function stepsOf(path: string): string[] {
  return path
    .split("/")
    .map((step) => step.trim())
    .filter(Boolean);
}

/** `parent` is empty or absent at the top. */
export function pathUnder(parent: string | undefined, name: string): string {
  return parent ? `${parent}/${name}` : name;
}

/** Whether `path` is `top`, or stands anywhere under it. */
export function isWithin(path: string, top: string): boolean {
  return `${path}/`.startsWith(`${top}/`);
}

/** A typed path may leave out its first steps, unless it starts with a slash. Steps with one meaning are the same. */
export function mayMean(typed: string, path: string, meaningOf: (step: string) => string): boolean {
  const asked = stepsOf(typed).map(meaningOf);
  const steps = stepsOf(path).map(meaningOf);
  const compared = typed.trim().startsWith("/") ? steps : steps.slice(-asked.length);
  return compared.join("/") === asked.join("/");
}

/** Of the paths that a typed one may mean: the post's own, or else the one typed in full. Several are left where it is unclear. */
export function likeliest<Item>(
  typed: string,
  candidates: readonly Item[],
  pathOf: (item: Item) => string,
  isOwn: (item: Item) => boolean,
): readonly Item[] {
  const isWhole = (item: Item): boolean => stepsOf(pathOf(item)).length === stepsOf(typed).length;
  const own = candidates.filter(isOwn);
  const remaining = own.length > 0 ? own : candidates;
  const whole = remaining.filter(isWhole);
  return whole.length > 0 ? whole : remaining;
}
