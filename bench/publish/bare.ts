// The floor for publishing: read, render and insert, with no header, tags, checks or ledger.
// Arguments: <folder> <database file> <one|each>, where the last says how many commits there are.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import Sqlite from "better-sqlite3";
import MarkdownIt from "markdown-it";

const [folder = "", file, commits] = process.argv.slice(2);
const markdown = new MarkdownIt({ html: true });
const database = new Sqlite(file);
database.exec("create table posts (id integer primary key, slug text unique, markdown text, html text)");
const insert = database.prepare("insert into posts (slug, markdown, html) values (?, ?, ?)");

if (commits === "one") database.exec("begin");
for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" })) {
  if (!/\.(md|markdown|mdx|qmd)$/.test(name)) continue;
  const text = readFileSync(path.join(folder, name), "utf8");
  insert.run(name, text, markdown.render(text));
}
if (commits === "one") database.exec("commit");
