/** Characters that Unicode keeps for a program's own use, so no text has a claim to them. */
const [OPEN, CLOSE] = ["\ufdd0", "\ufdd1"];
const SLOT = new RegExp(`${OPEN}(\\d+)${CLOSE}`, "g");

/** Carries finished markup past a writer that would escape it. */
export class Slots {
  private readonly values: string[] = [];

  /** Gives the text that stands for it meanwhile. */
  hold(markup: string): string {
    return `${OPEN}${this.values.push(markup) - 1}${CLOSE}`;
  }

  fill(text: string): string {
    return text.replace(SLOT, (slot, index: string) => {
      const value = this.values[Number(index)];
      return value === undefined ? slot : this.fill(value);
    });
  }
}

export function hasSlotMarks(text: string): boolean {
  return text.includes(OPEN);
}

export function entityOf(sign: string): string {
  return `&#${sign.codePointAt(0)};`;
}

/** For all but code: no generator takes an entity for a template's mark, nor for the start of attributes. */
export function withoutTemplateMarks(text: string): string {
  return text
    .replace(/\\?\{(?=[{%#:.])|(?<=#)\}/g, (mark) => entityOf(mark.slice(-1)))
    .replace(/^(#+ .*)\}$/gm, "$1&#125;");
}
