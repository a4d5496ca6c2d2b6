import { button, editor, expectAccessible, runCode, status, writeCode } from "./support/actions";
import { expect, test } from "./support/fixtures";
import { fromRoot, startServer } from "./support/server";

const total = (of: string) => `def total(shop):\n    return sum(${of})\n`;
const PRICES = 'int(line.split(",")[1]) for line in open("prices.csv") if line.startswith(shop)';

test("a learner solves a task of their course folder, and compares two solutions on it", async ({ page }) => {
  const server = await startServer(
    "--problems",
    fromRoot("frontend/e2e/testdata/course"),
    "--show-tests",
    "--task-time=3s",
  );
  try {
    await page.goto(`${server.url}/problems`);
    await page.getByRole("link", { name: /Files · 3/ }).click();
    await expect(page.getByText("Add up the prices")).toBeVisible();
    await runCode(page, total("[]"));
    await expect(status(page, "Wrong answer")).toContainText("0 of 2 tests passed");
    await writeCode(page, total(PRICES));
    await button(page, "Submit").click();
    await expect(status(page, "Accepted")).toContainText("100 / 100");

    await page.getByRole("link", { name: "Compare speed" }).click();
    await expect(page.getByText("“Files · 3”")).toBeVisible();
    await expectAccessible(page);
    await page.getByRole("link", { name: "Back to the problem" }).click();
    await writeCode(page, `sum(range(10**6))\n${total(PRICES)}`);
    await page.getByRole("link", { name: "Compare speed" }).click();
    await expect(page.getByRole("tab", { name: "B", exact: true })).toBeVisible();
    await expect(editor(page)).toContainText("range(10**6)");
    await button(page, "Run").click();
    await expect(page.getByRole("region", { name: "Ranking" }).getByRole("listitem")).toContainText([
      /Solution A.*Fastest/,
      /Solution B.*Much slower/,
    ]);
  } finally {
    await server.stop();
  }
});
