import { Scratch } from "@draftwire/testing/files";
import { afterAll, describe, expect, it } from "vitest";
import { renderIn } from "../support/articles.ts";

const scratch = new Scratch();
afterAll(() => scratch.remove());

const render = (body, path = "_posts/2024-01-31-a.md") =>
  renderIn(
    scratch.folder({
      "_config.yml":
        "repository: https://example.com/r\nauthor: { name: Ada, email: ada@example.com }\nalgolia: { api_key: hush }",
      [path]: `---\ntitle: A\n---\n${body}`,
    }),
    path,
  );

describe("a Jekyll post", () => {
  it("quotes what is public in the site's config, and lists any other key", async () => {
    const { html, notices } = await render(
      "[#1]({{ site.repository }}/issues/1) by {{ site.author.name }}, {{ site.algolia.api_key }}\n",
    );
    expect(html).toBe(
      '<p><a href="https://example.com/r/issues/1">#1</a> by Ada, {{ site.algolia.api_key }}</p>\n',
    );
    expect(notices).toEqual(["Readers will see this syntax as typed: {{ site.algolia.api_key }} (line 4)."]);
  });

  it("does not fill in the author's mail address, and lists the tag", async () => {
    const { html, markdown, notices } = await render("[Write](mailto:{{ site.author.email }})\n");
    expect(html + markdown).not.toContain("ada@");
    expect(notices).toEqual(["Readers will see this syntax as typed: {{ site.author.email }} (line 4)."]);
  });

  it("fills in a value whose tag an editor has wrapped", async () => {
    const { html } = await render("[#1]({{ site.repository\n}}/issues/1)\n");
    expect(html).toBe('<p><a href="https://example.com/r/issues/1">#1</a></p>\n');
  });

  it("has markdown right below its HTML, but not inside it", async () => {
    const body = "<div>\n<br>\n*in*\n</div>\n**Figure 2.** One\n\n<br>\n[Two](https://example.com)\n";
    const { html, markdown } = await render(body);
    expect(html).toContain("*in*\n</div>\n<p><strong>Figure 2.</strong> One</p>");
    expect(html).toContain('<p><a href="https://example.com">Two</a></p>');
    expect(markdown).toBe(body.replace("\n**", "\n\n**").replace("\n[", "\n\n["));
    expect((await render(body, "a.md")).markdown).toBe(body);
  });
});
