// The fields that a blog declares besides a post's own members. A key that the header lacks leaves its field alone.
import { isTable } from "@draftwire/shared/drafts/header/values";
import type { Declaration, HeldField, Person } from "../../blog/declaration.ts";
import { type FieldName, fieldNamed, isMember } from "../../blog/fields.ts";
import { firstEntry, type HeaderEntry } from "../../blog/header-keys.ts";
import { type Account, checkLength, type Request } from "./account.ts";
import { choosePeople, namesIn } from "./people.ts";
import { chooseSetting } from "./settings.ts";

type Texts = Parameters<NonNullable<HeldField["copies"]>>[0] & { readonly cover: string | undefined };

interface Extra {
  readonly name: FieldName;
  readonly held: HeldField;
  readonly keys: readonly string[];
  /** Whom the drafts may mean, where the field names people. */
  readonly people: readonly Person[];
}

export async function prepareExtras(
  holds: Declaration,
  requests: readonly Request[],
): Promise<(account: Account, texts: Texts) => Record<FieldName, string>> {
  const declared = Object.entries(holds.fields).filter(([name]) => !isMember(name));
  const extras = await Promise.all(
    declared.map(async ([name, held = {}]): Promise<Extra> => {
      const keys = [held.key ?? [], fieldNamed(name).keys ?? []].flat();
      const named = held.people ? requests.flatMap((request) => namesIn(entryIn(request, keys))) : [];
      const people = named.length > 0 ? await held.people?.find(named.map(({ value }) => value)) : undefined;
      return { name, held, keys, people: people ?? [] };
    }),
  );
  return (account, texts) => {
    const values: Record<FieldName, string> = {};
    for (const extra of extras) {
      const { name, held, keys } = extra;
      const value = fieldNamed(name).setting
        ? chooseSetting(account, name, held, entryIn(account, keys), texts.cover)
        : chooseValue(account, extra, texts);
      if (value !== undefined) values[name] = value;
    }
    return values;
  };
}

function entryIn({ content }: Request, keys: readonly string[]): HeaderEntry | undefined {
  return firstEntry(content.header, keys);
}

function chooseValue(account: Account, extra: Extra, texts: Texts): string {
  const { existing, remarks } = account;
  const { name, held, keys } = extra;
  const entry = entryIn(account, keys);
  const typed = entry && typedValue(account, extra, entry);
  const present = existing ? existing.extra[name] : held.initial;
  const isCopy = held.copies && (!existing || present === held.copies(existing));
  const value = typed ?? (isCopy ? copyOf(held, texts) : undefined) ?? present ?? "";
  if (value !== present) checkLength(account, fieldNamed(name).label, value, held.maxLength);
  if (value === "" && !existing && held.isExpected)
    remarks.push({ code: "lacksField", field: keys[0] ?? name });
  return value;
}

function copyOf(held: HeldField, texts: Texts): string | undefined {
  const text = held.copies?.(texts);
  return text === undefined || !held.takes ? text : held.takes.read(text);
}

/** Undefined where the header's value gives the field none. */
function typedValue(account: Account, { held, people }: Extra, entry: HeaderEntry): string | undefined {
  if (held.people) return choosePeople(account, entry, people, held.people.allowsSeveral);
  const text = held.takes ? held.takes.read(entry.value) : plainText(entry.value);
  if (text === undefined) {
    if (held.takes && !held.takes.isAmbiguousKey)
      account.remarks.push({ code: "unfitValue", key: entry.path.join("."), place: held.takes.place });
    return undefined;
  }
  account.storedKeys.push(entry.path);
  return held.stored?.(text) ?? text;
}

function plainText(value: unknown): string | undefined {
  if (Array.isArray(value) || isTable(value)) return undefined;
  return value instanceof Date ? value.toISOString() : String(value).trim();
}
