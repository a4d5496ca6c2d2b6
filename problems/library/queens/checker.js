// A function body: stdin, stdout and answer are in scope.
const SIZE = 10;
const rows = stdout.trim().split(/\s+/, SIZE + 1);
if (rows.length !== SIZE || !rows.every((row) => row.length === SIZE && /^[Q.]+$/.test(row))) {
  return { score: 0, message: `Give ${SIZE} lines of ${SIZE} characters, each a Q or a dot.` };
}

const queens = rows.flatMap((row, y) => [...row].flatMap((square, x) => (square === "Q" ? [{ x, y }] : [])));
const place = ({ x, y }) => `row ${y + 1}, column ${x + 1}`;
for (const [i, a] of queens.entries()) {
  const attacks = (b) => a.x === b.x || a.y === b.y || Math.abs(a.x - b.x) === Math.abs(a.y - b.y);
  const b = queens.slice(i + 1).find(attacks);
  if (b) return { score: 0, message: `The queen in ${place(a)} attacks the one in ${place(b)}.` };
}
return { score: queens.length / SIZE, message: `${queens.length} of ${SIZE} queens.` };
