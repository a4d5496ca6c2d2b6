const n = Number(require("fs").readFileSync(0, "utf8"));

let [before, ways] = [1, 1];
for (let k = 1; k <= n / 2; k++) [before, ways] = [ways, 4 * ways - before];
console.log(n % 2 ? 0 : ways);
