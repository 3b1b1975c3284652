import { existsSync } from "node:fs";
import { messageOf, UserError } from "@draftwire/shared/errors";
import { resolveUserPath } from "@draftwire/shared/paths";
import { omit } from "es-toolkit";
import type { PostContent } from "../blog/content.ts";
import { openBlog } from "../blogs/open.ts";
import { declarationOf } from "../blogs/sql/declare.ts";
import { embeddedFile } from "../blogs/sql/embedded.ts";
import { type Examination, examine } from "../blogs/sql/infer/examine.ts";
import { describeQuestion } from "../blogs/sql/infer/inference.ts";
import { readSchema } from "../blogs/sql/introspection/read-schema.ts";
import { layoutOf } from "../blogs/sql/mapping/layout.ts";
import { resolveLookups, tablesOf } from "../blogs/sql/mapping/lookups.ts";
import { summarize } from "../blogs/sql/mapping/summary.ts";
import { Session } from "../blogs/sql/read/session.ts";
import { Store } from "../blogs/sql/store.ts";
import { sampleRow } from "../blogs/sql/write/sample-row.ts";
import { configOf } from "../config/config.ts";
import { checkMapping, readMappingFile } from "../config/file.ts";
import { findConfig, placeForConfig } from "../config/find.ts";
import type { GivenMapping } from "../config/format.ts";
import { formatMapping, toGiven, withValue } from "../config/writing.ts";
import { Connections } from "../connections.ts";
import { openDatabase } from "../database/database.ts";
import { describeTarget, type Target } from "../database/target.ts";
import { project } from "../publishing/projection/project.ts";
import type { Settings } from "../settings.ts";
import { beside, fileHead, printHostConfig, saveConfig } from "./init-output.ts";
import { Interview } from "./interview.ts";
import { inTerminalWords } from "./terminal.ts";

const SAMPLE: PostContent = {
  slug: "a-new-post",
  title: "A new post",
  markdown: "Some **bold** words.\n",
  html: "<p>Some <strong>bold</strong> words.</p>\n",
  excerpt: "In short",
  cover: undefined,
  status: "published",
  date: undefined,
  tags: ["One", "Two"],
  categories: [],
  audiences: [],
  header: {},
  usedKeys: [],
};

interface Investigation {
  readonly given: GivenMapping;
  readonly found: Examination;
}

export function runInit(typed: Settings, { yes }: { readonly yes: boolean }): Promise<number> {
  return init(typed, yes).catch((error: unknown) => {
    throw inTerminalWords(error);
  });
}

async function init(typed: Settings, yes: boolean): Promise<number> {
  // With a flag for it, this may be a second blog, which must not take over a file that lies further up.
  const config =
    ((typed.db ?? typed.repository) === undefined ? findConfig(typed) : undefined) ?? placeForConfig(typed);
  const existing = existsSync(config) ? readMappingFile(config) : undefined;
  const settings = { ...typed, config };
  const { site, target, repository, given } = configOf(settings, config, existing ?? {});
  if (repository !== undefined) {
    const { initRepository } = await import("./init-repository.ts");
    return initRepository(settings, { repository, given, existing }, !yes && Boolean(process.stdin.isTTY));
  }
  if (site !== undefined)
    return (await import("./init-site.ts")).initSite(typed, site, !yes && Boolean(process.stdin.isTTY));
  if (!target) {
    console.log(
      `Without --site, --repository or --db, posts go to the embedded blog at ${embeddedFile(settings.dataDirectory)}, which needs no mapping.`,
    );
    printHostConfig(settings, existing ? ["--config", config] : [], {});
    return 0;
  }
  if (!yes && !process.stdin.isTTY) {
    throw new UserError(
      "init asks its questions on a terminal, and there is none. Pass --yes to take what can be inferred.",
    );
  }

  const interview = yes ? undefined : new Interview();
  try {
    const outcome = await investigate(settings, target, existing ?? {}, interview);
    const text = `${formatMapping(fileFor(outcome, target, config))}\n`;
    // Under --yes nobody is asked, and a person's file is never replaced unasked.
    const mayWrite =
      !existing ||
      (await interview?.agrees(`Replace ${config}? Its settings are kept, but not its comments.`));
    if (mayWrite) saveConfig(config, text);
    console.log(
      mayWrite ? `\nWrote ${config}.` : `\n${config} is left as it is; what it does not say is inferred.`,
    );
    const { questions, optionalQuestions } = outcome.found;
    for (const question of optionalQuestions)
      console.log(`Still open, but not needed to publish: ${describeQuestion(question)}`);
    if (questions.length > 0) {
      console.log(
        "\nNothing can be published until these keys are set. Edit the file, or run init on a terminal without --yes.",
      );
      for (const question of questions) console.log(`- ${describeQuestion(question)}`);
    }
    if (questions.length === 0) await confirmMapping(settings);
    const address = mayWrite || settings.db === undefined ? [] : ["--db", addressOf(target)];
    printHostConfig(
      settings,
      ["--config", config, ...address],
      target.kind !== "sqlite" && target.password ? { DRAFTWIRE_DB_PASSWORD: "the database's password" } : {},
    );
    return questions.length > 0 ? 1 : 0;
  } finally {
    interview?.close();
  }
}

/** From now on the mapping is as the rows show it today, whatever was confirmed before. */
async function confirmMapping(settings: Settings): Promise<void> {
  const connections = new Connections(settings, (config) =>
    openBlog(config, settings, async () => undefined),
  );
  try {
    await (await connections.publisher()).remember();
  } finally {
    await connections.close();
  }
}

/** Infers anew after each answer, since one often settles or raises others. */
async function investigate(
  { timeoutMs }: Settings,
  target: Target,
  start: GivenMapping,
  interview: Interview | undefined,
): Promise<Investigation> {
  const database = await openDatabase<unknown>(target, { timeoutMs });
  try {
    const store = new Store(database.kind, database.query);
    const schema = await readSchema(store, target);
    let given = start;
    let found = await examine(store, schema, given);
    report(target, found);
    const skipped = new Set<string>();
    while (interview) {
      const question = [...found.questions, ...found.optionalQuestions].find(
        ({ key }) => !skipped.has(key.join(".")),
      );
      if (!question) break;
      const answer = await interview.answer(question);
      if (answer === undefined) {
        skipped.add(question.key.join("."));
        continue;
      }
      const [key, value] = question.role
        ? [[...question.key, String(answer.value)], question.role]
        : [answer.option ? question.key.with(-1, answer.option) : question.key, answer.value];
      try {
        const next = checkMapping(withValue(given, key, value), "The answer");
        [given, found] = [next, await examine(store, schema, next)];
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        console.log(error.message);
      }
    }
    if (given !== start) report(target, found);
    if (found.mapping && found.questions.length === 0) {
      const layout = layoutOf(await resolveLookups(store, schema, found.mapping), schema);
      console.log(`\n${(await sampleLines(new Session(store, layout))).join("\n")}`);
    }
    return { given: interview ? await withSiteSettings(interview, given, found) : given, found };
  } finally {
    await database.close();
  }
}

async function sampleLines(session: Session): Promise<string[]> {
  const holds = declarationOf(session.layout, async () => session, []);
  const [projection] = await project(holds, [{ content: SAMPLE, existing: undefined }]);
  return projection ? sampleRow(session, projection.fields) : [];
}

/** What no database shows. Both may stay unanswered. */
async function withSiteSettings(
  interview: Interview,
  given: GivenMapping,
  { mapping }: Examination,
): Promise<GivenMapping> {
  const url = mapping?.url === undefined ? await askForUrl(interview) : undefined;
  const folder = given.media
    ? undefined
    : await interview.optional("A folder that the site serves, for the posts' images");
  const mediaUrl = folder && (await interview.optional("The address of that folder, such as /images/"));
  return {
    ...given,
    ...(url && { url }),
    ...(folder &&
      mediaUrl && { media: { folder: given.ssh ? folder : resolveUserPath(folder), url: mediaUrl } }),
  };
}

async function askForUrl(interview: Interview): Promise<string | undefined> {
  const url = await interview.optional("A post's address, such as https://example.com/blog/{slug}");
  try {
    return checkMapping({ url }, "The answer").url;
  } catch (error) {
    console.log(messageOf(error));
    return askForUrl(interview);
  }
}

function report(target: Target, { mapping, assumptions }: Examination): void {
  console.log(`\n${describeTarget(target)}`);
  for (const line of mapping ? summarize(mapping) : []) console.log(`  ${line}`);
  for (const assumption of assumptions) console.log(assumption);
}

function fileFor({ given, found }: Investigation, target: Target, config: string): unknown {
  const inferred = found.mapping ? toGiven(found.mapping) : {};
  const database = target.kind === "sqlite" ? beside(config, target.file) : target.publicUrl;
  const head = { ...fileHead(config), database };
  // A column that is in question and has no role gets a place for its answer, and so stays in question.
  const tables = new Map(found.mapping ? tablesOf(found.mapping) : []);
  const open = found.questions.filter(
    ({ key }) =>
      key.at(-3) === "columns" && !tables.get(key.slice(0, -3).join("."))?.columns[key.at(-2) ?? ""],
  );
  const whole: unknown = Object.assign({ ...head }, omit(given, ["site"]), inferred, head);
  return open.reduce((file, { key }) => withValue(file, key, undefined), whole);
}

function addressOf(target: Target): string {
  return target.kind === "sqlite" ? target.file : target.publicUrl;
}
