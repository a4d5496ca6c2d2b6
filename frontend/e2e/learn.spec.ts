import type { Locator, Page } from "@playwright/test";
import { button, editor, expectAccessible, runCode, status, writeCode } from "./support/actions";
import { expect, test } from "./support/fixtures";
import { Member, openTab } from "./support/staff";

const card = (scope: Page | Locator) => scope.getByRole("note");

test("a failure comes with its card, and style is remarked on in the editor", async ({ page }) => {
  await page.goto("/");
  await runCode(page, "import os\nage='17'\nprint(age + 1)\n");
  await expect(card(page)).toContainText("Text was used as a number");
  await card(page).getByText("Example").click();
  await expect(card(page)).toContainText("int(age) + 1");

  await page.getByText("2 notes on style").click();
  await expect(page.locator(".findings")).toContainText("It misleads the reader");
  await expect(page.locator(".remark")).toHaveText(["os", "="]);
  await page.locator(".remark").first().hover();
  await expect(page.locator(".remark-tooltip")).toContainText("An import that is not used (F401)");
  await expectAccessible(page);
  await button(page, "line 2").click();
  await page.keyboard.type(" ");
  await expect(page.locator(".remark")).toHaveText(["os"]);

  await page.getByRole("button", { name: "Interface language" }).click();
  await page.getByText("Русский").click();
  await expect(card(page)).toContainText("Текст использован как число");
});

test("on a phone, a card leaves its title and the error in view", async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 720 });
  await page.goto("/");
  await runCode(page, "print('17' + 1)\n");
  await expect(card(page).getByText("Text was used as a number")).toBeInViewport({ ratio: 1 });
  await expect(page.getByText("The program ended with exit code 1.")).toBeInViewport({ ratio: 1 });
});

test("an embed explains a nearly right answer and a syntax error", async ({ page, server, site }) => {
  const tests = JSON.stringify([{ input: "", expected: "YES" }]);
  await page.goto(
    site.publish(server.url, `<try-out lang="python" tests='${tests}'><pre>print( "Yes")</pre></try-out>`),
  );
  await button(page, "Run").click();
  await expect(card(page)).toContainText("Right, except for letter case");
  await expect(page.getByText("1 note on style")).toBeVisible();
  await writeCode(page, "if True\n    pass");
  await editor(page).press("ControlOrMeta+Enter");
  await expect(card(page)).toContainText("A colon is missing");
});

test("a student follows their progress, and a teacher the class", async ({ page, server }) => {
  const root = await Member.superuser(server);
  const student = await root.create("learner", "user", "Mei <b>Lin</b>");
  const submit = (code: string) =>
    student.call("POST", "submissions?wait=true", { problem: "pizza", language: "python", code });
  await submit("print({}[1])\n");
  await submit("print({}[2])\n");

  await student.visit(page, "/problems/pizza");
  await runCode(page, "import statistics\nstatistics.mean([])\n");
  await expect(status(page, "Runtime error")).toBeVisible();
  await expect(card(page)).toContainText("The program stopped with an error");

  await page.getByRole("link", { name: "Learn" }).click();
  const mistake = page.locator(".card-row", { hasText: "KeyError" });
  await expect(mistake).toContainText("in 2 of the last 2Active");
  await mistake.click();
  await expect(mistake).toContainText("d.get(key, default)");
  await expectAccessible(page);
  const download = page.waitForEvent("download");
  await button(page, "Markdown").click();
  expect((await download).suggestedFilename()).toBe("progress.md");

  await openTab(page, "Explanations");
  await page.getByRole("searchbox").fill("Main.java:3: error: ';' expected");
  await expect(page.locator(".card-row[open]")).toContainText("A semicolon is missing");

  await page.context().clearCookies();
  await page.evaluate(() => localStorage.clear());
  await root.visit(page, "/learn/class");
  await expect(page.getByRole("row", { name: "Mei <b>Lin</b>" })).toContainText("KeyError");
  await expect(page.getByRole("row", { name: "statistics.StatisticsError" })).toBeVisible();
  await expectAccessible(page);
});
