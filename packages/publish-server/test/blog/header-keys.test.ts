import { setKey } from "@draftwire/shared/drafts/header/edit/set-key";
import { Header } from "@draftwire/shared/drafts/header/header";
import { EditableText } from "@draftwire/shared/text/editable-text";
import { expect, test } from "vitest";
import { headerEntry } from "../../src/blog/header-keys.ts";

test.each([
  ["pub_date", { pubdate: 1 }],
  ["meta_description", { "Meta Description": 1 }],
  ["seo_title", { seotitle: 2, seo_title: 1 }],
  ["seo.title", { SEO: { Title: 1 } }],
  ["seo.title", { seoTitle: 1 }],
  ["seo.title", { "seo.title": 1 }],
])("a mapping's header key %s is found in %j", (key, header) => {
  expect(headerEntry({ title: 2, ...header }, key).value).toBe(1);
});

test.each(["seotitle: Old", "SEO Title: Old", "seotitle: Old\nseo_title: Old"])(
  "a column gets the value that an edit sets in %j",
  (keys) => {
    const text = new EditableText(`---\n${keys}\n---\n`);
    setKey(text, "seo_title", "New");
    expect(headerEntry(new Header(text.source).values, "seo_title").value).toBe("New");
  },
);
