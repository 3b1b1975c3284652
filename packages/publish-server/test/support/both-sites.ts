// WordPress and Ghost behind one face, for the tests that must hold on both.
import { isGhostMissing, startGhost } from "@draftwire/testing/ghost";
import { isWordPressMissing, startWordPress, WORDPRESS_VERSIONS } from "@draftwire/testing/wordpress";

/** Registers the keys of a search plugin, and prints what they hold, as such a plugin does. */
export const searchPlugin = (types: string[]) => `
  add_action('init', function () {
    foreach (${JSON.stringify(types)} as $type)
      foreach (['title', 'metadesc', 'opengraph-image', 'opengraph-image-id'] as $name)
        register_post_meta($type, "_yoast_wpseo_$name", [
          'show_in_rest' => true, 'single' => true, 'type' => 'string',
          'auth_callback' => fn($allowed, $key, $id) => current_user_can('edit_post', $id),
        ]);
  });
  add_action('wp_head', function () {
    $text = get_post_meta(get_queried_object_id(), '_yoast_wpseo_metadesc', true);
    if ($text) printf('<meta name="description" content="%s">', esc_attr($text));
  });`;

async function wordPress(version) {
  const server = await startWordPress(version);
  return {
    server,
    keys: server.keys,
    async empty() {
      await server.empty();
      server.addPlugin(searchPlugin(["post", "page"]));
    },
    make: async (type, { title, slug, text }) =>
      String(
        (await server.api("POST", `${type}s`, { title, slug, status: "publish", content: `<p>${text}</p>` }))
          .id,
      ),
    edit: (type, id, { title, description, featured }) =>
      server.api("POST", `${type}s/${id}`, {
        title,
        sticky: featured,
        meta: description === undefined ? undefined : { _yoast_wpseo_metadesc: description },
      }),
    async settingsOf(type, id) {
      const post = await server.api("GET", `${type}s/${id}?context=edit`);
      const cover =
        post.featured_media && (await server.api("GET", `media/${post.featured_media}?context=edit`));
      return {
        featured: post.sticky,
        alt: cover?.alt_text ?? "",
        caption: cover?.caption?.raw ?? "",
        title: post.meta._yoast_wpseo_title,
        description: post.meta._yoast_wpseo_metadesc,
        image: post.meta["_yoast_wpseo_opengraph-image"],
      };
    },
  };
}

async function ghost() {
  const server = await startGhost();
  const read = async (type, id) => (await server.api("GET", `${type}s/${id}/`))[`${type}s`][0];
  return {
    server,
    keys: { editor: await server.staffKey("Editor"), author: await server.staffKey("Author") },
    empty: () => server.empty(),
    async make(type, { title, slug, text }) {
      const values = { title, slug, status: "published", html: `<p>${text}</p>` };
      return (await server.api("POST", `${type}s/?source=html`, { [`${type}s`]: [values] }))[`${type}s`][0]
        .id;
    },
    async edit(type, id, { title, description, featured }) {
      const values = {
        title,
        featured,
        meta_description: description,
        updated_at: (await read(type, id)).updated_at,
      };
      await server.api("PUT", `${type}s/${id}/`, { [`${type}s`]: [values] });
    },
    async settingsOf(type, id) {
      const post = await read(type, id);
      return {
        featured: post.featured,
        alt: post.feature_image_alt ?? "",
        caption: post.feature_image_caption ?? "",
        title: post.meta_title ?? "",
        description: post.meta_description ?? "",
        image: post.og_image ?? "",
      };
    },
  };
}

export const BOTH_SITES = [
  ...WORDPRESS_VERSIONS.map((version) => ({
    name: `the ${version} WordPress`,
    isGhost: false,
    isMissing: isWordPressMissing(),
    start: () => wordPress(version),
  })),
  { name: "Ghost", isGhost: true, isMissing: isGhostMissing(), start: ghost },
];
