// The cache of V8 bytecode for the bundle. A cache file holds a key, the source, a zero byte and the bytecode.
const { isAscii } = require("node:buffer");
const fs = require("node:fs");
const { dirname, isAbsolute } = require("node:path");

const ROOT = dirname(__dirname);
const BUNDLE_PATH = `${ROOT}/dist/gridsearch.js`;

// V8 accepts bytecode from any Node with the same V8 version, and for any source of the same length, and may then crash.
// The key therefore changes with either file. An install from a git URL has no bundle, but an upgrade replaces its
// package.json.
const sourceStats = fs.statSync(BUNDLE_PATH, { throwIfNoEntry: false }) ?? fs.statSync(`${ROOT}/package.json`);
const CACHE_KEY = [fs.statSync(process.execPath), sourceStats]
  .map(({ ino, size, ctimeMs }) => `${ino} ${size} ${ctimeMs}\n`)
  .join("");

/** Returns each cache path with its required owner: first in the package, then in the user's cache directory. */
function listCacheLocations() {
  const fileName = `node-${process.version}.cache`;
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const userDirectory = XDG_CACHE_HOME || LOCALAPPDATA || `${HOME}/.cache`;
  return [
    { path: `${ROOT}/dist/${fileName}`, ownerId: sourceStats.uid },
    { path: `${userDirectory}/gridsearch/${ROOT.replace(":", "")}/${fileName}`, ownerId: process.geteuid?.() ?? 0 },
  ].filter(({ path }) => isAbsolute(path));
}

/** Returns `{ source, bytecode }` from the first valid cache file, or null. */
function readCache() {
  for (const { path, ownerId } of listCacheLocations()) {
    try {
      // V8 does not detect corrupt bytecode. A complete cache file has mtime 0, and any later write changes that.
      const fd = fs.openSync(path, "r");
      const { uid, mtimeMs } = fs.fstatSync(fd);
      const bytes = uid === ownerId && mtimeMs === 0 ? fs.readFileSync(fd) : Buffer.alloc(0);
      fs.closeSync(fd);
      if (bytes.toString("latin1", 0, CACHE_KEY.length) !== CACHE_KEY) continue;
      const sourceEnd = bytes.indexOf(0);
      const source = bytes.subarray(CACHE_KEY.length, sourceEnd);
      return { source: source.toString(isAscii(source) ? "latin1" : "utf8"), bytecode: bytes.subarray(sourceEnd + 1) };
    } catch {
      // A missing or unreadable file is a cache miss.
    }
  }
  return null;
}

/** Writes the cache to the first location that is private and writable, if there is one. */
function writeCache(source, bytecode) {
  const contents = Buffer.concat([Buffer.from(`${CACHE_KEY}${source}\0`), bytecode]);
  for (const { path, ownerId } of listCacheLocations()) {
    try {
      if (!isPrivateDirectory(dirname(path), ownerId)) continue;
      writeCacheFile(path, contents);
      return;
    } catch {
      // The cache is optional.
    }
  }
}

/** Replaces `path` atomically, so that concurrent runs never read a partial file. */
function writeCacheFile(path, contents) {
  const temporaryPath = `${path}.${process.pid}.tmp`;
  fs.mkdirSync(dirname(path), { recursive: true, mode: 0o755 });
  try {
    fs.writeFileSync(temporaryPath, contents, { flag: "wx", mode: 0o644, flush: true });
    fs.utimesSync(temporaryPath, 0, 0);
    fs.renameSync(temporaryPath, path);
  } finally {
    fs.rmSync(temporaryPath, { force: true });
  }
}

/** Whether `directory`, or its nearest existing ancestor, belongs to the current user and is not world-writable. */
function isPrivateDirectory(directory, ownerId) {
  // Windows has no such modes, and denies other users access to both locations.
  if (!process.geteuid) return true;
  const stats = fs.statSync(directory, { throwIfNoEntry: false });
  if (!stats) return isPrivateDirectory(dirname(directory), ownerId);
  return ownerId === process.geteuid() && stats.uid === ownerId && (stats.mode & fs.constants.S_IWOTH) === 0;
}

module.exports = { BUNDLE_PATH, readCache, writeCache };
