import { GridSearchError } from "../../../util/errors.ts";

/** Returns the error for a valid TIFF that uses `feature`. gdal_translate removes the feature when given `options`. */
export function createUnsupportedError(feature: string, options = "-co COMPRESS=DEFLATE"): GridSearchError {
  return new GridSearchError(
    `a TIFF with ${feature} is not supported; convert it: gdal_translate ${options} FILE map.tif`,
  );
}

export function createDamagedError(reason: string): GridSearchError {
  return new GridSearchError(`the TIFF is damaged: ${reason}; download or export it again`);
}
