declare module "gifenc" {
  interface FrameOptions {
    palette?: number[][];
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }
  interface Encoder {
    writeFrame(pixels: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytesView(): Uint8Array;
  }
  const gifenc: { GIFEncoder(): Encoder; nearestColorIndex(palette: number[][], rgb: number[]): number };
  export default gifenc;
}
