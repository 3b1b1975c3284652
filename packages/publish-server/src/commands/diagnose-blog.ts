import type { Finding } from "@draftwire/shared/cli/program";
import { UserError } from "@draftwire/shared/errors";
import { counted } from "@draftwire/shared/text/words";
import type { MediaStore } from "../blog/media-store.ts";
import { repositoryFindings } from "../blogs/repository/diagnose.ts";
import { RepositoryBlog } from "../blogs/repository/repository-blog.ts";
import { SiteBlog } from "../blogs/site/site-blog.ts";
import { describeQuestion } from "../blogs/sql/infer/inference.ts";
import { fieldOf, findTable, type Layout } from "../blogs/sql/mapping/layout.ts";
import { tablesOf } from "../blogs/sql/mapping/lookups.ts";
import { OpenQuestionsError, openParts } from "../blogs/sql/open.ts";
import { ignoredBy, mayRun } from "../blogs/sql/schema/row-security.ts";
import { isRequired } from "../blogs/sql/schema/schema.ts";
import type { BlogParts } from "../blogs/sql/sql-blog.ts";
import { whyNotHidable } from "../blogs/sql/write/state.ts";
import { readConfig } from "../config/config.ts";
import type { Refresh } from "../config/refresh.ts";
import type { Connections } from "../connections.ts";
import { remarkOf } from "../remarks/failure.ts";
import { wordsOf } from "../remarks/remark.ts";
import type { Settings } from "../settings.ts";

const BUCKET_KEYS: Finding = {
  level: "warning",
  message: "A host does not pass on this shell's AWS_ variables.",
  fix: 'Add them under "env" in the config below.',
};

/** Checks the connection, and the key's rights or the mapping against the live schema. Writes nothing. */
export async function diagnoseBlog(settings: Settings, connections: Connections): Promise<Finding[]> {
  let parts: BlogParts | undefined;
  try {
    const config = await readConfig(settings);
    if ((config.site ?? config.repository) === undefined)
      parts = await openParts(config, settings, (key) => connections.known.recall(key));
    const { blog, destination, configFile, refresh } = await connections.publisher();
    const { total } = await blog.listPosts({ limit: 1 });
    const source = configFile === undefined ? "" : ` Settings come from ${configFile}.`;
    return [
      { level: "ok", message: `Posts go to ${destination}, which has ${counted(total, "post")}.${source}` },
      ...(blog instanceof SiteBlog ? siteFindings(blog) : []),
      ...(blog instanceof RepositoryBlog ? await repositoryFindings(blog) : []),
      ...(parts ? await databaseFindings(parts) : []),
      ...refreshFindings(refresh),
    ];
  } catch (error) {
    if (error instanceof OpenQuestionsError) {
      const fix = "Run `draftwire-publish init`, or set that key in the mapping.";
      return error.questions.map((question) => ({
        level: "problem",
        message: describeQuestion(question),
        fix,
      }));
    }
    if (error instanceof UserError)
      return [{ level: "problem", message: wordsOf(remarkOf(error), "terminal") }];
    throw error;
  } finally {
    await parts?.storage.close();
  }
}

function siteFindings({ site: { facts }, media }: SiteBlog): Finding[] {
  return [
    { level: "ok", message: `The site accepts the key. Images go to ${media.place}.` },
    ...facts.limits.map((message): Finding => ({ level: "warning", message })),
  ];
}

async function databaseFindings({ assumptions, layout, media }: BlogParts): Promise<Finding[]> {
  return [
    ...assumptions.map((message): Finding => ({ level: "warning", message })),
    ...tableFindings(layout),
    ...postFindings(layout),
    await mediaFinding(media),
    ...(layout.mapping.media?.bucket ? [BUCKET_KEYS] : []),
  ];
}

function tableFindings({ mapping, schema }: Layout): Finding[] {
  return tablesOf(mapping).flatMap(([key, { table: name, columns }]) => {
    const table = findTable(schema, name, key);
    const secured = (["INSERT", "UPDATE", "DELETE"] as const)
      .filter((command) => !mayRun(table, command))
      .map((command): Finding => ({ level: "problem", message: ignoredBy(table, command).message }));
    const unfilled = table.columns
      .filter((column) => isRequired(column) && (columns[column.name]?.holds ?? "ignore") === "ignore")
      .map(
        (column): Finding => ({
          level: "problem",
          message: `${name}.${column.name} needs a value, and the mapping gives none.`,
          fix: `Correct ${key}.columns.${column.name} in the mapping.`,
        }),
      );
    return [...secured, ...unfilled];
  });
}

function postFindings(layout: Layout): Finding[] {
  const { table } = layout.posts;
  const slug = fieldOf(layout.posts, "slug")?.column.name;
  const isIndexed = slug === undefined || table.indexes.some(({ columns }) => columns.includes(slug));
  const obstacle = whyNotHidable(layout);
  const warnings = [
    obstacle && wordsOf({ code: "showsEveryPost", ...obstacle }, "terminal"),
    !isIndexed && `${table.name}.${slug} has no index, so publishing gets slower as the blog grows.`,
    layout.mapping.url === undefined &&
      'The mapping has no "url" pattern, so results and links between posts have no addresses.',
  ];
  return warnings.flatMap((message) => (message ? [{ level: "warning", message }] : []));
}

async function mediaFinding(store: MediaStore | undefined): Promise<Finding> {
  if (!store) {
    return {
      level: "warning",
      message: "There is no media folder, so a post with local images cannot be published.",
      fix: 'Add "media" to the mapping, with a "folder" or a "bucket", and its "url".',
    };
  }
  try {
    await store.check?.();
    const served = store.urlOf ? ` and served at ${store.urlOf("")}` : "";
    return { level: "ok", message: `Images are copied to ${store.place}${served}.` };
  } catch (error) {
    if (error instanceof UserError) return { level: "problem", message: error.message };
    throw error;
  }
}

function refreshFindings(refresh: Refresh | undefined): Finding[] {
  const message = `Changes are told to ${refresh?.place}. It was not tried, since any request may start a build.`;
  return refresh ? [{ level: "ok", message }] : [];
}
