import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { closeDatabases } from "@draftwire/testing/databases";
import {
  isWordPressMissing,
  startWordPress,
  WORDPRESS_VERSIONS,
  type WordPress,
} from "@draftwire/testing/wordpress";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { PNG } from "../../support/articles.ts";
import { page, writingTo } from "../../support/real-sites.ts";
import { closeSites, draft } from "../../support/site.ts";

// The oldest WordPress runs no network at an address with a port.
describe.skipIf(isWordPressMissing() || !WORDPRESS_VERSIONS.includes("current"))(
  "a WordPress network",
  () => {
    let wordpress: WordPress;
    const FILES = { "a.md": draft("One", "- [x] Done\n\n![](a.png)", "categories: [New]"), "a.png": PNG };
    beforeAll(async () => {
      wordpress = await startWordPress("current");
      const { host } = new URL(wordpress.home);
      await wordpress.php(`require ABSPATH . 'wp-admin/includes/upgrade.php';
      foreach ($wpdb->tables('ms_global') as $name => $table) $wpdb->$name = $table;
      install_network();
      populate_network(1, '${host}', 'administrator@example.com', 'Network', '/', false);`);
      const config = path.join(wordpress.root, "wp-config.php");
      const constants = `define('MULTISITE', true); define('SUBDOMAIN_INSTALL', false);
      define('DOMAIN_CURRENT_SITE', '${host}'); define('PATH_CURRENT_SITE', '/');`;
      writeFileSync(config, readFileSync(config, "utf8").replace("<?php", `<?php ${constants}`));
      await wordpress.php(`update_network_option(1, 'using_application_passwords', true);
      grant_super_admin(username_exists('contributor'));
      remove_user_from_blog(username_exists('administrator'), 1);
      wp_insert_post(['post_title' => 'Earlier', 'post_status' => 'publish', 'post_author' => username_exists('editor')]);
      wp_insert_post(['post_title' => 'Own', 'post_author' => username_exists('contributor')]);`);
    });
    afterEach(closeSites);
    afterAll(async () => {
      await wordpress?.stop();
      await closeDatabases();
    });

    test("tells an editor beforehand what it will strip", async () => {
      const { preview } = await writingTo(wordpress, FILES, { key: wordpress.keys.editor });
      expect(await preview()).toContain("will strip: <input>");
    });

    test.each([
      ["no role", "administrator"],
      ["a contributor's role", "contributor"],
    ])("takes all from a super admin who has %s on the site", async (_role, user) => {
      const { call, publish } = await writingTo(wordpress, FILES, { key: wordpress.keys[user] });
      expect(await page((await publish()).url)).toContain('type="checkbox"');
      expect((await call("undo_publish")).text).toMatch(/^Deleted/);
    });
  },
);
