// The entry point of a lesson's page: the playback controls and the legend.

import { HEATMAP, PALETTE_COLORS } from "../../render/model/palette.ts";
import type { LegendEntry } from "../../render/model/render-model.ts";
import { getAlgorithm } from "../../search/registry.ts";
import { LessonEditor } from "../editor.ts";
import { createLessonProblem, parseLesson } from "../lesson.ts";
import { PanelView } from "./panel-view.ts";
import { enablePointerEditing } from "./pointer-editing.ts";

/** The time to play a whole search, unless that would make a step longer than MAX_STEP_DURATION_MS. */
const PLAYBACK_DURATION_MS = 15000;
const MAX_STEP_DURATION_MS = 500;

const getElement = <T extends HTMLElement>(selector: string): T => document.querySelector(selector) as T;
const slider = getElement<HTMLInputElement>("#step");
const lesson = parseLesson(getElement("#lesson").textContent as string);
const editor = new LessonEditor(lesson);
const panels = lesson.algorithms.map((name) => {
  const section = getElement<HTMLTemplateElement>("template").content.children[0].cloneNode(true) as HTMLElement;
  return new PanelView(getAlgorithm(name), lesson, getElement("main").appendChild(section));
});
/** The labels that the legend already shows. */
const legendLabels = new Set<string>();

/** Infinity selects the last step, even after an edit changes the number of steps. */
let currentStep = lesson.displayOptions.step ?? Infinity;
let isProblemStale = true;
let isRenderScheduled = false;
/** Null while paused. */
let playback: { startTime: number; startStep: number } | null = null;

const getLastStep = (): number => Math.max(...panels.map(({ stepCount }) => stepCount));

/** `timestamp` is in milliseconds, on the clock of `performance.now`. */
function renderPage(timestamp: number): void {
  isRenderScheduled = false;
  if (isProblemStale) {
    const problem = createLessonProblem(lesson);
    for (const panel of panels) panel.setProblem(problem);
    isProblemStale = false;
  }
  const lastStep = getLastStep();
  if (playback) {
    const stepDuration = Math.min(MAX_STEP_DURATION_MS, PLAYBACK_DURATION_MS / lastStep);
    currentStep = playback.startStep + Math.floor(Math.max(0, timestamp - playback.startTime) / stepDuration);
  }
  if (currentStep >= lastStep) {
    currentStep = Infinity;
    playback = null;
  }

  for (const panel of panels) panel.renderStep(currentStep)?.legendEntries.forEach(addLegendEntry);
  slider.max = String(lastStep);
  slider.value = String(Math.min(currentStep, lastStep));
  getElement("output").textContent = `step ${slider.value} of ${lastStep}`;
  getElement("#play").textContent = playback ? "Pause" : "Play";
  if (playback) scheduleRender();
}

function scheduleRender(): void {
  if (!isRenderScheduled) requestAnimationFrame(renderPage);
  isRenderScheduled = true;
}

function addLegendEntry({ text, paletteIndices }: LegendEntry): void {
  const label = paletteIndices === HEATMAP ? "visited" : text;
  if (legendLabels.has(label)) return;
  legendLabels.add(label);
  const firstColor = PALETTE_COLORS[paletteIndices[0]];
  const lastColor = PALETTE_COLORS[paletteIndices[paletteIndices.length - 1]];
  const swatch = document.createElement("i");
  swatch.style.background = `linear-gradient(to right, ${firstColor}, ${lastColor})`;
  const entry = document.createElement("span");
  entry.append(swatch, label);
  getElement("#legend").append(entry);
}

function goToStep(step: number): void {
  currentStep = Math.max(0, step);
  playback = null;
  scheduleRender();
}

function togglePlayback(): void {
  const startStep = currentStep === Infinity ? 0 : currentStep;
  playback = playback ? null : { startTime: performance.now(), startStep };
  scheduleRender();
}

/** Each control's button, its keyboard shortcut as a `KeyboardEvent.key`, and its action. */
const CONTROLS = [
  { selector: "#first", key: "Home", action: () => goToStep(0) },
  { selector: "#back", key: "ArrowLeft", action: () => goToStep(Math.min(currentStep, getLastStep()) - 1) },
  { selector: "#forward", key: "ArrowRight", action: () => goToStep(currentStep + 1) },
  { selector: "#last", key: "End", action: () => goToStep(Infinity) },
  { selector: "#play", key: " ", action: togglePlayback },
];

function handleKeyDown(event: KeyboardEvent): void {
  const control = CONTROLS.find(({ key }) => key === event.key);
  if (!control || event.altKey || event.ctrlKey || event.metaKey) return;
  // Space keeps its default action on the checkbox and inside a details element.
  if (event.key === " " && (event.target as Element).closest("details, label")) return;
  event.preventDefault();
  control.action();
}

function handleDrag(hasChanged: boolean): void {
  if (hasChanged) isProblemStale = true;
  scheduleRender();
}

document.title = lesson.title;
getElement("h1").textContent = lesson.title;
for (const { selector, action } of CONTROLS) getElement(selector).onclick = action;
for (const panel of panels) enablePointerEditing(panel, editor, handleDrag);
if (panels.length === 1) getElement<HTMLDetailsElement>("details").open = true;
slider.oninput = () => goToStep(slider.valueAsNumber);
getElement("#large").onchange = () => {
  getElement("main").classList.toggle("large");
  scheduleRender();
};
addEventListener("resize", scheduleRender);
addEventListener("keydown", handleKeyDown);
renderPage(0);
