const KEY = String.raw`([\w-]+)\s*=\s*`;
const VALUE = String.raw`"((?:[^"\\]|\\.)*)"|'([^']*)'|\x60([^\x60]*)\x60|([^\s"'\x60(),]+)`;
const ARGUMENT = new RegExp(`(?:${KEY})?(?:${VALUE})`, "gs");

interface Argument {
  readonly typed: string;
  readonly key: string | undefined;
  readonly value: string;
}

/** The arguments of a template tag or an attribute list. It remembers which were taken, so that the rest can be named. */
export class TagArguments {
  /** The values that have no key, in order. Reading them here does not take them. */
  readonly unnamed: readonly string[];
  private readonly all: readonly Argument[];
  private readonly taken: Set<Argument> = new Set();

  constructor(text: string) {
    this.all = Array.from(text.matchAll(ARGUMENT), ([typed, key, double, single, raw, bare]) => {
      return { typed, key, value: double?.replaceAll('\\"', '"') ?? single ?? raw ?? bare ?? "" };
    });
    this.unnamed = this.all.filter(({ key }) => key === undefined).map(({ value }) => value);
  }

  /** The value with this key, or at this position among the unnamed, without taking it. */
  peek(place: string | number): string | undefined {
    return this.at(place)?.value;
  }

  /** The value at the first of these places that has one. Take only what will be in the post. */
  take(...places: readonly (string | number)[]): string | undefined {
    for (const place of places) {
      const argument = this.at(place);
      if (!argument) continue;
      this.taken.add(argument);
      return argument.value;
    }
    return undefined;
  }

  /** As `take`, but a value of another form is left. */
  takeMatching(place: string | number, form: RegExp): string | undefined {
    return form.test(this.peek(place) ?? "") ? this.take(place) : undefined;
  }

  /** The unnamed values from a position on, as one text. */
  takeWords(from: number): string {
    const words = this.all.filter(({ key }) => key === undefined).slice(from);
    for (const word of words) this.taken.add(word);
    return words.map(({ value }) => value).join(" ");
  }

  /** As they were typed. */
  unused(): string[] {
    return this.all.filter((argument) => !this.taken.has(argument)).map(({ typed }) => typed);
  }

  private at(place: string | number): Argument | undefined {
    if (typeof place === "string") return this.all.findLast(({ key }) => key === place);
    return this.all.filter(({ key }) => key === undefined)[place];
  }
}
