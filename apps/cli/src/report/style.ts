import { type Html, html } from "./html.js";

export const STYLE: Html = html`
  :root { color-scheme: light dark; --line: #8884; --quiet: light-dark(#595959, #b0b0b0); }
  * { box-sizing: border-box; }
  body { font: 16px/1.45 system-ui, sans-serif; max-width: 64rem; margin: 0 auto; padding: 1rem; overflow-wrap: anywhere; }
  h1 { margin-bottom: 0; }
  h2 { font-size: 1.15rem; margin: 2rem 0 0.5rem; }
  small, .quiet { color: var(--quiet); }
  .columns { display: grid; gap: 0 2rem; grid-template-columns: repeat(auto-fit, minmax(min(17rem, 100%), 1fr)); }
  figure { margin: 1.5rem 0 0; }
  figcaption b { display: block; font-size: 1.7rem; }
  svg { display: block; width: 100%; height: 7rem; border-bottom: 1px solid var(--quiet); }
  .questions { fill: #3b7dd8; }
  .costUsd { fill: #2e9e6b; }
  .failures { fill: #d9534f; }
  .axis { display: flex; justify-content: space-between; }
  details { margin-top: 1rem; }
  table { width: 100%; border-collapse: collapse; }
  th, td { padding: 0.35rem 0 0.35rem 0.7rem; border-bottom: 1px solid var(--line); text-align: right; vertical-align: top; white-space: nowrap; }
  th:first-child, td:first-child { padding-left: 0; width: 100%; text-align: left; white-space: normal; }
  details table { font-size: 0.85rem; }
  details td:first-child { white-space: nowrap; }
  td small { display: block; }
  ul { list-style: none; padding: 0; margin: 0; }
  li { padding: 0.6rem 0; border-bottom: 1px solid var(--line); }
  li p { margin: 0.15rem 0; white-space: pre-wrap; }
`;
