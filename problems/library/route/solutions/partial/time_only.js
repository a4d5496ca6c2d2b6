const [n, m, ...roads] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);

const times = Array(n + 1).fill(Infinity);
times[1] = 0;
for (let changed = true; changed; ) {
  changed = false;
  for (let i = 0; i < 3 * m; i += 3) {
    const [a, b, time] = roads.slice(i, i + 3);
    const arrival = Math.min(times[a], times[b]) + time;
    if (arrival < Math.max(times[a], times[b])) {
      times[times[a] > times[b] ? a : b] = arrival;
      changed = true;
    }
  }
}
console.log(times[n] === Infinity ? -1 : times[n]);
