export const CHANGES_STYLE = `
.changes { display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; }
.changes .card { padding: 16px clamp(14px, 3vw, 28px) 20px; }
.changes h2 { font-size: 16px; }
.field { display: grid; grid-template-columns: minmax(0, 1fr); gap: 2px 12px; }
* + .field { margin-top: 12px; padding-top: 12px; border-top: 1px solid var(--line); }
.field.body:first-of-type:last-child h3 { display: none; }
@media (min-width: 560px) { .field:not(.body) { grid-template-columns: 5rem minmax(0, 1fr); align-items: baseline; } }
.passage { font: 17px/1.6 var(--serif); }
.body .passage { margin-block: 8px; }
.passage.heading { font-size: 19px; font-weight: 700; }
.passage.item { display: list-item; margin-inline-start: 1.2em; }
.passage.quote { padding-inline-start: 1em; font-style: italic; }
.body .passage.code { min-height: 1.6em; margin: 0; padding-inline: 10px; background: var(--well); font: 13px/1.6 var(--mono); white-space: pre-wrap; }
.body .stretch { margin-block: 10px; padding-inline-start: 14px; border-inline-start: 3px solid var(--edge, var(--muted)); }
.stretch.added { --edge: var(--go); } .stretch.removed { --edge: var(--stop); } .stretch.moved { --edge: var(--later); }
.tag { color: var(--edge, var(--muted)); }
.body .tag + .passage { margin-top: 0; }
ins, del { border-radius: 3px; -webkit-box-decoration-break: clone; box-decoration-break: clone; }
ins { background: var(--added); text-decoration: none; }
.edited ins, .moved ins { box-shadow: 0 2px var(--go); }
del { background: var(--removed); text-decoration-color: var(--stop); }
.strong { font-weight: 700; } .em { font-style: italic; } .link { text-decoration: underline; }
.s { text-decoration: line-through; } .u { text-decoration: underline; } .highlighted { background: var(--lost); }
.sup { vertical-align: super; font-size: .75em; } .sub { vertical-align: sub; font-size: .75em; }
.markup { margin-bottom: 8px; color: var(--muted); font: 13px/1.5 system-ui, sans-serif; }
.picture { max-width: 45%; max-height: 9rem; margin: 4px; border: 3px solid var(--go); border-radius: 6px; vertical-align: middle; }
:is(ins, del):has(> .picture) { background: none !important; box-shadow: none !important; }
del .picture { border-color: var(--stop); opacity: .7; }
.values { display: flex; flex-wrap: wrap; gap: 0 12px; }
.values .same { color: inherit; }
.passage:not(.code) span.code, .address { font: .82em var(--mono); unicode-bidi: plaintext; }
.address { margin-inline-start: .4em; }
.address::before { content: "("; } .address::after { content: ")"; }
.object { padding: 1px 8px; border: 1px solid var(--muted); border-radius: 6px; font: 13px system-ui, sans-serif; }
.same { color: var(--muted); }
summary { display: flex; align-items: center; gap: 10px; padding-block: 4px; border-radius: 6px; font-size: 13px; cursor: pointer; }
summary::before { content: "+"; width: 20px; border-radius: 5px; background: var(--well); text-align: center; }
[open] > summary::before { content: "−"; }
summary::after { content: ""; flex: 1; border-top: 1px dashed var(--line); }
summary:hover { color: var(--text); }
.loss { border-color: var(--stop); }
.loss h2 { color: var(--stop); }
.loss .stretch { --edge: var(--caution); }
.loss ins { background: var(--lost); box-shadow: none; }
.loss del { background: none; color: var(--muted); }
@media (forced-colors: active) { ins { text-decoration: underline; } .tabs label:has(:checked) { outline: 2px solid; } }
`;
