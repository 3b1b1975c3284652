// The plugins that change what a write does, as far as the API shows them.
import type { PostWrite } from "../../blog/declaration.ts";
import { headerEntry } from "../../blog/header-keys.ts";
import type { Remark } from "../../remarks/remark.ts";
import type { WordPressPost } from "./posts.ts";

/** Those that can mail or share each new post, by their API's namespace. */
const MAILERS = { jetpack: "Jetpack", mailpoet: "MailPoet", newsletter: "Newsletter" };
/** Those that file each post under a language, likewise. */
const TRANSLATORS = { pll: "Polylang", wpml: "WPML" };
/** Those that show a layout of their own in place of the body, each with the post's setting that turns it on. */
const PAGE_BUILDERS = [
  { name: "Elementor", key: "_elementor_edit_mode", isOn: /^builder$/ },
  { name: "Beaver Builder", key: "_fl_builder_enabled", isOn: /^(1|true)$/ },
  { name: "Bricks", key: "_bricks_editor_mode", isOn: /^bricks$/ },
];

/** What the plugins with these namespaces would do to a write. */
export function pluginNotices(
  namespaces: readonly string[],
  { fields, existing, header }: PostWrite,
): Remark[] {
  const running = (plugins: Record<string, string>): string[] =>
    Object.entries(plugins)
      .filter(([space]) => namespaces.some((each) => each.startsWith(`${space}/`)))
      .map(([, name]) => name);
  const notices: Remark[] = [];
  const mailers = running(MAILERS);
  const goesLive =
    fields.type !== "page" && fields.status === "published" && existing?.status !== "published";
  if (goesLive && mailers.length > 0) notices.push({ code: "pluginsMayMail", plugins: mailers });
  const [translator] = running(TRANSLATORS);
  const namesLanguage = ["lang", "language", "locale"].some((key) => headerEntry(header, key));
  if (translator && namesLanguage && !existing) notices.push({ code: "languageNotSet", plugin: translator });
  return notices;
}

/** Why readers would not see a new body of this post. */
export function whyBodyIsUnseen(post: WordPressPost | undefined): Remark | undefined {
  const builder = PAGE_BUILDERS.find(({ key, isOn }) => isOn.test(String(post?.meta[key])));
  return builder && { code: "madeByPageBuilder", builder: builder.name };
}
