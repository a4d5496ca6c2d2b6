const fs = require("fs");

const words = (file) => fs.readFileSync(file, "utf8").toLowerCase().match(/[a-z]+/g) ?? [];
const counts = new Map();
for (const word of words("text.txt")) counts.set(word, (counts.get(word) ?? 0) + 1);
for (const word of words("ignored.txt")) counts.delete(word);

const top = [...counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1)).slice(0, 3);
fs.writeFileSync("top.txt", top.map(([word, count]) => `${word}\t${count}\n`).join(""));
