import { FLOOR, FRONTIER, HEATMAP, MUTED_TEXT, PALETTE_COLORS, PATH, TARGET, TEXT } from "../render/model/palette.ts";
import { type Lesson, serializeLesson } from "./lesson.ts";

const STYLE = `
* { box-sizing: border-box }
body { margin: 0 auto; padding: 0 16px 32px; max-width: 1700px; font: 15px/1.4 Arial, Helvetica, sans-serif; color: ${PALETTE_COLORS[TEXT]} }
h1 { font-size: 1.3em; margin: 14px 0 2px; overflow-wrap: anywhere }
h2 { font-size: 1.1em; margin: 0 }
h3 { font-size: 0.9em; margin: 6px 0 2px }
p { margin: 2px 0 6px; color: ${PALETTE_COLORS[MUTED_TEXT]} }
nav { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: 6px; align-items: center; padding: 8px 0; background: white }
#step { flex: 1; min-width: 140px; accent-color: ${PALETTE_COLORS[PATH]} }
nav output { min-width: 8.5em; font-variant-numeric: tabular-nums }
button { font: inherit; min-width: 44px; padding: 6px 10px; border: 1px solid #bbb; border-radius: 6px; background: ${PALETTE_COLORS[FLOOR]}; color: inherit; cursor: pointer }
#play { width: 5em }
#legend { display: flex; flex-wrap: wrap; gap: 2px 14px; margin-bottom: 10px; font-size: 0.9em }
#legend i { display: inline-block; width: 1em; height: 1em; margin-right: 4px; vertical-align: -2px }
main { display: grid; gap: 20px 28px; grid-template-columns: repeat(auto-fit, minmax(min(100%, 560px), 1fr)) }
main.large { grid-template-columns: 100% }
section { display: grid; gap: 0 10px; grid-template-columns: minmax(0, max-content) 11em 1fr; align-content: start }
section > :is(h2, p, details) { grid-column: 1 / -1 }
.map { position: relative; cursor: crosshair; touch-action: none; user-select: none }
.map svg { display: block }
.highlight { position: absolute; outline: 3px solid ${PALETTE_COLORS[TARGET]}; pointer-events: none }
.frontier { position: relative; min-height: 9em }
.frontier > div { position: absolute; inset: 0; display: flex; flex-direction: column }
ol { margin: 0; padding: 0; list-style: none; overflow: auto; font: 13px/1.6 ui-monospace, Consolas, monospace }
li { display: flex; justify-content: space-between; gap: 8px; padding: 0 6px; white-space: nowrap; cursor: default }
li:first-child { background: ${PALETTE_COLORS[FRONTIER]} }
li:hover { background: ${PALETTE_COLORS[HEATMAP[0]]} }
details { min-width: 0; margin-top: 6px }
summary { cursor: pointer }
pre { margin: 4px 0; padding: 8px; max-height: 18em; overflow: auto; font-size: 13px; background: ${PALETTE_COLORS[FLOOR]} }
@media (max-width: 600px) {
  section { grid-template-columns: minmax(0, 1fr) }
  .frontier { min-height: 4.2em }
  ol { display: flex }
}`;

const BODY = `
<h1></h1>
<p>Drag to draw or erase walls, or to move an endpoint. Space plays, and the arrow keys step.</p>
<nav>
<button id="first" aria-label="first step">|&lt;</button><button id="back" aria-label="step back">&lt;</button>
<button id="play">Play</button>
<button id="forward" aria-label="step forward">&gt;</button><button id="last" aria-label="last step">&gt;|</button>
<input id="step" type="range" min="0" aria-label="step"><output></output>
<label><input type="checkbox" id="large"> larger</label>
</nav>
<div id="legend"></div>
<main></main>
<noscript>This page needs JavaScript.</noscript>
<template><section>
<h2></h2><p class="caption"></p>
<div class="map"><div class="drawing"></div><div class="highlight" hidden></div></div>
<div class="frontier"><div><h3></h3><ol></ol></div></div>
<p class="notes"></p>
<details><summary>Matrix, map and command</summary>
<pre class="matrix"></pre><button>Copy the matrix</button>
<pre class="command"></pre><button>Copy the command</button>
</details>
</section></template>`;

/**
 * Returns a self-contained HTML page, whose content security policy forbids all network requests. `script` is the
 * bundle of browser/main.ts.
 */
export function renderLessonPage(lesson: Lesson, script: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>gridsearch</title>
<style>${STYLE}
</style>${BODY}
<script id="lesson" type="application/json">${serializeLesson(lesson)}</script>
<script>${script}</script>
</html>
`;
}
