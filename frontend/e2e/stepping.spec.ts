import type { Locator, Page } from "@playwright/test";
import { button, expectAccessible, output, runCode, status, typeLine, writeCode } from "./support/actions";
import { expect, test } from "./support/fixtures";

const box = (page: Page, name: string) => page.getByRole("dialog").getByRole("group", { name, exact: true });
const picture = (scope: Page | Locator) => scope.getByRole("img", { name: "Turtle drawing" });
const slider = (page: Page) => page.getByRole("slider", { name: "Step" });

async function stepThrough(page: Page, scope: Page | Locator = page): Promise<void> {
  await button(scope, "Step through").click();
  await expect(slider(page)).toBeFocused();
}

const RECURSIVE = `def factorial(n):
    if n < 2:
        return 1
    return n * factorial(n - 1)


print(factorial(int(input("n? "))))`;

const ALIASED = `scores = [3, 1, 2]
same = scores
copy = scores[:]
table = {"rows": [scores, copy]}
same.append("<b>")
table["self"] = table
print(scores, copy)`;

test("a recursive function and an aliased list are stepped through", async ({ page }) => {
  await page.goto("/");
  await runCode(page, RECURSIVE);
  await typeLine(page, "3");
  await expect(output(page)).toContainText("6");
  await stepThrough(page);
  await slider(page).fill("11");
  await expect(status(page, "Step 12 of 15")).toContainText("factorial returns");
  await expect(box(page, "factorial")).toHaveText([/n3$/, /n2$/, /n1returns1$/]);
  await expect(page.getByRole("log", { name: "Output so far" })).toHaveText("n? 3\n");
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await expect(page.locator("[aria-current=step]")).toContainText("print(factorial");
  await page.keyboard.press("Shift+ArrowRight");
  await expect(status(page, "The program has finished")).toBeVisible();
  await page.keyboard.press("Escape");

  await writeCode(page, ALIASED);
  await stepThrough(page);
  await slider(page).fill("5");
  const shared = box(page, "list #1");
  await expect(shared.getByRole("definition")).toHaveText(["3", "1", "2", "'<b>'"]);
  await expect(page.locator(`[data-arrow="${await shared.getAttribute("data-object")}"]`)).toHaveCount(3);
  await expectAccessible(page);
  await page.keyboard.press("ArrowLeft");
  await expect(shared.getByRole("definition")).toHaveCount(3);

  await page.keyboard.press("End");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 380, height: 760 });
  await expect(shared).toBeInViewport();
});

test("a turtle draws in the console, and in step with the slider", async ({ page }) => {
  await page.goto("/");
  await button(page, "Examples").click();
  await page.getByRole("menuitem", { name: "Turtle" }).click();
  await button(page, "Run").click();
  await expect(picture(page).locator("path").first()).toBeAttached();
  await expect(picture(page).locator("text")).toHaveCount(0);
  await button(page, "Skip to the end").click();
  await expect(picture(page).locator("text")).toHaveText("Tryout");
  await page.setViewportSize({ width: 380, height: 760 });
  await expect(picture(page)).toBeInViewport({ ratio: 1 });
  await page.setViewportSize({ width: 1280, height: 800 });

  await stepThrough(page);
  const drawn = picture(page.getByRole("dialog"));
  await expect(drawn.locator("path")).toHaveCount(0);
  await slider(page).fill("44");
  await expect(drawn.locator("path")).toHaveCount(3);
});

test("a failed visible test can be stepped through, and a hidden one cannot", async ({ page }) => {
  await page.goto("/problems/roman");
  await runCode(page, "def roman(number):\n    return 'I' * number");
  await stepThrough(page);
  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await expect(box(page, "roman")).toContainText("'II");
  await expect(page.getByRole("heading", { name: "Expected output" })).toBeVisible();
  await page.keyboard.press("Escape");

  await page.goto("/problems/sum");
  await writeCode(page, "a, b = map(int, input().split())\nprint(a + b if abs(a) < 1000 else 0)");
  await button(page, "Submit").click();
  await expect(page.getByText("This test is hidden")).toBeVisible();
  await expect(button(page, "Step through")).toHaveCount(0);
});

test("an embed steps round its hidden set-up, asks for input, and says when it cut", async ({ page, server, site }) => {
  const setup = '<script type="text/plain" data-setup>import turtle\nside = 40</script>';
  const code = "turtle.circle(side, int(input()))\nwhile True:\n    side += 1";
  await page.goto(site.publish(server.url, `<try-out lang="python">${setup}<pre>${code}</pre></try-out>`));
  await button(page, "Run").click();
  await button(page, "Stop").click();
  await button(page, "Step through").click();
  await typeLine(page.getByRole("dialog"), "270");
  await expect(page.getByText("Only the first 19,998 steps were recorded")).toBeVisible({ timeout: 30_000 });
  await expect(page.locator("[aria-current=step]")).toHaveText("1turtle.circle(side, int(input()))");
  await page.keyboard.press("End");
  await expect(box(page, "Global variables")).toContainText("side10038");
  await expect(picture(page).locator("path")).toHaveCount(1);
});
