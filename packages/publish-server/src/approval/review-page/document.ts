import { html, raw } from "hono/html";
import type { Proposal, Verb } from "../proposal.ts";
import { directionOf } from "./direction.ts";
import { PAGE_STYLE } from "./styles.ts";

export type Html = ReturnType<typeof html>;

export const TONES: Record<Verb, string> = {
  Publish: "go",
  Schedule: "later",
  "Save hidden": "quiet",
  "Take offline": "caution",
  Overwrite: "stop",
  Delete: "stop",
  Restore: "caution",
  Undo: "stop",
  Pull: "quiet",
};

/**
 * The page works without this. It keeps an open tab from offering what is no longer on offer, and tells the server
 * whether the tab is being read, which keeps the review open, or was closed.
 */
export const PAGE_SCRIPT = `
const form = document.querySelector("form");
let isAnswered = false;
form.addEventListener("submit", () => { isAnswered = true; document.body.ariaBusy = true; });
const sayStopped = () => {
  if (isAnswered) return;
  for (const button of document.querySelectorAll("button")) button.remove();
  form.querySelector(".bar").textContent = "Draftwire has stopped, so this review is over. Ask again in your chat.";
};
// The page of an obstacle has a link for this, since the obstacle itself would count as news.
const checksItself = form.querySelector(".bar") !== null;
const check = () => !checksItself || document.hidden || isAnswered || fetch("?check").then(
  ({ status }) => status === 205 && !isAnswered && location.reload(),
  sayStopped,
);
addEventListener("focus", check);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
document.addEventListener("visibilitychange", check);

let isGone = false;
const tab = Math.random().toString(36).slice(2);
const report = (state) => fetch("?tab=" + tab + "&state=" + state, { keepalive: true }).catch(() => {});
const reportOpen = () => report(document.hidden ? "hidden" : document.hasFocus() ? "front" : "visible");
reportOpen();
setInterval(reportOpen, 30000);
// The focus may only be moving into the preview, which shows a moment later.
for (const event of ["focus", "blur"]) addEventListener(event, () => setTimeout(() => isGone || reportOpen(), 100));
addEventListener("pagehide", () => { isGone = true; report("closed"); });
`;

export const SCRIPT_ELEMENT: Html = html`<script>${raw(PAGE_SCRIPT)}</script>`;

export function documentOf(title: string, body: Html): Html {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Draftwire</title>
<link rel="icon" href="data:,">
<style>${raw(PAGE_STYLE)}</style>
</head>
<body>${body}</body>
</html>`;
}

/** Someone's words inside a sentence of ours. */
export function isolated(text: string): Html {
  return html`<bdi dir="${directionOf(text) ?? "ltr"}">${text}</bdi>`;
}

/** What a proposal is about, as the subject of a sentence. */
export function named({ title, batch }: Pick<Proposal, "title" | "batch">): Html {
  return batch ? html`<b>${title}</b>` : html`<b>“${isolated(title)}”</b>`;
}
