import { createInterface, type Interface } from "node:readline";
import { UserError } from "@draftwire/shared/errors";
import { parseJson } from "@draftwire/shared/text/json";
import type { Choice, MappingQuestion } from "../blogs/sql/infer/inference.ts";

/** The questions of `init`, on a terminal. */
export class Interview {
  private readonly terminal: Interface = createInterface({ input: process.stdin, output: process.stdout });
  /** Keeps lines that are typed before their question shows. */
  private readonly lines: AsyncIterator<string> = this.terminal[Symbol.asyncIterator]();

  /** Undefined when the person leaves it open. Choices go by letter, since many of them are numbers. */
  async answer({ text, choices }: Pick<MappingQuestion, "text" | "choices">): Promise<Choice | undefined> {
    const lettered = choices
      .slice(0, 26)
      .map((choice, index) => ({ ...choice, letter: String.fromCharCode(97 + index) }));
    console.log(`\n${text}`);
    for (const { letter, value, label, option } of lettered)
      console.log(
        `  ${letter}) ${option ? `${option}: ` : ""}${/^\W*$/.test(`${value}`) ? JSON.stringify(value) : value}${label ? ` (${label})` : ""}`,
      );
    const typed = await this.read(`${lettered.length > 0 ? "A letter, or a" : "A"} value (Enter skips): `);
    if (typed === "") return undefined;
    const chosen =
      choices.find(({ value }) => String(value) === typed) ?? lettered.find(({ letter }) => letter === typed);
    if (chosen) return chosen;
    const value = parseJson(typed);
    const isExact = typeof value === "string" || typeof value === "boolean" || value === null;
    return { value: isExact || (typeof value === "number" && String(value) === typed) ? value : typed };
  }

  async optional(what: string): Promise<string | undefined> {
    return (await this.read(`\n${what} (Enter skips): `)) || undefined;
  }

  async agrees(question: string): Promise<boolean> {
    return /^y(es)?$/i.test(await this.read(`\n${question} [y/N] `));
  }

  close(): void {
    this.terminal.close();
  }

  private async read(prompt: string): Promise<string> {
    this.terminal.setPrompt(prompt.trimStart());
    if (prompt.startsWith("\n")) console.log();
    this.terminal.prompt();
    const next = await this.lines.next();
    if (next.done) throw new UserError("Stopped; nothing was written.");
    return next.value.trim();
  }
}
