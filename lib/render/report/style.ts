/** Must not contain quotes or angle brackets, which the renderer would escape. */
export const STYLE_SHEET = `
:root { color: #1a1a1a; background: #fff; font: 17px/1.5 Charter, Georgia, Noto Serif, serif; }
body { margin: 0; }
main { max-width: 1100px; margin: auto; padding: 2rem 1rem 4rem; }
h1, h2, nav, table, figcaption, .note { font-family: Helvetica, Arial, sans-serif; }
h1 { font-size: 1.8rem; line-height: 1.2; margin: 0 0 0.5rem; }
h2 { font-size: 1.2rem; margin: 2.5rem 0 0.8rem; padding-top: 0.8rem; border-top: 1px solid #ccc; break-after: avoid; }
p, ul, dl, figcaption { max-width: 50rem; overflow-wrap: anywhere; }
ul { padding-left: 1.1rem; }
li { margin-bottom: 0.4rem; }
li ul { margin: 0.2rem 0 0.8rem; font-size: 0.9rem; }
li li { margin-bottom: 0.15rem; }
.lead { color: #555; }
nav { display: flex; flex-wrap: wrap; gap: 0.2rem 1.2rem; font-size: 0.8rem; margin-top: 1.5rem; }
a { color: #005a8c; }
figure { margin: 1.8rem 0; break-inside: avoid; }
figcaption, .note { font-size: 0.8rem; line-height: 1.4; margin: 0.5rem 0; }
.note { color: #555; }
.reference { font: 0.75rem Helvetica, Arial, sans-serif; white-space: nowrap; margin-left: 0.2rem; }
dt { font-weight: bold; break-after: avoid; }
dd { margin: 0 0 0.5rem 1.1rem; }
.panels { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(350px, 100%), 1fr)); gap: 0.6rem; }
svg { display: block; height: auto; }
.panels svg { width: 100%; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; border-block: 1.5px solid; font-size: 0.8rem; font-variant-numeric: tabular-nums; }
th, td { padding: 0.22rem 0.55rem; text-align: left; vertical-align: baseline; white-space: nowrap; }
thead tr:last-child { border-bottom: 1px solid; }
tr.first { border-top: 1px solid #ddd; }
.heading { text-align: center; white-space: normal; vertical-align: bottom;
  background: linear-gradient(#999, #999) bottom / calc(100% - 1.1rem) 1px no-repeat; }
.number { text-align: right; }
@page { margin: 16mm 14mm; }
@media print {
  :root { font-size: 10pt; }
  main { padding: 0; }
  nav, figure .files { display: none; }
  svg { max-width: 100%; }
  .panels { grid-template-columns: repeat(3, 1fr); gap: 0.2rem; }
  .scroll { overflow: visible; }
  .long { break-inside: auto; }
  .table figcaption { break-after: avoid; }
  .note { break-before: avoid; }
  tr, svg { break-inside: avoid; }
  th, td { padding: 0.15rem 0.3rem; }
  th, td:not(.number) { white-space: normal; }
  .wide table { font-size: 0.66rem; }
}
`;
