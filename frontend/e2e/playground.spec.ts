import {
  button,
  chooseLanguage,
  editor,
  expectAccessible,
  output,
  runCode,
  status,
  typeLine,
  writeCode,
} from "./support/actions";
import { expect, test } from "./support/fixtures";

const SUM_LINES = "import sys\nprint('total', sum(map(int, sys.stdin)))";

test("input is typed and ended, or prepared, and a run can be stopped", async ({ page }) => {
  await page.goto("/");
  await runCode(page, SUM_LINES);
  await typeLine(page, "40");
  await typeLine(page, "2");
  await expectAccessible(page);
  await page.keyboard.press("Control+d");
  await expect(output(page)).toContainText("total 42");
  await expect(editor(page)).toBeFocused();

  await page.getByRole("tab", { name: "Input" }).click();
  await page.getByLabel("Prepared input").fill("1\n2\n3");
  await button(page, "Run").click();
  await expect(output(page)).toHaveText("total 6");

  await runCode(page, "print('spinning')\nwhile True: pass");
  await expect(output(page)).toContainText("spinning");
  await button(page, "Stop").click();
  await expect(status(page, "Stopped")).toBeVisible();
  await expect(output(page)).toContainText("spinning");
});

test("files and drafts survive a reload, and a link shares them without touching the reader's draft", async ({
  page,
}) => {
  await page.goto("/");
  await writeCode(page, "import tools\ntools.fail()");
  await button(page, "New file").click();
  await page.getByLabel("File name").fill("../tools.py");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByText("Output appears here")).toBeAttached();
  await page.keyboard.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("Use letters, digits");
  await page.getByLabel("File name").fill("tools.py");
  await page.keyboard.press("Enter");
  await expect(editor(page)).toBeFocused();
  await writeCode(page, "def fail():\n    raise ValueError('from tools')");
  await chooseLanguage(page, "C");
  await page.reload();
  await expect(editor(page)).toContainText("stdio.h");
  await chooseLanguage(page, "Python");

  await button(page, "Run").click();
  await output(page).getByRole("button", { name: "tools.py" }).click();
  await expect(page.locator(".mark-note")).toHaveText("ValueError: from tools");
  await expectAccessible(page);

  await button(page, "Share").click();
  const linkField = page.getByRole("textbox", { name: "Link" });
  await expect(linkField).toHaveValue(/#code=/);
  const link = await linkField.inputValue();
  await page.keyboard.press("Escape");
  await writeCode(page, "# my own work");
  await page.goto(link);
  await page.getByRole("tab", { name: "tools.py" }).click();
  await expect(editor(page)).toContainText("from tools");
  await button(page, "Back to my draft").click();
  await page.getByRole("tab", { name: "tools.py" }).click();
  await expect(editor(page)).toHaveText("# my own work");

  await page.goto(link.slice(0, -9));
  await expect(page.getByText("This link is incomplete")).toBeVisible();
});

test("the editor completes, and an example asks before it replaces work", async ({ page }) => {
  await page.goto("/");
  await writeCode(page, "velocity = 3\n");
  // The language, which colours and completes, is fetched after the editor.
  await expect(editor(page).locator("span", { hasText: "3" })).toBeVisible();
  await page.keyboard.type("veloc");
  await page.getByRole("option", { name: "velocity" }).click();
  await expect(editor(page)).toHaveText("velocity = 3velocity");

  await button(page, "Examples").click();
  await page.getByRole("menuitem", { name: "Draw a picture" }).click();
  await button(page, "Replace").click();
  await button(page, "Run").click();
  await expect(page.getByRole("img", { name: "sunflower.svg" })).toHaveJSProperty("naturalWidth", 320);
});

test("a flood of output leaves a small page that still answers", async ({ page }) => {
  await page.goto("/");
  await runCode(page, "while True:\n    print('flood\\n' * 1000)");
  // Finding by role would lay out the output that the page itself leaves alone.
  await expect(page.locator(".console-status")).toContainText("Output limit exceeded");
  await expect(page.locator(".console-note").first()).toHaveText("Earlier output has scrolled away.");
  expect(await page.locator(".console-text *").count()).toBeLessThan(500);
  await runCode(page, "print('calm')");
  await expect(output(page)).toHaveText("calm");
});

test("a run outlives a broken connection, with nothing lost or repeated", async ({ page, relay }) => {
  await page.goto(relay.url);
  await runCode(page, "print('before')\nprint('after', input())");
  await expect(output(page)).toContainText("before");
  relay.cut();
  await expect(status(page, "Reconnecting")).toBeVisible();
  await typeLine(page, "offline");
  relay.down = false;
  await expect(output(page)).toHaveText("before\noffline\nafter offline");

  relay.cut();
  await button(page, "Run").click();
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
  relay.down = false;
  await runCode(page, "print('back')");
  await expect(output(page)).toHaveText("back");
});

test.describe("on a Russian phone", () => {
  test.use({ locale: "ru-RU", viewport: { width: 360, height: 700 }, hasTouch: true });

  test("every page fits, and the language and theme chosen are kept", async ({ page }) => {
    for (const [path, landmark] of [
      ["/signin", "Войти"],
      ["/problems", "Задачи"],
      ["/problems/sum", "Примеры"],
      ["/", "Песочница"],
    ] as const) {
      await page.goto(path);
      await expect(page.getByRole("heading", { name: landmark })).toBeAttached();
      expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(360);
    }
    await button(page, "Тема").click();
    await page.getByRole("menuitemradio", { name: "Тёмная" }).click();
    await button(page, "Язык интерфейса").click();
    await page.getByRole("menuitemradio", { name: "中文" }).click();
    await expect(button(page, "运行")).toBeVisible();
    await page.reload();
    await expect(page.locator("html")).toHaveAttribute("lang", "zh");
    await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  });
});
