import { setKey } from "@draftwire/shared/drafts/header/edit/set-key";
import { isIsoDate } from "@draftwire/shared/drafts/header/edit/syntax";
import { EditableText } from "@draftwire/shared/text/editable-text";
import { type PostText, postTextOf, valueIn } from "../site/post-text.ts";

const EMPTY: Readonly<Record<string, string>> = {
  yaml: "---\n---\n",
  toml: "+++\n+++\n",
  json: '{\n  "title": ""\n}\n',
};

/** Sets some keys of a header, and leaves every other byte of it. */
export class HeaderWriter {
  private readonly header: EditableText;

  /** Without a file that has a header, it starts one in this format. */
  constructor(existing: PostText | undefined, format: string) {
    this.header = new EditableText(
      existing?.format ? existing.text.slice(0, existing.bodyStart) : (EMPTY[format] ?? ""),
    );
  }

  get text(): string {
    return this.header.raw.replace(/\n?$/, "\n");
  }

  /** Undefined removes the key. One that ends in `.0` is a list's first item. */
  set(key: string | undefined, value: unknown): void {
    if (key === undefined) return;
    if (key.endsWith(".0")) {
      const others = [this.valueOf(key.slice(0, -2)) ?? []].flat().slice(1);
      const list = value === undefined ? others : [value, ...others];
      this.set(key.slice(0, -2), list.length > 0 ? list : undefined);
      return;
    }
    // A text that looks like a date is written bare, unless it replaces one in quotes.
    if ([value].flat().some((each) => typeof each === "string" && isIsoDate(each)))
      setKey(this.header, key, Array.isArray(value) ? [" "] : " ");
    setKey(this.header, key, value ?? null);
  }

  /** Without quotes, unless the key has them already. */
  setDate(key: string | undefined, date: string): void {
    if (key !== undefined) setKey(this.header, key, date);
  }

  valueOf(key: string | undefined): unknown {
    return valueIn(postTextOf("", this.text), key);
  }
}
