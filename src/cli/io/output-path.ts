import { closeSync, constants, lstatSync, openSync, readdirSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { GridSearchError, quotePath } from "../../util/errors.ts";
import { type DescriptorWriter, replaceFile } from "./replace-file.ts";

/** Matches the resolved path of a file descriptor. Captures the process ID, if there is one, and the descriptor number. */
const DESCRIPTOR_PATH_PATTERN = /^\/(?:dev|proc\/(\d+)(?:\/task\/\d+)?)\/fd\/(\d+)$/;

/** Calls `writeContents` with a descriptor for `path`. Replaces a regular file; appends to a descriptor, device or pipe. */
export async function writeToPath(path: string, writeContents: DescriptorWriter): Promise<void> {
  // statSync throws on a cycle of symbolic links, so followLinks terminates.
  const stats = statSync(path, { throwIfNoEntry: false });
  const resolvedPath = followLinks(path);
  const [descriptorPath, processId, descriptorNumber] = DESCRIPTOR_PATH_PATTERN.exec(resolvedPath) ?? [];
  if (descriptorPath && (!processId || resolvedPath.startsWith(`${realpathSync("/proc/self")}/`))) {
    if (!stats || (processId && isEventLoopDescriptor(resolvedPath))) {
      throw new GridSearchError(
        `cannot write ${quotePath(path)}: descriptor ${descriptorNumber} is not open; redirect it first`,
      );
    }
    return writeContents(Number(descriptorNumber));
  }
  const isRegularFile = stats ? stats.isFile() : !path.endsWith("/");
  if (!descriptorPath && isRegularFile) return replaceFile(resolvedPath, writeContents);
  const fd = openSync(path, constants.O_WRONLY | constants.O_APPEND);
  try {
    await writeContents(fd);
  } finally {
    closeSync(fd);
  }
}

/** Resolves symbolic links. Unlike `realpath`, it stops at a descriptor path, and follows a dangling link. */
function followLinks(path: string): string {
  const directory = realpathSync.native(dirname(path));
  const resolvedPath = join(directory, basename(path));
  if (
    DESCRIPTOR_PATH_PATTERN.test(resolvedPath) ||
    !lstatSync(resolvedPath, { throwIfNoEntry: false })?.isSymbolicLink()
  )
    return resolvedPath;
  const target = readlinkSync(resolvedPath);
  return followLinks(isAbsolute(target) ? target : `${directory}/${target}`);
}

/**
 * Whether `descriptorPath`, in /proc, belongs to the event loop, where a write would crash Node. Such a descriptor is an
 * anonymous inode, or a pipe whose read end is also in this process. The link of a read end has mode 0o500.
 */
function isEventLoopDescriptor(descriptorPath: string): boolean {
  const target = readlinkSync(descriptorPath);
  if (!target.startsWith("pipe:")) return target.startsWith("anon_inode:");
  return readdirSync(dirname(descriptorPath)).some((name) => {
    const otherPath = join(dirname(descriptorPath), name);
    const mode = lstatSync(otherPath, { throwIfNoEntry: false })?.mode ?? 0;
    return (mode & constants.S_IRWXU) === 0o500 && readlinkSync(otherPath) === target;
  });
}
