import { type TiledNode, toNode } from "./document.ts";

/** Parses a JSON or XML document. Returns null if it is malformed, or XML without the element `rootTag`. */
export async function parseDocument(text: string, rootTag: string): Promise<TiledNode | null> {
  const xml = /^\s*</.test(text) ? await import("./xml.ts") : null;
  try {
    return xml ? xml.parseXml(text, rootTag) : toNode(JSON.parse(text));
  } catch {
    return null;
  }
}
