const [d, c, k] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
console.log((3.14 * (d / 2 - c) ** 2) / k);
