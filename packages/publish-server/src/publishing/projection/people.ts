import type { KeyPath } from "@draftwire/shared/drafts/draft";
import { isTable } from "@draftwire/shared/drafts/header/values";
import { slugify } from "@draftwire/shared/drafts/slug";
import { didYouMean } from "@draftwire/shared/text/nearest";
import { uniq } from "es-toolkit";
import type { Person } from "../../blog/declaration.ts";
import { type HeaderEntry, headerEntry } from "../../blog/header-keys.ts";
import type { Account } from "./account.ts";

interface Name {
  readonly value: string;
  readonly path: KeyPath;
}

/** A header may give one name, a list, or tables with a `name`. */
export function namesIn(entry: HeaderEntry | undefined): Name[] {
  if (!entry) return [];
  const { value, path } = entry;
  if (Array.isArray(value))
    return value.flatMap((item: unknown, index) => namesIn({ value: item, path: [...path, String(index)] }));
  if (isTable(value)) {
    const inner = headerEntry(value, "name");
    return namesIn(inner && { value: inner.value, path: [...path, ...inner.path] });
  }
  const text = String(value ?? "").trim();
  return text === "" ? [] : [{ value: text, path }];
}

/** The field's value for those of the header's names that the blog knows. Undefined if it knows none. */
export function choosePeople(
  account: Account,
  entry: HeaderEntry,
  known: readonly Person[],
  allowsSeveral: boolean,
): string | undefined {
  const key = entry.path.join(".");
  const names = namesIn(entry);
  account.storedKeys.push(...names.map(({ path }) => path));
  const found = names.flatMap(({ value: name }) => {
    const person = personNamed(account, key, name, known);
    return person ? { name, person } : [];
  });
  const chosen = allowsSeveral ? found : found.slice(0, 1);
  const others = found.slice(chosen.length).map(({ name }) => name);
  if (others.length > 0) account.remarks.push({ code: "onePersonOnly", key, others });
  return chosen.length > 0 ? uniq(chosen.map(({ person }) => person.value)).join(", ") : undefined;
}

function personNamed(
  { existing, remarks }: Account,
  key: string,
  name: string,
  known: readonly Person[],
): Person | undefined {
  const [person, ...others] = meantBy(name, known);
  if (person && others.length === 0) return person;
  if (person) {
    const choices = [person, ...others].flatMap(({ handles }) => handles.slice(0, 1));
    remarks.push({ code: "severalPeople", key, name, choices });
    return undefined;
  }
  const spellings = known.flatMap(({ names, handles }) => [...names, ...handles]);
  const hint = didYouMean(
    name,
    spellings.filter((spelling) => !spelling.includes("@")),
  );
  // A near miss would put a new post under another's name. Any other stranger is a byline from elsewhere.
  const isMistyped = hint !== "" && known.length > 1 && !existing;
  remarks.push({ code: isMistyped ? "mistypedPerson" : "unknownPerson", key, name, hint });
  return undefined;
}

/** The surest reading that fits anyone. */
function meantBy(name: string, known: readonly Person[]): readonly Person[] {
  const called = (spell: (text: string) => string): Person[] =>
    known.filter(({ names, handles }) =>
      [...names, ...handles].some((each) => spell(each) !== "" && spell(each) === spell(name)),
    );
  const readings = [
    known.filter(({ handles }) => handles.includes(name)),
    called((text) => text.toLowerCase()),
    called(slugify),
  ];
  return readings.find((people) => people.length > 0) ?? [];
}
