import { sql } from "kysely";
import type { GivenMapping } from "../../config/format.ts";
import { Failure } from "../../remarks/failure.ts";
import type { Remark } from "../../remarks/remark.ts";
import { columnNamed, type Schema, type Table, tableNamed } from "./schema/schema.ts";
import { type Store, tableSql } from "./store.ts";

const WORDPRESS_COLUMNS = ["post_name", "post_content", "post_status", "post_date_gmt"];
const GHOST_COLUMNS = ["mobiledoc", "comment_id", "codeinjection_head"];

export class SiteDatabaseError extends Failure {
  /** The address of the WordPress whose database it is. */
  readonly home: string | undefined;

  constructor(remark: Remark<"siteDatabase">) {
    super(remark);
    this.home = remark.home;
  }
}

/** Rows written behind the back of WordPress or Ghost miss their hooks, caches and queues. */
export async function refuseSiteDatabase(store: Store, schema: Schema, given: GivenMapping): Promise<void> {
  const tables = schema.filter(({ name }) => name.endsWith("posts") && name === (given.posts?.table ?? name));
  const having = (columns: readonly string[]): Table[] =>
    tables.filter((table) => columns.every((name) => columnNamed(table, name)));
  const [wordpress, ...network] = having(WORDPRESS_COLUMNS);
  if (!wordpress && having(GHOST_COLUMNS).length === 0) return;

  const options = network.length === 0 && tableNamed(schema, wordpress?.name.replace(/posts$/, "options"));
  const [row] = options
    ? await store.all(sql`select option_value from ${tableSql(options)} where option_name = 'home'`)
    : [];
  const home = row && String(row.option_value);
  const site = wordpress ? "WordPress" : "Ghost";
  throw new SiteDatabaseError({ code: "siteDatabase", site, home, keepsHistory: Boolean(wordpress) });
}
