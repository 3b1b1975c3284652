// A setting is kept unless the header names it. Other tools use these keys for other things, so a value that does not
// fit is named as left out, and blocks nothing.
import type { HeldField } from "../../blog/declaration.ts";
import { type FieldName, fieldNamed } from "../../blog/fields.ts";
import type { HeaderEntry } from "../../blog/header-keys.ts";
import type { Account } from "./account.ts";

const YES = /^(true|yes|on|open)$/i;
const NO = /^(false|no|off|closed)$/i;

/** `cover` is the one that the post is to have. Undefined where the blog will choose the value. */
export function chooseSetting(
  account: Account,
  name: FieldName,
  held: HeldField,
  entry: HeaderEntry | undefined,
  cover: string | undefined,
): string | undefined {
  const { existing, holds, remarks, storedKeys } = account;
  const { label: field, isOfCover } = fieldNamed(name);
  if (isOfCover && cover === undefined) return "";
  // They describe one image, and credit its maker.
  const isOutdated = isOfCover && cover !== existing?.cover;
  const unnamed = existing && !isOutdated ? existing.extra[name] : held.initial;

  const cause = account.content.notFound?.[name];
  if (entry && cause !== undefined) {
    storedKeys.push(entry.path);
    remarks.push({ code: "settingRefused", keys: [entry.path.join(".")], cause });
    return unnamed;
  }
  const typed = entry && typedText(account, name, entry);
  if (!entry || typed === undefined) return unnamed;
  storedKeys.push(entry.path);
  if (typed === unnamed?.trim()) return unnamed;
  const { maxLength: most = Number.POSITIVE_INFINITY } = held;
  if ([...typed].length <= most) return held.stored?.(typed) ?? typed;
  remarks.push({ code: "settingTooLong", blog: holds.name, field, most });
  return unnamed;
}

function typedText({ content }: Account, name: FieldName, { value }: HeaderEntry): string | undefined {
  const { setting } = fieldNamed(name);
  if (setting === "image" || setting === "page") return content.lookedUp?.[name];
  if (typeof value === "object") return undefined;
  const text = String(value).trim();
  if (setting === "text") return typeof value === "boolean" ? undefined : text;
  if (YES.test(text)) return "true";
  return NO.test(text) ? "false" : undefined;
}
