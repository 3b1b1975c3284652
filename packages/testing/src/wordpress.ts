// A real WordPress from Debian's package, on a throwaway database and 127.0.0.1.
import { execFile, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { findProgram, freePort, stopProcess } from "./database-servers.ts";
import { createDatabase, isMissing, skipsWithout, type TestDatabase } from "./databases.ts";
import { callJson, type SiteServer, untilUp } from "./sites.ts";

/** `oldest` is the package that Debian 12 installs, and `current` the one that .ci/install-wordpress unpacks. */
export type WordPressVersion = "oldest" | "current";

const UNPACKED: string = path.join(tmpdir(), "draftwire-tools", "wordpress", "root");
/** The variable names the same folder of any other unpacked package, which every test then runs on. */
const PACKAGES: Readonly<Record<WordPressVersion, string>> = {
  oldest: process.env.DRAFTWIRE_WORDPRESS ?? "/usr/share/wordpress",
  current: process.env.DRAFTWIRE_WORDPRESS ?? path.join(UNPACKED, "usr", "share", "wordpress"),
};
const LACKS_CURRENT: boolean = skipsWithout(
  "a current WordPress (.ci/install-wordpress)",
  existsSync(PACKAGES.current),
);
/** For `describe.skipIf(isWordPressMissing()).each(WORDPRESS_VERSIONS)`, with `startWordPress(version)` inside. */
export const WORDPRESS_VERSIONS: readonly WordPressVersion[] = LACKS_CURRENT
  ? ["oldest"]
  : ["oldest", "current"];
/** Whatever this machine's php.ini says. */
const PHP_SETTINGS = [
  "error_reporting=1",
  // A plugin's warning then comes before the headers.
  "output_buffering=0",
  "upload_max_filesize=2M",
  "post_max_size=8M",
  // A file that a test changes counts at once.
  "opcache.revalidate_freq=0",
];
const run = promisify(execFile);

/** Each is also a user's name. */
export type WordPressRole = "administrator" | "editor" | "author" | "contributor";
/** Of every user, for the dashboard. */
export const WORDPRESS_PASSWORD = "only-for-this-test";

export interface WordPress extends SiteServer {
  readonly keys: Readonly<Record<WordPressRole, string>>;
  readonly database: TestDatabase;
  /** The folder that it is installed in. */
  readonly root: string;
  /** Runs PHP with WordPress loaded, and gives what it prints. */
  php(code: string): Promise<string>;
  /** Runs this PHP as a plugin until `empty` is called. */
  addPlugin(code: string): void;
}

export function isWordPressMissing(): boolean {
  const isInstalled = existsSync(PACKAGES.oldest) && Boolean(findProgram("php"));
  return isMissing("mysql") || skipsWithout("WordPress with PHP", isInstalled);
}

export async function startWordPress(version: WordPressVersion = "oldest"): Promise<WordPress> {
  const database = await createDatabase("mysql");
  const { host, pathname } = new URL(database.url);
  const parent = mkdtempSync(path.join(tmpdir(), "draftwire-wordpress-"));
  const root = path.join(parent, "site");
  // Some of the package's links lead to optional packages, which cp reports and goes past.
  await run("cp", ["-RL", PACKAGES[version], root]).catch(() => undefined);
  const address = `127.0.0.1:${await freePort()}`;
  const home = `http://${address}`;
  const constants = {
    DB_NAME: pathname.slice(1),
    DB_USER: "root",
    DB_PASSWORD: "",
    DB_HOST: host,
    DB_CHARSET: "utf8mb4",
    WP_HTTP_BLOCK_EXTERNAL: true,
    DISABLE_WP_CRON: true,
    AUTOMATIC_UPDATER_DISABLED: true,
    WP_DEFAULT_THEME: readdirSync(path.join(root, "wp-content", "themes")).find((name) =>
      /^twenty/.test(name),
    ),
    WP_SITEURL: home,
    // Elsewhere, application passwords need HTTPS.
    WP_ENVIRONMENT_TYPE: "local",
  };
  writeFileSync(
    path.join(root, "wp-config.php"),
    `<?php
${Object.entries(constants)
  .map(([name, value]) => `define('${name}', ${JSON.stringify(value)});`)
  .join("\n")}
$table_prefix = 'wp_';
$wp_filter['pre_http_request'][10][] = ['function' => fn() => new WP_Error('offline'), 'accepted_args' => 0];
function wp_mail() { return true; }
require_once ABSPATH . 'wp-settings.php';`,
  );
  const php = async (code: string, before: string = ""): Promise<string> => {
    const script = `$_SERVER['HTTP_HOST'] = '${address}'; ${before} require '${root}/wp-load.php'; ${code}`;
    return (await run("php", ["-d", "error_reporting=1", "-r", script])).stdout;
  };
  const installing = `require ABSPATH . 'wp-admin/includes/upgrade.php';
    wp_install('Test Blog', 'administrator', 'administrator@example.com', false, '', '${WORDPRESS_PASSWORD}');
    foreach (['administrator', 'editor', 'author', 'contributor'] as $role) {
      $id = username_exists($role) ?: wp_insert_user(['user_login' => $role, 'user_pass' => '${WORDPRESS_PASSWORD}', 'role' => $role]);
      $keys[$role] = "$role:" . WP_Application_Passwords::create_new_application_password($id, ['name' => 'Tests'])[0];
    }
    echo json_encode($keys);`;
  const keys: WordPress["keys"] = JSON.parse(await php(installing, "define('WP_INSTALLING', true);"));
  const uploads = path.join(root, "wp-content", "uploads");
  mkdirSync(uploads, { recursive: true });
  const plugins = path.join(root, "wp-content", "mu-plugins");

  const settings = PHP_SETTINGS.flatMap((setting) => ["-d", setting]);
  const server = spawn("php", [...settings, "-S", address, "-t", root], { stdio: "ignore" });
  await untilUp(`${home}/?rest_route=/`, server);
  const authorization = `Basic ${btoa(keys.administrator)}`;
  const api: WordPress["api"] = (method, route, body) =>
    callJson(`${home}/?rest_route=/wp/v2/${route.replace("?", "&")}`, method, { authorization }, body);
  return {
    ...{ home, key: keys.administrator, keys, api, database, root, php },
    addPlugin: (code) => {
      mkdirSync(plugins, { recursive: true });
      writeFileSync(path.join(plugins, `${randomUUID()}.php`), `<?php ${code}`);
    },
    uploads: async () =>
      (await database.sql("select guid from wp_posts where post_type = 'attachment'")).map(({ guid }) =>
        String(guid),
      ),
    empty: async () => {
      rmSync(plugins, { recursive: true, force: true });
      await database.script(`delete from wp_posts;
        delete from wp_postmeta;
        delete from wp_comments;
        delete from wp_term_relationships;
        delete from wp_term_taxonomy where term_id > 1;
        delete from wp_terms where term_id > 1;`);
      for (const name of readdirSync(uploads)) rmSync(path.join(uploads, name), { recursive: true });
    },
    stop: async () => {
      await stopProcess(server);
      rmSync(parent, { recursive: true, force: true });
    },
  };
}
