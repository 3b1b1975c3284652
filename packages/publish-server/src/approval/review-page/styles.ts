import { CHANGES_STYLE } from "./changes-styles.ts";

const THEME = `
:root {
  color-scheme: light dark;
  --page: #f6f5f1; --card: #fff; --well: #f3f2ee; --line: #e0ddd5; --text: #1f1e1b; --muted: #66635b;
  --link: #0b57c2; --go: #17703d; --later: #1f57c3; --quiet: #45433e; --caution: #96500a; --stop: #b3261e; --on-tone: #fff;
  --added: #cdf0d6; --removed: #fbdcd8; --notice: #fdf4d7; --lost: #ffe08f;
  --serif: Charter, "Charis SIL", "Iowan Old Style", "Sitka Text", Cambria, Georgia, serif;
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #141413; --card: #1e1e1c; --well: #292926; --line: #3a3935; --text: #ebe9e3; --muted: #a8a59c;
    --link: #8ab8ff; --go: #62cf8b; --later: #8ab8ff; --quiet: #cfccc3; --caution: #f0b265; --stop: #ff958a; --on-tone: #141413;
    --added: #1c4a2c; --removed: #562724; --notice: #332b12; --lost: #6a4d05;
  }
}
* { box-sizing: border-box; }
body { margin: 0; color: var(--text); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
a { color: var(--link); }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
`;

const LAYOUT = `
html { scroll-padding-block: 30dvh 10rem; }
body { background: var(--page); }
h1, h2, h3, p, dl, dd { margin: 0; }
.go { --tone: var(--go); } .later { --tone: var(--later); } .quiet { --tone: var(--quiet); }
.caution { --tone: var(--caution); } .stop { --tone: var(--stop); }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 12px; }
.note { color: var(--muted); font-size: 14px; }
.review { display: flex; flex-direction: column; min-height: 100dvh; }
.review > header, .review > main, .bar { width: 100%; max-width: 72rem; margin-inline: auto; padding-inline: clamp(14px, 3vw, 32px); }
header { padding-block: 20px 16px; }
.brand, h3, dt, .tag { color: var(--muted); font: 600 12px/1.5 system-ui, sans-serif; }
.loss-line { color: var(--stop); font-weight: 700; }
.banner { margin-bottom: 14px; padding: 10px 14px; border-radius: 8px; background: var(--notice); }
.banner ul { max-height: 30dvh; margin: 4px 0 0; padding-inline-start: 18px; overflow: auto; }
h1 { font: 400 clamp(21px, 2.6vw, 28px)/1.3 var(--serif); }
h1.long { font-size: clamp(18px, 2vw, 21px); }
.review > main { display: grid; flex: 1; grid-template-columns: minmax(0, 1fr); align-content: start; gap: 16px 28px; padding-bottom: 16px; }
.content { display: flex; flex-direction: column; gap: 12px; }
.notices { padding: 12px 14px; border-radius: 10px; background: var(--notice); font-size: 14px; }
main:not(.batch):has(.loss) > :not(.content) { order: 1; }
.notices h2 { font-size: 14px; }
.notices ul { margin: 0; padding-inline-start: 18px; }
.notices li { margin-top: 6px; }
dd { margin-bottom: 10px; font-size: 14px; }
dd bdi { display: block; }
.tabs { display: flex; align-self: start; padding: 3px; border-radius: 9px; background: var(--line); }
.tabs label { position: relative; padding: 5px 16px; border-radius: 7px; font-size: 14px; font-weight: 600; }
.tabs input { position: absolute; inset: 0; width: 100%; height: 100%; margin: 0; border-radius: 7px; appearance: none; cursor: pointer; }
.tabs label:has(:checked) { background: var(--card); }
.tabs:has([value=changes]:checked) ~ .preview, .tabs:has([value=preview]:checked) ~ .changes { display: none; }
.preview { display: flex; flex-direction: column; height: 72dvh; overflow: hidden; }
.preview p { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 16px; padding: 7px 16px; border-bottom: 1px solid var(--line); color: var(--muted); font-size: 13px; }
iframe { flex: 1; width: 100%; min-height: 0; border: 0; }
.review form { order: 1; z-index: 1; position: sticky; bottom: 0; border-top: 1px solid var(--line); background: var(--card); }
.bar { display: flex; flex-wrap: wrap; align-items: center; gap: 8px 10px; padding-block: 10px; }
.bar p { flex: 1 1 12rem; min-width: 0; font-size: 14px; }
.bar b { display: block; color: var(--tone); }
.bar span { display: block; color: var(--muted); font-size: 13px; }
button, .button { display: inline-block; padding: 10px 22px; border: 1px solid var(--line); border-radius: 9px; background: var(--card); color: inherit; font: inherit; font-weight: 600; text-decoration: none; cursor: pointer; }
.primary { min-width: 9rem; border-color: transparent; background: var(--tone); color: var(--on-tone); }
.second { border-color: var(--tone); color: var(--tone); }
button:hover, .button:hover { filter: brightness(.94); }
[aria-busy] button { opacity: .6; cursor: progress; }
/* The second half of a double click must not approve a version that has only just appeared. */
.revised .bar button { animation: arm 1s step-end; }
.revised li button { animation: arm .4s step-end; }
@keyframes arm { from { opacity: .5; pointer-events: none; } }
@media (max-width: 559px) {
  .bar p { flex-basis: 100%; }
  .bar span { display: none; }
  .bar .primary, .bar .second { flex: 1 1 auto; }
  .bar button, .bar .button { padding-inline: 14px; }
}
@media (min-width: 900px) {
  .review > main { grid-template: auto minmax(0, 1fr) / minmax(0, 1fr) 18rem; row-gap: 0; }
  .content { grid-area: 1 / 1 / 3; min-height: 0; }
  .notices { max-height: 40dvh; margin-bottom: 16px; overflow: auto; }
  dl { grid-area: 2 / 2; overflow: auto; }
  /* The preview fills the window, so that only one thing scrolls. */
  .review:not(:has([value=changes]:checked, .batch)) { height: 100dvh; min-height: 30rem; }
  .review:not(:has([value=changes]:checked, .batch)) > main { min-height: 0; }
  .preview { flex: 1; height: auto; }
}
.ending { max-width: 34rem; margin: 14vh max(14px, 50% - 17rem); padding: 32px clamp(18px, 5vw, 40px); text-align: center; }
.ending > * + * { margin-top: 12px; }
.ending .button, .ending button { margin: 6px 4px; }
.ending.stop .primary { background: var(--quiet); }
.mark { width: 44px; margin: auto; border-radius: 50%; background: var(--tone); color: var(--on-tone); font: 700 22px/44px system-ui, sans-serif; }
.message { padding: 12px 16px; border-radius: 8px; background: var(--well); text-align: start; white-space: pre-wrap; }
`;

const BATCH = `
.review > main.batch { display: flex; flex-direction: column; gap: 14px; }
main.batch .notices { max-height: 40dvh; margin: 0; overflow: auto; }
.notices summary { display: list-item; padding: 0; }
.notices summary::before, .notices summary::after { content: none; }
.batch ol { margin: 0; padding: 0; list-style: none; }
.batch ol > li + li { border-top: 1px solid var(--line); }
.entry { display: flex; align-items: center; gap: 4px; padding-inline-end: 12px; }
.entry button { flex: none; padding: 5px 10px; font-size: 13px; }
.left-out { background: var(--well); }
.left-out .entry > a b { color: var(--muted); text-decoration: line-through; }
.entry mark { margin-inline-start: 8px; padding: 1px 8px; border-radius: 6px; background: var(--lost); color: inherit; font-size: 12px; }
.entry > a { display: flex; flex: 1; min-width: 0; flex-wrap: wrap; align-items: center; gap: 2px 16px; padding: 10px 16px; border-radius: 11px; color: inherit; text-decoration: none; }
.entry > a:hover { background: var(--well); }
.entry > a > span { flex: 1 1 14rem; }
.entry > a b { color: var(--link); font: 600 17px/1.4 var(--serif); }
.batch small { display: block; color: var(--muted); font-size: 13px; }
.entry > a em { color: var(--tone); font: 600 13px system-ui, sans-serif; }
.batch .changes { gap: 8px; padding: 0 16px 16px; }
.ending ul { padding-inline-start: 18px; text-align: start; }
`;

export const PAGE_STYLE = THEME + LAYOUT + CHANGES_STYLE + BATCH;

export const PREVIEW_STYLE = `${THEME}
body { background: var(--card); font: 18px/1.65 var(--serif); overflow-wrap: break-word; }
article { max-width: 44rem; min-height: 100vh; margin: 0 auto; padding: 8px clamp(16px, 4vw, 32px) 40px; }
article:focus-visible { outline-offset: -2px; }
h1, h2, h3, h4 { line-height: 1.25; }
h1 { font-size: clamp(1.3em, 4vw, 1.6em); }
img, video, audio, svg { max-width: 100%; }
img, video { height: auto; }
.gate { border-top: 2px dashed var(--caution); color: var(--caution); font: 600 13px/2 system-ui, sans-serif; text-align: center; }
.cover { display: block; margin-bottom: 1em; border-radius: 8px; }
pre, code, kbd { direction: ltr; unicode-bidi: isolate; font-family: var(--mono); }
code, kbd { padding: .1em .3em; border-radius: 4px; background: var(--well); font-size: .82em; }
pre { padding: 12px 16px; overflow: auto; border-radius: 8px; background: var(--well); line-height: 1.35; }
pre code { padding: 0; }
math { font-family: "STIX Two Math", "Cambria Math", "Latin Modern Math", "Noto Sans Math", "DejaVu Math TeX Gyre", math; }
mark { background: var(--lost); color: inherit; }
math[display=block] { margin-block: 1em; overflow: auto hidden; }
blockquote { margin-inline: 0; padding-inline-start: 1em; border-inline-start: 3px solid var(--line); }
.callout { margin-block: 1em; padding: .1em 1em; border-inline-start: 3px solid var(--later); border-radius: 6px; background: var(--well); }
.callout-warning, .callout-caution, .callout-danger { border-color: var(--caution); }
summary { padding-block: .5em; cursor: pointer; }
figure { margin-inline: 0; }
figcaption, .footnotes { color: var(--muted); font-size: .88em; }
table { display: block; overflow: auto; border-collapse: collapse; }
th, td { padding: 6px 12px; border: 1px solid var(--line); }
hr { border: 0; border-top: 1px solid var(--line); }
.source { white-space: pre-wrap; }
.task-list-item { list-style: none; }
.task-list-item-checkbox { margin-inline: -1.4em .35em; }
.placeholder { display: inline-block; max-width: 100%; padding: 10px 14px; border: 1px dashed var(--muted); border-radius: 8px; color: var(--muted); font: 13px/1.5 system-ui, sans-serif; }
.placeholder b { display: block; }
`;
