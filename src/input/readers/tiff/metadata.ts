// Reads the no-data value, scale and offset of a TIFF's first band, from its tags and from FILE.aux.xml.

import type { GeoTIFFImage } from "geotiff";
import { GridSearchError, quoteValue } from "../../../util/errors.ts";
import type { MapFile } from "../../map-file.ts";
import { createUnsupportedError } from "./errors.ts";

/** A cell's value is `sample * scale + offset`. `noData` is compared with the sample. */
export interface BandMetadata {
  readonly noData?: number;
  readonly scale: number;
  readonly offset: number;
}

interface XmlElement {
  readonly "#text"?: string;
  readonly $?: Record<string, string | undefined>;
}

/**
 * Returns the children of the root element of `xml` that are named `childName`. Names and attributes are lowercased.
 */
async function parseChildren<Child>(xml: string, rootName: string, childName: string): Promise<(XmlElement & Child)[]> {
  const { XMLParser } = await import("fast-xml-parser");
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "",
    attributesGroupName: "$",
    alwaysCreateTextNode: true,
    parseTagValue: false,
    processEntities: false,
  });
  try {
    return [parser.parse(xml.toLowerCase())[rootName]?.[childName] ?? []].flat();
  } catch {
    throw createUnsupportedError("malformed XML metadata");
  }
}

/** Parses a number as C prints it. */
function parseNumber(text: string | undefined, name: string): number | undefined {
  const trimmed = text?.replaceAll("\0", "").trim();
  if (!trimmed) return undefined;
  if (/^[+-]?(nan|1\.#(qnan|snan|ind))/i.test(trimmed)) return Number.NaN;
  const value = Number(trimmed.replace(/(1\.#)?inf(inity)?0*$/i, "Infinity").replace(",", "."));
  if (!Number.isNaN(value)) return value;
  throw new GridSearchError(`the TIFF's ${name} ${quoteValue(trimmed)} is not a number; set it with gdal_edit.py`);
}

export async function readMetadataXml(image: GeoTIFFImage): Promise<string> {
  return String((await image.fileDirectory.loadValue("GDAL_METADATA")) ?? "");
}

async function readTagMetadata(image: GeoTIFFImage): Promise<Partial<BandMetadata>> {
  const { fileDirectory } = image;
  const noData = parseNumber(fileDirectory.getValue("GDAL_NODATA"), "no-data value");
  const xml = await readMetadataXml(image);
  if (/scale|offset/i.test(xml)) {
    const items = await parseChildren(xml, "gdalmetadata", "item");
    const [scale, offset] = ["scale", "offset"].map((role) =>
      parseNumber(items.find(({ $ }) => $?.role === role && $.sample === "0")?.["#text"], role),
    );
    if (scale !== undefined || offset !== undefined) return { noData, scale, offset };
  }

  // With a vertical coordinate system, the Z components of the georeference are the scale and offset.
  const scale = fileDirectory.getValue("ModelPixelScale")?.[2];
  const tiePoint = fileDirectory.getValue("ModelTiepoint");
  if (scale && tiePoint && image.getSamplesPerPixel() === 1 && image.getGeoKeys()?.VerticalCSTypeGeoKey) {
    return { noData, scale, offset: tiePoint[5] - tiePoint[2] * scale };
  }
  return { noData };
}

async function readSidecarMetadata(mapFile: MapFile): Promise<Partial<BandMetadata>> {
  const xml = mapFile.readSidecar((fileName) => `${fileName}.aux.xml`)?.toString() ?? "";
  if (!/<(NoDataValue|Scale|Offset)\b/i.test(xml)) return {};
  const bands = await parseChildren<Record<string, XmlElement | undefined>>(xml, "pamdataset", "pamrasterband");
  const band = bands.find(({ $ }) => $?.band === "1");
  return {
    noData: parseNumber(band?.nodatavalue?.["#text"], "no-data value"),
    scale: parseNumber(band?.scale?.["#text"], "scale"),
    offset: parseNumber(band?.offset?.["#text"], "offset"),
  };
}

export async function readBandMetadata(image: GeoTIFFImage, mapFile: MapFile): Promise<BandMetadata> {
  const tags = await readTagMetadata(image);
  const sidecar = await readSidecarMetadata(mapFile);

  /** Versions of GDAL differ in which source has precedence. The sidecar's numbers have only 15 digits. */
  function mergeField(field: keyof BandMetadata, name: string): number | undefined {
    const tagValue = tags[field];
    const sidecarValue = sidecar[field];
    if (tagValue === undefined || sidecarValue === undefined) return tagValue ?? sidecarValue;
    if (tagValue.toPrecision(15) === sidecarValue.toPrecision(15)) return tagValue;
    throw createUnsupportedError(`${name} ${tagValue} in its tags but ${sidecarValue} in its .aux.xml file`);
  }

  return {
    noData: mergeField("noData", "no-data value"),
    scale: mergeField("scale", "scale") ?? 1,
    offset: mergeField("offset", "offset") ?? 0,
  };
}
