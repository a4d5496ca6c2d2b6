const [n, value, ...prices] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

function find() {
  const seen = new Map();
  for (let i = n; i >= 1; i--) {
    const partner = seen.get(value - prices[i - 1]);
    if (partner) return `${partner} ${i}`;
    seen.set(prices[i - 1], i);
  }
  return "IMPOSSIBLE";
}

console.log(find());
