import type { Example } from ".";

export const javascript: Example[] = [
  {
    name: "greeting",
    files: {
      "main.js": `const readline = require("readline");

const terminal = readline.createInterface({
  input: process.stdin,
  output: process.stdout,
});

// Press Run, then type your answer in the console.
terminal.question("What is your name? ", (name) => {
  console.log("Hello, " + name + "!");
  terminal.close();
});
`,
    },
  },
  {
    name: "primes",
    files: {
      "main.js": `function primesBelow(limit) {
  const composite = new Uint8Array(limit);
  const primes = [];
  for (let n = 2; n < limit; n++) {
    if (composite[n]) continue;
    primes.push(n);
    for (let m = n * n; m < limit; m += n) composite[m] = 1;
  }
  return primes;
}

console.log(primesBelow(100).join(" "));
`,
    },
  },
  {
    name: "words",
    stdin: "the quick fox jumps over the lazy dog\nthe dog barks and the fox runs\n",
    files: {
      "main.js": String.raw`// The text comes from the Input tab.
const text = require("fs").readFileSync(0, "utf8");

const counts = new Map();
for (const word of text.trim().split(/\s+/)) {
  counts.set(word, (counts.get(word) ?? 0) + 1);
}
console.log(counts);
`,
    },
  },
  {
    name: "files",
    files: {
      "main.js": `const { distance } = require("./geometry");

console.log(distance([0, 0], [3, 4]));
`,
      "geometry.js": `exports.distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
`,
    },
  },
];
