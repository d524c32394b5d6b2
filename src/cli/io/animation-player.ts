import { openSync } from "node:fs";
import { constants } from "node:os";
import { emitKeypressEvents, type Key } from "node:readline";
import { ReadStream } from "node:tty";
import type { PanelScene } from "../../render/model/scene.ts";
import { floorToKeyframe, getKeyframeInterval } from "../../render/model/timeline.ts";
import type { TerminalView } from "../../render/terminal/terminal-view.ts";
import { TERMINATION_SIGNALS, toUserError } from "./system-calls.ts";

/** Switches to the alternate screen, hides the cursor, and disables line wrapping. */
const ENTER_FULL_SCREEN = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE_FULL_SCREEN = "\x1b[?7h\x1b[?25h\x1b[?1049l";
const CURSOR_HOME = "\x1b[H";
const CLEAR_LINE = "\x1b[2K";
const CLEAR_BELOW = "\x1b[J";

/** The duration of a whole search at normal speed, unless a step would then exceed `MAX_STEP_MS`. */
const SEARCH_DURATION_MS = 8000;
const MAX_STEP_MS = 300;
const MIN_FRAME_MS = 33;
const PAGE_DELAY_MS = 2000;
const MAX_SPEED = 64;

/** Returns the index of the step that shows the finished state of all `scenes`. */
function getFinalStepIndex(scenes: PanelScene[]): number {
  return Math.max(...scenes.map(({ panel }) => panel.animation?.timeline.stepCount ?? 0)) + 1;
}

/**
 * Plays each page of searches in turn, and resolves when the user quits. `createView` returns a view for the current
 * terminal size. The terminal is restored on every exit path, including signals.
 */
export async function playAnimation(createView: () => TerminalView): Promise<void> {
  const keyboard = openKeyboard();
  const { stdout } = process;
  let view = createView();
  let pageIndex = 0;
  let stepIndex = 1;
  let speed = 1;
  let isPaused = false;
  let timer: NodeJS.Timeout | undefined;
  let quit = (): void => {};

  const getStepMs = (): number =>
    Math.min(MAX_STEP_MS, SEARCH_DURATION_MS / getFinalStepIndex(view.pages.flat())) / speed;
  const getStepsPerFrame = (): number =>
    Math.max(getKeyframeInterval(stepIndex), Math.ceil(MIN_FRAME_MS / getStepMs()));
  const isFinished = (): boolean => stepIndex === getFinalStepIndex(view.pages[pageIndex]);

  function formatStatusLine(): string {
    let state = isPaused ? "paused" : "playing";
    if (isFinished()) state = "done";
    const fields = [`${state} ${speed}x`, "q quit"];
    if (view.pages.length > 1) fields.push(`tab page ${pageIndex + 1}/${view.pages.length}`);
    fields.push("space pause", "← → step", "+ - speed");
    return fields.join(" | ");
  }

  /** Draws the last keyframe at or before `requestedStepIndex`, and schedules the next frame. */
  function showStep(requestedStepIndex: number): void {
    const finalStepIndex = getFinalStepIndex(view.pages[pageIndex]);
    stepIndex =
      requestedStepIndex >= finalStepIndex ? finalStepIndex : floorToKeyframe(Math.max(1, requestedStepIndex));
    const frameLines = view
      .renderLines(pageIndex, { previousStepIndex: stepIndex - getStepsPerFrame(), stepIndex })
      .slice(0, (stdout.rows || Infinity) - 1);
    const lines = [...frameLines, formatStatusLine()];
    stdout.write(`${CURSOR_HOME}${CLEAR_LINE}${lines.join(`\r\n${CLEAR_LINE}`)}${CLEAR_BELOW}`);
    clearTimeout(timer);
    if (isPaused) return;
    if (stepIndex < finalStepIndex) {
      timer = setTimeout(() => showStep(stepIndex + getStepsPerFrame()), getStepsPerFrame() * getStepMs());
    } else if (pageIndex + 1 < view.pages.length) {
      timer = setTimeout(() => changePage(1), PAGE_DELAY_MS);
    }
  }

  function changePage(pageOffset: number): void {
    pageIndex = (pageIndex + pageOffset + view.pages.length) % view.pages.length;
    showStep(1);
  }

  function restoreTerminal(): void {
    stdout.write(LEAVE_FULL_SCREEN);
    keyboard.setRawMode(false);
  }

  /** The exit listener restores the terminal. Writes to a terminal are synchronous, so nothing needs flushing. */
  function exitOnSignal(signal: (typeof TERMINATION_SIGNALS)[number]): never {
    process.exit(128 + constants.signals[signal]);
  }

  function handleResize(): void {
    const { panel } = view.pages[pageIndex][0];
    view = createView();
    pageIndex = view.pages.findIndex((scenes) => scenes.some((scene) => scene.panel === panel));
    showStep(stepIndex);
  }

  /** Returns the number of steps by which an arrow key seeks, or 0 for any other key. */
  function getSeekOffset(keyName: string | undefined): number {
    if (keyName === "right") return getKeyframeInterval(stepIndex);
    if (keyName === "left") return -1;
    if (keyName === "down") return 10 * getStepsPerFrame();
    if (keyName === "up") return -10 * getStepsPerFrame();
    return 0;
  }

  function handleKeypress(_: string, { name, sequence, ctrl, shift }: Key): void {
    const seekOffset = getSeekOffset(name);
    const shouldRestart = name === "space" && isFinished();
    if (ctrl && name === "c") exitOnSignal("SIGINT");

    if (seekOffset !== 0) isPaused = true;
    else if (name === "space") isPaused = !isPaused && !shouldRestart;
    else if (sequence === "+" || sequence === "=") speed = Math.min(MAX_SPEED, speed * 2);
    else if (sequence === "-") speed = Math.max(1 / MAX_SPEED, speed / 2);

    if (name === "q" || name === "escape") quit();
    else if (name === "tab") changePage(shift ? -1 : 1);
    else showStep(shouldRestart ? 1 : stepIndex + seekOffset);
  }

  process.on("exit", restoreTerminal);
  for (const signal of TERMINATION_SIGNALS) process.on(signal, exitOnSignal);
  stdout.on("resize", handleResize);
  emitKeypressEvents(keyboard);
  keyboard.setRawMode(true).on("keypress", handleKeypress);
  stdout.write(ENTER_FULL_SCREEN);
  try {
    await new Promise<void>((resolve) => {
      quit = resolve;
      showStep(stepIndex);
    });
  } finally {
    clearTimeout(timer);
    restoreTerminal();
    keyboard.destroy();
    stdout.off("resize", handleResize);
    process.off("exit", restoreTerminal);
    for (const signal of TERMINATION_SIGNALS) process.off(signal, exitOnSignal);
  }
}

/** Opens the controlling terminal, because stdin may be the map. */
function openKeyboard(): ReadStream {
  try {
    return new ReadStream(openSync(process.platform === "win32" ? "\\\\.\\CONIN$" : "/dev/tty", "r+"));
  } catch (error) {
    throw toUserError(error, "read keys from the terminal (--output FILE.gif needs none)");
  }
}
