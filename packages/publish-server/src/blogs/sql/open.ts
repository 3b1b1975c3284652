import path from "node:path";
import type { Config } from "../../config/config.ts";
import type { GivenMapping, Mapping } from "../../config/format.ts";
import { type Database, openDatabase } from "../../database/database.ts";
import { readServerMarks } from "../../database/server-marks.ts";
import { describeTarget, type Target } from "../../database/target.ts";
import { openMedia } from "../../media/open.ts";
import { Failure } from "../../remarks/failure.ts";
import type { Settings } from "../../settings.ts";
import { confirmedMapping, memoKey, memoOf } from "./confirmed-mapping.ts";
import { openEmbedded } from "./embedded.ts";
import { identityOf } from "./identity.ts";
import { examine } from "./infer/examine.ts";
import { describeQuestion, type MappingQuestion } from "./infer/inference.ts";
import { readSchema } from "./introspection/read-schema.ts";
import { layoutOf } from "./mapping/layout.ts";
import { resolveLookups, tablesOf } from "./mapping/lookups.ts";
import { checkReadable } from "./schema/row-security.ts";
import type { Schema } from "./schema/schema.ts";
import type { BlogParts } from "./sql-blog.ts";
import { Store } from "./store.ts";

/** Gives the value of a memo that the ledger has kept. */
export type Recall = (key: string) => Promise<string | undefined>;

export class OpenQuestionsError extends Failure {
  readonly questions: readonly MappingQuestion[];

  constructor(place: string, questions: readonly MappingQuestion[]) {
    super({ code: "openQuestions", place, questions: questions.map(describeQuestion) });
    this.questions = questions;
  }
}

/** Connects, and works out whatever the mapping leaves unsaid. Writes nothing. */
export async function openParts(
  { target, given }: Config,
  settings: Settings,
  recall: Recall,
): Promise<BlogParts> {
  // Receipts hold the mapping, and an address may hold a secret.
  const { database: _address, refresh: _refresh, $schema: _schema, ssh, ...rest } = given;
  const { posts: _posts, body: _body, tags: _tags, categories: _categories, ...siteSettings } = rest;
  const withMedia = async (parts: Omit<BlogParts, "media">): Promise<BlogParts> => ({
    ...parts,
    media: await openMedia(
      given.media ? { ssh, media: given.media } : parts.layout.mapping,
      settings.timeoutMs,
    ),
  });
  if (!target) return withMedia(await openEmbedded(settings, siteSettings));
  const database = await openDatabase<unknown>(target, { timeoutMs: settings.timeoutMs });
  return partsOf(database, target, rest, recall).then(withMedia, async (error: unknown) => {
    await database.close();
    throw error;
  });
}

async function partsOf(
  database: Database<unknown>,
  target: Target,
  given: GivenMapping,
  recall: Recall,
): Promise<Omit<BlogParts, "media">> {
  const store = new Store(database.kind, database.query);
  const marks = await readServerMarks(database.query, target);
  const schema = await readSchema(store, target);
  const key = memoKey(marks, target, given);
  const confirmed = confirmedMapping(await recall(key), given, schema);
  const { mapping, questions, assumptions } = confirmed ?? (await examine(store, schema, given));
  checkReadable(schema, mapping?.posts.table);
  if (!mapping || questions.length > 0) throw new OpenQuestionsError(describeTarget(target), questions);

  const layout = layoutOf(await resolveLookups(store, schema, mapping), schema);
  const unsafe = tablesWithoutRollback(mapping, schema);
  const warning = `${unsafe.join(", ")} cannot roll back, so a failure midway could leave part of a post. InnoDB tables can.`;
  const same = async (): Promise<Database<unknown>> => database;
  return {
    storage: { forReading: same, forWriting: same, close: () => database.close() },
    layout,
    identity: identityOf(marks, target, layout),
    // A local port can be a tunnel, which may lead elsewhere by now.
    isSameServer: async (query) =>
      !marks.mayMove || (await readServerMarks(query, target)).origin === marks.origin,
    readSchema: (from) => readSchema(from, target),
    memo: confirmed ? undefined : memoOf(key, mapping, assumptions, schema),
    destination: `${describeTarget(target)}, table ${mapping.posts.table}`,
    shortName: shortNameOf(target),
    assumptions: unsafe.length > 0 ? [...assumptions, warning] : assumptions,
    rollsBack: unsafe.length === 0,
  };
}

function tablesWithoutRollback(mapping: Mapping, schema: Schema): string[] {
  const names = new Set(tablesOf(mapping).map(([, { table }]) => table));
  return schema.filter(({ name, canRollBack }) => names.has(name) && !canRollBack).map(({ name }) => name);
}

/** The part of its address that tells one database from another. */
function shortNameOf(target: Target): string {
  if (target.kind === "sqlite")
    return path.join(path.basename(path.dirname(target.file)), path.basename(target.file));
  const { database, host, port, ssh } = target;
  return ssh ? `${database} through ssh ${ssh}` : `${host}:${port}/${database}`;
}
