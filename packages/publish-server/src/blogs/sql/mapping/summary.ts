import type { Taxonomy } from "../../../blog/post.ts";
import type { Mapping, Role, TableMapping } from "../../../config/format.ts";

/** The mapping in a few lines for a person to check. */
export function summarize(mapping: Mapping): string[] {
  const { posts, body } = mapping;
  const holders = (...roles: Role[]): string[] => columnsWith(posts, roles);
  const bodies = (["markdown", "html"] as const).flatMap((form) => [
    ...holders(form).map((name) => `${name} (${form})`),
    ...columnsWith(body, [form]).map((name) => `${body?.table}.${name} (${form})`),
  ]);
  const rules = Object.entries(posts.columns);
  const states = rules.flatMap(([name, { holds, published, draft, hides }]) => {
    if (hides) return [`${name} is null while hidden`];
    return holds === "status" ? [`${name} (published: ${shown(published)}, hidden: ${shown(draft)})`] : [];
  });
  const constants = rules.flatMap(([name, { holds, value, lookup }]) =>
    (holds === "constant" || holds === "header") && value !== "" && (value !== undefined || lookup)
      ? [`${name} = ${lookup ? `looked up in ${lookup.table}` : shown(value)}`]
      : [],
  );
  const terms = (taxonomy: Taxonomy): string[] => {
    const own = mapping[taxonomy];
    return own ? [`${own.table}${own.link ? ` through ${own.link.table}` : ""}`] : holders(taxonomy);
  };
  const rows = {
    Posts: [posts.table],
    Title: holders("title"),
    Slug: holders("slug"),
    Body: bodies,
    Excerpt: holders("excerpt"),
    Cover: holders("cover"),
    State: states,
    ...(holders("audience").length > 0 && { Readers: holders("audience") }),
    Date: holders("date"),
    Tags: terms("tags"),
    Categories: terms("categories"),
    "From header": holders("header"),
    Computed: holders("copy", "words", "minutes"),
    "New posts": constants,
    Address: [mapping.url ?? 'unknown; add "url" to the file, such as "https://example.com/{slug}"'],
    Images: [
      mapping.media?.folder ??
        mapping.media?.bucket ??
        'blocked; add "media": { "folder", "url" } to the file to have local ones copied',
    ],
  };
  return Object.entries(rows).map(([label, values]) => `${label.padEnd(12)} ${values.join(", ") || "none"}`);
}

function columnsWith(table: TableMapping | undefined, roles: readonly Role[]): string[] {
  return Object.entries(table?.columns ?? {}).flatMap(([name, { holds }]) =>
    roles.includes(holds) ? [name] : [],
  );
}

function shown(value: unknown): string {
  return value === undefined ? "unknown" : JSON.stringify(value);
}
