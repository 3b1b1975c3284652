import { type ParseArgsConfig, parseArgs } from "node:util";
import { UserError } from "../errors.ts";
import { resolveUserPath } from "../paths.ts";
import { redact } from "../secrets.ts";
import { didYouMean } from "../text/nearest.ts";

export interface Flag {
  /** The placeholder of its value, such as `<dir>`; a switch has none. */
  readonly value?: string;
  readonly help: string;
  readonly short?: string;
  /** How the value goes into a host's config, where neither the working directory nor secrets belong. */
  forHost?(value: string): string;
}

/** The parsed arguments of one of the commands. */
export class CommandLine {
  /** Without the subcommand. */
  readonly positionals: readonly string[];
  readonly subcommand: string | undefined;
  private readonly flags: Readonly<Record<string, Flag>>;
  private readonly values: Map<string, string[]> = new Map();

  constructor(
    argv: readonly string[],
    flags: Readonly<Record<string, Flag>>,
    subcommands: readonly string[],
  ) {
    const options: NonNullable<ParseArgsConfig["options"]> = {};
    for (const [name, { value, short }] of Object.entries(flags)) {
      options[name] = { type: value ? "string" : "boolean", ...(short && { short }) };
    }
    const { tokens, positionals } = parseArgs({ args: [...argv], options, strict: false, tokens: true });
    for (const token of tokens) {
      if (token.kind !== "option") continue;
      checkOption(token, flags);
      this.values.set(token.name, [...this.all(token.name), token.value ?? ""]);
    }
    this.flags = flags;
    this.subcommand = subcommands.find((name) => name === positionals[0]);
    this.positionals = positionals.slice(this.subcommand ? 1 : 0);
  }

  has(name: string): boolean {
    return this.values.has(name);
  }

  /** The last value given. */
  get(name: string): string | undefined {
    return this.all(name).at(-1);
  }

  all(name: string): readonly string[] {
    return this.values.get(name) ?? [];
  }

  choice<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
    const value = this.get(name);
    const choice = choices.find((candidate) => candidate === value);
    if (value === choice) return choice;
    throw new UserError(`--${name} takes one of ${choices.join(", ")}; got "${value}".`);
  }

  integer(name: string, minimum: number): number | undefined {
    const value = this.get(name);
    if (value === undefined) return undefined;
    if (/^\d{1,15}$/.test(value) && Number(value) >= minimum) return Number(value);
    throw new UserError(`--${name} takes a whole number of at least ${minimum}; got "${value}".`);
  }

  /** The named flags as they were given, made fit for a host's config or a command to paste. */
  portableFlags(names: readonly string[] = [...this.values.keys()]): string[] {
    return this.spell(names, () => false);
  }

  /**
   * The arguments that start this server from any working directory. A URL keeps its password, so print
   * them only through `hostConfig` or `shellLine`.
   */
  hostArguments(without: readonly string[] = []): string[] {
    const names = [...this.values.keys()].filter((name) => !without.includes(name));
    const hasPassword = (value: string): boolean => value.includes("://") && redact(value) !== value;
    return [...this.positionals.map(resolveUserPath), ...this.spell(names, hasPassword)];
  }

  private spell(names: readonly string[], staysAsGiven: (value: string) => boolean): string[] {
    return names.flatMap((name) => {
      const flag = this.flags[name];
      return this.all(name).flatMap((value) => {
        if (!flag?.value) return [`--${name}`];
        return [`--${name}`, flag.forHost && !staysAsGiven(value) ? flag.forHost(value) : value];
      });
    });
  }
}

interface OptionToken {
  readonly name: string;
  readonly rawName: string;
  readonly value: string | undefined;
  readonly inlineValue: boolean | undefined;
}

function checkOption(token: OptionToken, flags: Readonly<Record<string, Flag>>): void {
  const { name, rawName, value, inlineValue } = token;
  const flag = Object.hasOwn(flags, name) ? flags[name] : undefined;
  if (!flag) {
    const known = Object.keys(flags).map((each) => `--${each}`);
    throw new UserError(`Unknown option ${rawName}.${didYouMean(rawName, known)} See --help.`);
  }
  if (!flag.value && value !== undefined) throw new UserError(`${rawName} takes no value.`);
  if (flag.value && (!value || (!inlineValue && value.startsWith("--")))) {
    throw new UserError(`${rawName} needs a value: ${rawName} ${flag.value}`);
  }
}
