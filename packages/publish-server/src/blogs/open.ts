import type { Blog } from "../blog/blog.ts";
import type { Config } from "../config/config.ts";
import type { Settings } from "../settings.ts";
import type { Recall } from "./sql/open.ts";

/** Connects to the blog that the config names. Writes nothing. */
export async function openBlog(config: Config, settings: Settings, recall: Recall): Promise<Blog> {
  const { repository, given } = config;
  if (repository !== undefined) {
    const { RepositoryBlog } = await import("./repository/repository-blog.ts");
    return RepositoryBlog.open({ repository, given, drafts: settings.folder, timeoutMs: settings.timeoutMs });
  }
  if (config.site !== undefined) {
    const { findSite, openSite } = await import("./find-site.ts");
    return openSite(await findSite(config.site, settings), given, settings);
  }
  const [{ openParts }, { SqlBlog }] = await Promise.all([
    import("./sql/open.ts"),
    import("./sql/sql-blog.ts"),
  ]);
  return new SqlBlog(await openParts(config, settings, recall));
}
