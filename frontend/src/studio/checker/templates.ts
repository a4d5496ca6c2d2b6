export const TEMPLATES = ["anyOrder", "tolerance", "anyValid", "partial"] as const;
export type Template = (typeof TEMPLATES)[number];

export const CHECKER_FILES = { Python: "checker.py", JavaScript: "checker.js" };
export type CheckerLanguage = keyof typeof CHECKER_FILES;

/** Checkers to start from. None throws, whatever a student prints. */
export const templates: Record<Template, Record<CheckerLanguage, string>> = {
  anyOrder: {
    Python: `from collections import Counter


def check(stdin, stdout, answer):
    got = Counter(stdout.split())
    want = Counter(answer.split())
    missing = (want - got).total()
    extra = (got - want).total()
    if missing or extra:
        message = f"{missing} missing, {extra} extra"
        return {"score": 0, "message": message}
    return True
`,
    JavaScript: String.raw`const words = (text) => text.match(/\S+/g) ?? [];

function check(stdin, stdout, answer) {
  const got = words(stdout).sort();
  const want = words(answer).sort();
  if (got.join(" ") !== want.join(" ")) {
    return { score: 0, message: "Not the right items" };
  }
  return true;
}
`,
  },
  tolerance: {
    Python: `from math import isclose

EPS = 1e-6  # absolute or relative


def close(a, b):
    try:
        return isclose(float(a), float(b), rel_tol=EPS, abs_tol=EPS)
    except ValueError:
        return a == b


def check(stdin, stdout, answer):
    got, want = stdout.split(), answer.split()
    if len(got) != len(want):
        return {"score": 0, "message": "Wrong number of values"}
    for place, (a, b) in enumerate(zip(got, want), 1):
        if not close(a, b):
            return {"score": 0, "message": f"Value {place} is off"}
    return True
`,
    JavaScript: String.raw`const EPS = 1e-6; // absolute or relative

const words = (text) => text.match(/\S+/g) ?? [];
const close = (a, b) =>
  a === b || Math.abs(a - b) <= EPS * Math.max(1, Math.abs(b));

function check(stdin, stdout, answer) {
  const got = words(stdout);
  const want = words(answer);
  if (got.length !== want.length) {
    return { score: 0, message: "Wrong number of values" };
  }
  const off = got.findIndex((word, i) => !close(word, want[i]));
  return off < 0 || { score: 0, message: "Value " + (off + 1) + " is off" };
}
`,
  },
  anyValid: {
    Python: `# Test the output against the input, not the expected output.
# Here: any two positive integers that add up to n.
def check(stdin, stdout, answer):
    n = int(stdin)
    try:
        a, b = map(int, stdout.split())
    except ValueError:
        return {"score": 0, "message": "Print two integers"}
    if a < 1 or b < 1:
        return {"score": 0, "message": "Both must be positive"}
    if a + b != n:
        return {"score": 0, "message": "The sum is not n"}
    return True
`,
    JavaScript: String.raw`// Test the output against the input, not the expected output.
// Here: any two positive integers that add up to n.
function check(stdin, stdout, answer) {
  const n = BigInt(stdin);
  const pair = /^\s*(-?\d{1,99})\s+(-?\d{1,99})\s*$/.exec(stdout);
  if (!pair) return { score: 0, message: "Print two integers" };
  const [a, b] = pair.slice(1).map(BigInt);
  if (a < 1 || b < 1) return { score: 0, message: "Both must be positive" };
  if (a + b !== n) return { score: 0, message: "The sum is not n" };
  return true;
}
`,
  },
  partial: {
    Python: `def lines(text):
    return [line.strip() for line in text.strip().split("\\n")]


# Each right line earns its share. Extra lines dilute the score.
def check(stdin, stdout, answer):
    got, want = lines(stdout), lines(answer)
    right = sum(a == b for a, b in zip(got, want))
    total = max(len(got), len(want))
    message = f"{right} of {total} lines are right"
    return {"score": right / total, "message": message}
`,
    JavaScript: String.raw`const lines = (text) => text.trim().split("\n").map((s) => s.trim());

// Each right line earns its share. Extra lines dilute the score.
function check(stdin, stdout, answer) {
  const got = lines(stdout);
  const want = lines(answer);
  const right = got.filter((line, i) => line === want[i]).length;
  const total = Math.max(got.length, want.length);
  const message = right + " of " + total + " lines are right";
  return { score: right / total, message };
}
`,
  },
};
