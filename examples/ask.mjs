// Runs `gridsearch batch` as a co-process and sends it one query at a time. Usage: node ask.mjs MAP FROM TO...
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const [map, from, ...targets] = process.argv.slice(2);
const child = spawn("gridsearch", ["batch", map, "-", "--format", "json"], { stdio: ["pipe", "pipe", "inherit"] });
const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

for (const to of targets) {
  child.stdin.write(`${from} ${to}\n`);
  const { value } = await answers.next();
  console.log(`${to} costs ${JSON.parse(value).cost}`);
}
child.stdin.end();
