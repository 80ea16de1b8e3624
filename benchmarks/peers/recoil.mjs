// Times recoil-tdf on the files named on standard input, and prints the best seconds for each job as JSON.
import { readFileSync } from "node:fs";
import { dump } from "js-yaml";
import { parse } from "recoil-tdf";

const ROUNDS = 5;
const texts = JSON.parse(readFileSync(0, "utf8")).map((path) => readFileSync(path, "latin1"));
const jobs = {
  parse,
  json: (text) => JSON.stringify(parse(text)),
  yaml: (text) => dump(parse(text)),
};

const best = {};
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, job] of Object.entries(jobs)) {
    const start = performance.now();
    for (const text of texts) job(text);
    best[name] = Math.min(best[name] ?? Infinity, (performance.now() - start) / 1000);
  }
}
console.log(JSON.stringify(best));
