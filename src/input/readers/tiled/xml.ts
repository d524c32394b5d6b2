import { XMLParser } from "fast-xml-parser";
import type { TiledNode } from "./document.ts";

/** An element has its attributes under `:@` and its children under its tag. A text node has only `#text`. */
type XmlElement = Record<string, unknown>;

const LAYER_TYPES = new Map([
  ["layer", "tilelayer"],
  ["objectgroup", "objectgroup"],
  ["imagelayer", "imagelayer"],
  ["group", "group"],
]);

/** Parses a TMX, TSX or TX file into the structure of its JSON equivalent. Returns null if `rootTag` is not closed. */
export function parseXml(text: string, rootTag: string): TiledNode | null {
  if (!new RegExp(`(</${rootTag}>|<${rootTag}\\s[^<]*/>)$`).test(text.trimEnd().slice(-1000))) return null;
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: "",
    parseTagValue: false,
    preserveOrder: true,
    stopNodes: ["*.data"],
  });
  const root = parser.parse(text).find((element: XmlElement) => rootTag in element);
  return root ? convertElement(root, rootTag) : null;
}

function convertElement(element: XmlElement, tag: string): TiledNode {
  const node: Record<string, unknown> = { ...(element[":@"] as object) };
  const appendChild = (key: string, child: TiledNode): void => {
    node[key] ??= [];
    (node[key] as TiledNode[]).push(child);
  };
  for (const childElement of element[tag] as XmlElement[]) {
    const childTag = Object.keys(childElement).find((key) => key !== ":@") as string;
    if (childTag === "#text") {
      node.content = childElement[childTag];
      continue;
    }
    const child = convertElement(childElement, childTag);
    if (LAYER_TYPES.has(childTag) && tag !== "tile")
      appendChild("layers", { ...child, type: LAYER_TYPES.get(childTag) });
    else if (childTag === "tileset" && tag === "map") appendChild("tilesets", child);
    else if (childTag === "object" && tag === "objectgroup") appendChild("objects", child);
    else if (childTag === "tile") appendChild("tiles", child);
    else if (childTag === "polygon") node.polygon = parsePoints(String(child.points));
    else if (childTag === "image") Object.assign(node, { imagewidth: child.width, imageheight: child.height });
    else if (childTag === "data") {
      Object.assign(node, { encoding: child.encoding, compression: child.compression, data: child.content });
    } else node[childTag] = child;
  }
  return node;
}

function parsePoints(text: string): TiledNode[] {
  return text
    .trim()
    .split(/\s+/)
    .map((pair) => {
      const [x, y = "?"] = pair.split(",");
      return { x, y };
    });
}
