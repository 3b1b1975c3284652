import { counted, oneLine } from "@draftwire/shared/text/words";
import { html } from "hono/html";
import { markupChange } from "../../comparing/markup-words.ts";
import { isAddress, type Passage, type Run } from "../../comparing/passages.ts";
import { readableUrl } from "../wording.ts";
import { directionOf } from "./direction.ts";
import type { Html } from "./document.ts";

/** Passages in a row that met the same end. */
interface Stretch {
  readonly kind: Passage["change"] | "moved";
  readonly passages: Passage[];
}

export type Labels = Partial<Record<Stretch["kind"], string>>;

/** Where the page may load the image with this address from. Undefined where it may not. */
export type Pictures = (address: string) => string | undefined;

export function stretchesOf(passages: readonly Passage[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const passage of passages) {
    const kind = passage.isMoved ? "moved" : passage.change;
    const last = stretches.at(-1);
    if (last?.kind === kind) last.passages.push(passage);
    else stretches.push({ kind, passages: [passage] });
  }
  return stretches;
}

/** A body, in which what has not changed is folded. */
export function passagesView(all: readonly Passage[], labels: Labels, pictures: Pictures | undefined): Html {
  const direction = directionOf(all.map(proseOf).join(" ")) ?? "ltr";
  const views = (passages: readonly Passage[]): Html[] =>
    passages.map((passage, index) => {
      // A change to a table or a list is told at its first row.
      const note = markupChange(passage);
      const above = passages[index - 1];
      const isNews = note !== "" && (!above || markupChange(above) !== note);
      return html`${passageView(passage, direction, pictures)}${isNews && html`<p class="markup" dir="ltr">Formatting: ${note}</p>`}`;
    });
  const fold = (passages: readonly Passage[], state: string): Html | undefined => {
    if (passages.length === 0) return undefined;
    const unit = passages.every(({ kind }) => kind === "code") ? "line" : "paragraph";
    return html`<details><summary>${counted(passages.length, `${state} ${unit}`)}</summary>${views(passages)}</details>`;
  };

  /** The last heading stays in view, to say where the next change is. */
  const sameView = (passages: readonly Passage[], isLast: boolean): Html => {
    const at = isLast ? -1 : passages.findLastIndex(({ kind }) => kind === "heading");
    const [above, heading, below] = [
      passages.slice(0, Math.max(at, 0)),
      passages[at],
      passages.slice(at + 1),
    ];
    return html`<div class="same">${fold(above, "unchanged")}${heading && views([heading])}${fold(below, "unchanged")}</div>`;
  };

  /** Its first passage says what moved, and those that were edited on the way stay in view too. */
  const movedView = ([first, ...others]: readonly Passage[]): Html => {
    const parts = stretchesOf(others.map((passage) => ({ ...passage, isMoved: false })));
    const rest = parts.map(({ kind, passages }) =>
      kind === "same" ? fold(passages, "more moved") : html`<div class="edited">${views(passages)}</div>`,
    );
    return html`${first && views([first])}${rest}`;
  };

  const stretches = stretchesOf(all);
  return html`${stretches.map(({ kind, passages }, index) => {
    if (kind === "same") return sameView(passages, index === stretches.length - 1);
    const tag = labels[kind] && html`<p class="tag">${labels[kind]}</p>`;
    return html`<div class="stretch ${kind}" dir="${direction}">${tag}${kind === "moved" ? movedView(passages) : views(passages)}</div>`;
  })}`;
}

/** A field that is short enough to show whole. With `pictures`, its values are the addresses of images. */
export function valuesView(passages: readonly Passage[], pictures: Pictures | undefined): Html {
  const asPicture = (run: Run): Run => (pictures ? { ...run, style: "address picture" } : run);
  const views = passages.map((passage) => {
    const view = passageView({ ...passage, runs: passage.runs.map(asPicture) }, "ltr", pictures);
    return html`<div class="${passage.change}">${view}</div>`;
  });
  return html`<div class="values">${views}</div>`;
}

function proseOf({ kind, runs }: Passage): string {
  return kind === "code"
    ? ""
    : runs.map(({ text, style }) => (/address|code/.test(style) ? " " : text)).join("");
}

function passageView(passage: Passage, fallback: string, pictures: Pictures | undefined): Html {
  const direction = passage.kind === "code" ? "ltr" : (directionOf(proseOf(passage)) ?? fallback);
  const runs = passage.runs.map((run, index) => runView(run, passage.runs[index - 1], pictures));
  return html`<p class="passage ${passage.kind}" dir="${direction}">${runs}</p>`;
}

function runView(run: Run, previous: Run | undefined, pictures: Pictures | undefined): Html | undefined {
  if (run.mark === "same") return isAddress(run) ? undefined : wordsView(run, undefined);
  if (run.mark === "removed") return html`<del>${wordsView(run, pictures)}</del>`;
  // Arabic letters would join across the two words.
  return html`${previous?.mark === "removed" && "\u2009"}<ins>${wordsView(run, pictures)}</ins>`;
}

function wordsView(run: Run, pictures: Pictures | undefined): Html {
  const { text, style } = run;
  if (!isAddress(run)) return style ? html`<span class="${style}">${text}</span>` : html`${text}`;
  const address = oneLine(readableUrl(text), 200);
  const source = style.includes("picture") ? pictures?.(text) : undefined;
  return source
    ? html`<img class="picture" src="${source}" alt="${address}" title="${address}" referrerpolicy="no-referrer">`
    : html`<span class="address">${address}</span>`;
}
