const [, ...texts] = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);

for (const text of texts) {
  const left = [];
  for (const bracket of text) {
    if (["()", "[]", "{}"].includes(left.at(-1) + bracket)) left.pop();
    else left.push(bracket);
  }
  console.log(left.length === 0 ? "yes" : "no");
}
