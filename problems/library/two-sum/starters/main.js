const [n, value, ...prices] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
// Print two positions, or IMPOSSIBLE.
