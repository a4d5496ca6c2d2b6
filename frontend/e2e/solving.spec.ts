import { readFile } from "node:fs/promises";
import {
  button,
  chooseLanguage,
  editor,
  expectAccessible,
  output,
  PASSWORD,
  register,
  runCode,
  status,
  writeCode,
} from "./support/actions";
import { expect, test } from "./support/fixtures";
import { fromRoot, startServer } from "./support/server";

const RIGHT_SUM = "print(sum(map(int, input().split())))";

test("a student fails, sees why, passes, and keeps their guest work on signing up", async ({ page }) => {
  await page.goto("/problems");
  await expect(page.getByRole("link", { name: "Dominoes" })).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Search problems").fill("plus b");
  await page.getByRole("listitem").click();
  await expect(page.locator(".katex").first()).toBeVisible();
  await expect(editor(page)).toContainText("Print their sum");

  await runCode(page, "print('\\u00a0' + str(sum(map(int, input().split()))))");
  await expect(status(page, "Wrong answer")).toContainText("0 of 2 tests passed");
  await expect(page.locator(".diff .invisible")).toHaveText("U+00A0");
  await expectAccessible(page);

  await writeCode(page, "a, b = map(int, input().split())\nprint(a + b if abs(a) < 1000 else 0)");
  await button(page, "Submit").click();
  await expect(page.getByText("This test is hidden")).toBeVisible();
  await writeCode(page, RIGHT_SUM);
  await page.keyboard.press("ControlOrMeta+Shift+Enter");
  await expect(status(page, "Accepted")).toContainText("100 / 100");
  await expect(page.getByRole("button", { name: /^Test .*: Accepted$/ })).toHaveCount(8);

  await page.getByRole("tab", { name: "Own input" }).click();
  await page.getByLabel("Prepared input").fill("20 22");
  await button(page, "Run on this input").click();
  await expect(output(page)).toHaveText("42");

  await page.getByRole("link", { name: "Sign in" }).click();
  await register(page, "Student");
  await expect(page).toHaveURL(/problems\/sum$/);
  await page.reload();
  await page.getByRole("tab", { name: "Submissions" }).click();
  await expect(page.getByRole("listitem")).toHaveCount(2);
  await page.getByRole("listitem").last().click();
  await expect(editor(page.getByRole("dialog"))).toContainText("else 0");
  await expectAccessible(page);
  await button(page, "Open in the editor").click();
  await button(page, "Replace").click();
  await expect(editor(page)).toContainText("else 0");

  await page.getByRole("link", { name: "All problems" }).click();
  await expect(page.getByRole("link", { name: "A plus B" }).getByRole("img", { name: "Solved" })).toBeVisible();
});

test("signing out leaves no work in any tab for the next person", async ({ page, context }) => {
  await page.goto("/signin");
  await register(page, "Leaver");
  await writeCode(page, "my_secret = 1");
  const other = await context.newPage();
  await other.goto("/problems/sum");
  await writeCode(other, "my_secret = 2");

  await button(page, "Leaver").click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await button(page.getByRole("dialog"), "Sign out").click();
  await expect(editor(page)).toContainText("What is your name?");
  await expect(editor(other)).toContainText("Print their sum");
  await expect(other.getByRole("link", { name: "Sign in" })).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain("my_secret");
});

test("cases light up one by one, and groups show their scores", async ({ page }) => {
  await page.goto("/problems/dominoes");
  await chooseLanguage(page, "C");
  await writeCode(page, await readFile(fromRoot("problems/library/dominoes/solutions/linear/recurrence.c"), "utf8"));
  // The first huge test runs to its time limit, so the page is seen between the cases before it and the verdict.
  const midway = page.waitForFunction(() => document.querySelector("button.tile") && document.querySelector("i.tile"));
  await button(page, "Submit").click();
  await midway;
  await expect(page.getByTitle("Score")).toHaveText("50 / 100");
  await expect(page.locator(".case-group", { hasText: "medium" })).toContainText("30 / 30");
  await expect(page.locator(".case-group", { hasText: "huge" })).toContainText("0 / 50");
  await expect(page.getByRole("button", { name: "Test huge/1: Time limit exceeded" })).toHaveAttribute(
    "aria-pressed",
    "true",
  );
});

test("a problem can take an answer instead of a program", async ({ page }) => {
  await page.goto("/problems/riddle");
  await writeCode(page, "42");
  await expect(button(page, "Run")).toHaveCount(0);
  await button(page, "Submit").click();
  await expect(status(page, "Accepted")).toBeVisible();

  await page.goto("/problems/absent");
  await expect(page.getByText("This could not be loaded")).toBeVisible();
});

test("hostile text in statements, names, output and images stays text", async ({ page }) => {
  const markup = "<img src=x onerror=alert(1)>";
  await page.goto("/signin?next=//example.invalid");
  await register(page, markup);
  await expect(button(page, markup)).toBeVisible();
  await expect(page).toHaveURL("/");

  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="alert(1)"/>`;
  await runCode(page, `print('${markup}')\nopen('a.svg', 'w').write('${svg}')`);
  await expect(output(page)).toContainText(markup);
  await expect(output(page).locator("img")).toHaveJSProperty("naturalWidth", 9);

  await page.goto("/problems/hostile");
  await expect(page.getByRole("heading", { level: 2, name: markup })).toBeVisible();
  await expect(page.getByRole("img", { name: "A square" })).toHaveJSProperty("naturalWidth", 24);
  await expect(page.locator(".katex").first()).toBeVisible();
  await runCode(page, `print('${markup}!')`);
  await expect(page.locator(".diff")).toContainText(`${markup}!`);
  await expect(
    page.locator("main").locator("script, iframe, [onerror], [onclick], [href^=javascript], img[src=x]"),
  ).toHaveCount(0);
});

test("the first start leads to an account, which signs out and in again", async ({ page }) => {
  const fresh = await startServer();
  try {
    await page.goto(`${fresh.url}/signin`);
    await expect(page.getByText("This server has no accounts yet")).toBeVisible();
    await page.goto(fresh.setupLink);
    await page.getByLabel("Username").fill("admin");
    await page.getByLabel("Password").fill("an old password");
    await expectAccessible(page);
    await button(page, "Create account").click();

    await button(page, "admin").click();
    await page.getByRole("menuitem", { name: "Change password" }).click();
    await page.getByLabel("Current password").fill("an old password");
    await page.getByLabel("New password").fill(PASSWORD);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog")).toHaveCount(0);
    await button(page, "admin").click();
    await Promise.all([page.waitForEvent("load"), page.getByRole("menuitem", { name: "Sign out" }).click()]);

    await page.getByRole("link", { name: "Sign in" }).click();
    await page.getByLabel("Username").fill("admin");
    await page.getByLabel("Password").fill("an old password");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("alert")).toContainText("wrong");
    await page.getByLabel("Password").fill(PASSWORD);
    await page.keyboard.press("Enter");
    await expect(button(page, "admin")).toBeVisible();
  } finally {
    await fresh.stop();
  }
});
