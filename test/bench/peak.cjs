// Preloaded to report peak memory. On Linux, maxRSS would include the parent's.
const { existsSync, readFileSync, writeSync } = require("node:fs");

process.on("exit", () => {
  const status = "/proc/self/status";
  const kilobytes = existsSync(status)
    ? /VmHWM:\s*(\d+)/.exec(readFileSync(status, "utf8"))[1]
    : process.resourceUsage().maxRSS;
  writeSync(2, `peak ${kilobytes * 1024}\n`);
});
