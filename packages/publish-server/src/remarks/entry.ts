/** Who is told. `person` reads a form or the review page, and can act only there and in their files. */
export type Reader = "model" | "person" | "terminal";

/**
 * A `loss` destroys text that is in no draft, and an `exposure` shows something to more readers: both need a yes
 * from someone who has seen them. A `disclosure` is a notice that something becomes public, and an `omission` one that the
 * post will lack some text: a form shows both whole.
 * A `blocker` keeps a plan from being asked about. A `failure` is told afterwards.
 */
export type Weight = "notice" | "disclosure" | "omission" | "loss" | "exposure" | "blocker" | "failure";

/** The next step, for each reader who can take one. */
export type Remedy = Partial<Record<Reader, string | false>>;

/** How one kind of remark is worded. */
export interface Entry<Facts> {
  readonly weight: Weight;
  /** `isBrief` where a list may be cut short, since its reader pays by the token and can ask for the rest. */
  says(facts: Facts, isBrief: boolean): string;
  remedy?(facts: Facts): Remedy;
  /** For a headline, with no full stop. Its end may be cut off. */
  headline?(facts: Facts): string;
  /** For the result of a write, whose question has explained it: the same facts in the fewest words. */
  recap?(facts: Facts): string;
  /** A batch tells remarks of one code once, unless this differs. */
  variant?(facts: Facts): string;
}

type More<Facts> = Omit<Entry<Facts>, "weight" | "says">;

function entryOf(
  weight: Weight,
): <Facts = object>(says: Entry<Facts>["says"], more?: More<Facts>) => Entry<Facts> {
  return (says, more) => ({ weight, says, ...more });
}

export const notice = entryOf("notice");
export const disclosure = entryOf("disclosure");
export const omission = entryOf("omission");
export const loss = entryOf("loss");
export const exposure = entryOf("exposure");
export const blocker = entryOf("blocker");
export const failure = entryOf("failure");

/** A sentence about passing an argument: `status: "draft"` to a tool, `--status draft` in a terminal. */
export function passing(name: string, value: string, sentence: (argument: string) => string): Remedy {
  return { model: sentence(`${name}: "${value}"`), terminal: sentence(`--${name} ${value}`) };
}
