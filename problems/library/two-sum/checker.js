function check(stdin, stdout, answer) {
  const [n, value, ...prices] = stdin.trim().split(/\s+/).map(Number);
  const wrong = (message) => ({ score: 0, message });

  if (stdout.trim() === "IMPOSSIBLE") {
    return answer.trim() === "IMPOSSIBLE" || wrong("Some pair does fit.");
  }
  const pair = /^(\d+)\s+(\d+)$/.exec(stdout.trim());
  if (!pair) return wrong("Print two positions, or IMPOSSIBLE.");

  const [i, j] = [Number(pair[1]), Number(pair[2])];
  if (Math.min(i, j) < 1 || Math.max(i, j) > n) return wrong("Positions go from 1 to n.");
  if (i === j) return wrong("The two items must be different.");
  return prices[i - 1] + prices[j - 1] === value || wrong("Those prices do not add up to the card's value.");
}
