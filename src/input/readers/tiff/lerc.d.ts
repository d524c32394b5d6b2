declare module "lerc" {
  interface DecodedBlob {
    readonly pixels: (Uint8Array | Float32Array | Float64Array)[];
    /** 0 for each invalid pixel. It is absent if every pixel is valid. */
    readonly mask?: Uint8Array | null;
    /** The number of samples per pixel. */
    readonly dimCount: number;
  }
  const lerc: { decode(blob: ArrayBuffer, options: { returnPixelInterleavedDims: boolean }): DecodedBlob };
  export default lerc;
}
