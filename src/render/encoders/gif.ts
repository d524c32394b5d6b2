import type { BufferedWriter } from "../../output/buffered-writer.ts";
import { floorToKeyframe, STAGE_CURRENT, STAGE_FRONTIER, STAGE_SETTLED, STAGE_UNSEEN } from "../model/timeline.ts";
import type { Figure } from "../svg/figure.ts";
import type { LevelOfDetail } from "../svg/level-of-detail.ts";
import type { Box, Drawing } from "../svg/markup.ts";
import { GifWriter, type IndexedImage } from "./gif-writer.ts";

const MAX_FRAMES = 64;
/** With more panels, each is too narrow for a caption that lists the frontier. */
const MAX_CAPTIONED_PANELS = 4;
const ANIMATION_DURATION_MS = 7000;
const MAX_FRAME_DELAY_MS = 500;
const FINAL_FRAME_DELAY_MS = 2500;

/** Writes an animation of the searches, followed by a longer frame with the final state. */
export async function writeGif(writer: BufferedWriter, figure: Figure): Promise<void> {
  const gif = new GifWriter(figure.area);
  const finalImage = await gif.quantizeDrawing(figure.draw());
  const stepCount = Math.max(...figure.panels.map(({ scene }) => scene.panel.animation?.timeline.stepCount ?? 0));
  if (stepCount > 0) await writeSearchFrames(gif, figure, finalImage, stepCount);
  gif.copyRegion(finalImage, figure.area);
  gif.writeFrame(FINAL_FRAME_DELAY_MS);
  writer.writeBytes(gif.finishFile());
}

/**
 * Writes up to `MAX_FRAMES` frames at evenly spaced steps.
 *
 * Rasterizing every frame would take seconds. Instead, the figure is rasterized once per stage, with all tiles at that
 * stage. When a tile changes stage, its square is copied from the image of the new stage.
 */
async function writeSearchFrames(
  gif: GifWriter,
  figure: Figure,
  finalImage: IndexedImage,
  stepCount: number,
): Promise<void> {
  const { area, panels, detail } = figure;
  const tileCount = detail.tiles.baseColors.length;
  const imageByStage = await Promise.all(
    [STAGE_UNSEEN, STAGE_FRONTIER, STAGE_CURRENT, STAGE_SETTLED].map((stage) =>
      gif.quantizeDrawing(figure.draw(new Uint8Array(tileCount).fill(stage))),
    ),
  );
  const initialStages = new Uint8Array(tileCount);
  // An element is null after that panel's search has ended.
  const stagesByPanel = panels.map((): Uint8Array | null => initialStages);
  gif.copyRegion(imageByStage[STAGE_UNSEEN], area);

  const frameCount = Math.min(stepCount, MAX_FRAMES);
  let previousStepIndex = 0;
  for (let frameNumber = 1; frameNumber <= frameCount; frameNumber++) {
    const stepIndex = floorToKeyframe(Math.round((frameNumber * stepCount) / frameCount));
    for (const [panelIndex, { scene, mapBox, panelBox }] of panels.entries()) {
      const previousStages = stagesByPanel[panelIndex];
      if (!previousStages) continue;
      const stages = scene.computeStages({ previousStepIndex, stepIndex });
      stagesByPanel[panelIndex] = stages;
      if (!stages) {
        gif.copyRegion(finalImage, panelBox);
        continue;
      }
      for (let tile = 0; tile < stages.length; tile++) {
        if (stages[tile] === previousStages[tile]) continue;
        gif.copyRegion(imageByStage[stages[tile]], getTileBox(detail, mapBox, tile));
      }
      if (panels.length <= MAX_CAPTIONED_PANELS) {
        const captionImage = await gif.quantizeDrawing(drawStepCaption(figure, panelIndex, stepIndex));
        gif.copyRegion(captionImage, captionImage.area);
      }
    }
    gif.writeFrame(Math.min(MAX_FRAME_DELAY_MS, ANIMATION_DURATION_MS / frameCount));
    previousStepIndex = stepIndex;
  }
}

function getTileBox({ tiles: { cols }, scale }: LevelOfDetail, mapBox: Box, tile: number): Box {
  return {
    x: mapBox.x + (tile % cols) * scale,
    y: mapBox.y + ((tile / cols) | 0) * scale,
    width: scale,
    height: scale,
  };
}

/** Draws the step index, followed by the frontier if the timeline has it. */
function drawStepCaption(figure: Figure, panelIndex: number, stepIndex: number): Drawing {
  const timeline = figure.panels[panelIndex].scene.panel.animation?.timeline;
  const stepText = `step ${stepIndex}`;
  const frontierText = timeline?.formatFrontier(stepIndex, figure.maxCaptionLength - stepText.length - 3);
  return figure.drawCaption(panelIndex, frontierText ? `${stepText}, ${frontierText}` : stepText);
}
