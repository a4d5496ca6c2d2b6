import { readFile } from "node:fs/promises";
import type { FileChooser, Page } from "@playwright/test";
import type { Checks, Problem, Status, Submission } from "../src/api/types";
import {
  CHECKER_FILES,
  type CheckerLanguage,
  TEMPLATES,
  type Template,
  templates,
} from "../src/studio/checker/templates";
import { button, expectAccessible, status, writeCode } from "./support/actions";
import { expect, test } from "./support/fixtures";
import { fromRoot } from "./support/server";
import { expectInert, HOSTILE, Member, openTab } from "./support/staff";

const box = (page: Page, name: string) => page.getByRole("textbox", { name, exact: true });
const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const dialog = (page: Page) => page.getByRole("dialog");

async function write(page: Page, name: string, text: string): Promise<void> {
  await box(page, name).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

async function save(page: Page): Promise<void> {
  await page.keyboard.press("ControlOrMeta+s");
  await expect(status(page, "Unsaved changes")).toHaveCount(0);
}

/** Drops a file or a folder as the system would. A scripted event cannot carry a folder. */
async function drop(page: Page, zone: string, path: string): Promise<void> {
  await region(page, zone).hover();
  const { x = 0, y = 0 } = (await region(page, zone).boundingBox()) ?? {};
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await session.send("Input.dispatchDragEvent", {
      type,
      x: x + 20,
      y: y + 20,
      data: { items: [], files: [path], dragOperationsMask: 1 },
    });
  }
}

async function choose(page: Page, name: string, files: Parameters<FileChooser["setFiles"]>[0]): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  await chooser.setFiles(files);
}

const DIVISORS = "n = int(input())\nprint(*[d for d in range(1, n + 1) if n % d == 0])";
const BACKWARDS = "n = int(input())\nprint(*[d for d in range(n, 0, -1) if n % d == 0])";

test("an instructor goes from nothing to a published, embedded problem with a checker", async ({
  page,
  server,
  site,
}) => {
  test.slow();
  const teacher = await (await Member.superuser(server)).create("ada", "teacher");
  await teacher.visit(page, "/studio");
  await button(page, "New problem").click();
  await page.getByLabel("Title").fill("All divisors");
  await page.keyboard.press("Enter");

  await write(
    page,
    "Statement in Markdown",
    `Print the divisors of a number ($n > 0$), **in any order**.\n\n<img alt=x src=x onerror=alert(1)>`,
  );
  await expect(region(page, "Preview").locator(".katex")).toBeVisible();
  // No line may break between a formula and its brackets.
  await expect(page.locator(".math")).toHaveText(/^\(.+\),$/);
  await expect(page.locator(".math")).toHaveCSS("display", "inline-block");
  await expectInert(page);
  await expectAccessible(page);

  await openTab(page, "Solutions");
  await button(page, "Add a solution").click();
  await button(dialog(page), "Add").click();
  await write(page, "solutions/accepted/main.py", DIVISORS);

  await openTab(page, "Tests");
  await write(page, "Input", "6");
  await button(page, "Add test").click();
  await expect(region(page, "Test 1").getByRole("textbox", { name: "Input" })).toBeVisible();
  await write(page, "Input", "7919");
  await page.getByLabel("Group", { exact: true }).selectOption("New group…");
  await page.getByLabel("Name").fill("large");
  await page.keyboard.press("Enter");
  await button(page, "Fill all from a solution").click();
  await expect(status(page, "2 expected outputs will change")).toBeVisible();
  await button(page, "Use these outputs").click();
  await expect(box(page, "Expected output")).toHaveText("1 7919");
  await expectAccessible(page);

  await openTab(page, "Grading");
  await page.getByLabel("Time, ms").fill("2000");
  await write(page, "Scoring script", "@total_score = 1;\n@x = * 2;");
  await expect(page.locator(".mark-note")).toContainText("Line 2, column 6");
  await expectAccessible(page);
  await box(page, "Scoring script").fill("");

  await openTab(page, "Checker");
  await page.getByPlaceholder("what a student might print").fill("6 3 2 1");
  await expect(region(page, "Try an output")).toContainText("Wrong answer");
  await page.getByRole("button", { name: "Any order" }).click();
  await expect(region(page, "Try an output")).toContainText("Accepted");
  await button(region(page, "Try an output"), "Keep as a test").click();
  await page.getByRole("menuitem", { name: "Must get: Accepted" }).click();
  await expect(region(page, "The checker’s own tests")).toContainText("6 3 2 1");
  await expect(status(page, "All as expected")).toBeVisible();

  await write(
    page,
    "checker.py",
    "def check(stdin, stdout, answer):\n    print('saw', stdout.split())\n    return int(stdout) > 0",
  );
  await expect(page.locator(".mark-line")).toContainText("return int(stdout)");
  await expect(page.locator(".mark-note")).toContainText("ValueError");
  await expect(region(page, "Reference outputs")).toContainText("saw ['1', '7919']");
  await expect(region(page, "The checker’s own tests")).toContainText("Should be: Accepted");
  await expectAccessible(page);

  await page.reload();
  await expect(box(page, "checker.py")).toContainText("saw");
  await button(page, "Templates").click();
  await openTab(page, "JavaScript");
  await page.getByRole("button", { name: "Any order" }).click();
  await expect(status(page, "All as expected")).toBeVisible();

  await button(page, "Publish").click();
  await expect(status(page, "Publishing also saves")).toBeVisible();
  await expect(status(page, "gets the verdict it should")).toBeVisible();
  await expect(dialog(page).getByRole("columnheader", { name: "large" })).toBeVisible();
  await button(dialog(page), "Publish").click();
  const snippet = await box(page, "Embed").inputValue();
  expect(snippet).not.toContain("7919");
  expect(snippet).toContain(`<script src="${server.url}/embed.js" async></script>`);

  // The strict policy would refuse the style that reserves the problem's room.
  site.policy = undefined;
  await page.goto(site.publish(server.url, snippet.replace(/<script.*/, "")));
  await expect(page.getByText("Print the divisors of")).toBeVisible();
  await page.locator(".editor").hover();
  await writeCode(page, BACKWARDS);
  await button(page, "Submit").click();
  await expect(status(page, "Accepted")).toContainText("100 / 100");
});

test("a new checker is tried on past submissions, and says which verdicts it changes", async ({ page, server }) => {
  const root = await Member.superuser(server);
  const [teacher, student] = await Promise.all([root.create("emmy", "teacher"), root.create("eve", "user", HOSTILE)]);
  const tests = [
    { input: "6", expected: "1 2 3 6\n", visible: true },
    { input: "9", expected: "1 3 9\n" },
  ];
  await teacher.call("POST", "problems", { id: "order", title: HOSTILE, tests });
  await teacher.call("PATCH", "problems/order", { state: "published" });
  const submit = (code: string) =>
    student.call<Submission>("POST", "submissions?wait", { problem: "order", language: "python", code });

  await teacher.visit(page, "/studio/order/results");
  await expect(page.getByText("No submissions yet")).toBeVisible();
  await submit(BACKWARDS);
  const row = page.getByRole("row").filter({ hasText: HOSTILE });
  await expect(row.getByRole("img", { name: "Wrong answer" })).toHaveCount(2);

  await openTab(page, "Checker");
  await page.getByRole("button", { name: "Any order" }).click();
  await expect(region(page, "Students’ outputs").getByRole("group").filter({ hasText: "9 3 1" })).toContainText(
    /Was: Wrong answer.*Accepted/,
  );
  await button(page, "Save").click();
  await expect(status(page, "1 of 1 verdict would change")).toBeVisible();
  await expect(row).toContainText(/Wrong answer.*Accepted/);
  await expectAccessible(page);
  await button(page, "Save and rejudge").click();
  await openTab(page, "Results");
  await expect(row.getByRole("img", { name: "Accepted" })).toHaveCount(2);

  await openTab(page, "Checker");
  await write(page, "checker.py", "def check(stdin, stdout, answer):\n    return sum(map(int, stdout.split())) > 0");
  await button(page, "Save").click();
  await expect(status(page, "0 of 1 verdict would change")).toBeVisible();
  await button(dialog(page), "Save").click();
  await expect(status(page, "Unsaved changes")).toHaveCount(0);
  expect((await submit("print('words')")).result?.status).toBe("SE");
  await openTab(page, "Results");
  await expect(page.getByRole("alert")).toContainText("1 submission has a system error");
  await expectInert(page);
  await expectAccessible(page);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Scores").click()]);
  expect(await readFile(await download.path(), "utf8")).toContain(`eve,${HOSTILE},100,100`);
  await button(page, "Show why").click();
  await expect(dialog(page)).toContainText("ValueError");
});

test("a folder is imported, and two people edit it without overwriting each other", async ({ page, server }) => {
  const root = await Member.superuser(server);
  const [author, colleague] = await Promise.all([root.create("grace", "teacher"), root.create("alan", "teacher")]);
  await page.setViewportSize({ width: 390, height: 800 });
  await author.visit(page, "/studio");
  await drop(page, "Drop a problem’s folder or ZIP here", fromRoot("problems/library/two-sum"));
  await button(page, "Create").click();
  await expect(page.getByRole("alert")).toContainText("is taken");
  await page.getByLabel("ID", { exact: true }).fill("pairs");
  await button(page, "Create").click();

  await write(page, "Statement in Markdown", "one\n\ntwo\n\nthree\n");
  await save(page);
  await openTab(page, "Settings");
  await page.getByLabel("Username").fill("alan");
  await button(page, "Add a co-teacher").click();
  await expect(button(page, "Remove alan")).toBeVisible();
  await page.getByLabel("Attempts for each student").fill("3");
  await colleague.call("PATCH", "problems/pairs", { rules: { require_sign_in: true } });
  await button(page, "Apply the rules").click();
  await expect(status(page, "Someone changed the rules")).toBeVisible();
  await expectAccessible(page);
  await button(page, "Apply the rules").click();
  await expect(button(page, "Apply the rules")).toBeDisabled();
  expect(await colleague.call("GET", "problems/pairs")).toMatchObject({
    rules: { require_sign_in: true, max_attempts: 3 },
  });

  const theyWrite = (revision: number, content: string) =>
    colleague.call("PATCH", "problems/pairs/files", { revision, write: [{ name: "statement.md", content }] });
  const stored = async () => (await colleague.request("GET", "problems/pairs/files/statement.md")).text();
  await openTab(page, "Statement");
  await write(page, "Statement in Markdown", "mine\n\ntwo\n\nthree\n");
  await theyWrite(2, "one\n\ntwo\n\ntheirs\n");
  await save(page);
  expect(await stored()).toBe("mine\n\ntwo\n\ntheirs\n");

  await write(page, "Statement in Markdown", "mine\n\nleft\n\ntheirs\n");
  await theyWrite(4, "mine\n\nright\n\ntheirs\n");
  await button(page, "Save").click();
  await expect(page.getByLabel("Their version")).toHaveValue(/right/);
  expect(await stored()).toContain("right");
  await page.getByLabel("What will be saved").fill("left and right");
  await button(dialog(page), "Save").click();
  await expect(status(page, "Unsaved changes")).toHaveCount(0);
  expect(await stored()).toBe("left and right");

  const svg = Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>');
  await choose(page, "Attach a file", { name: "a figure.svg", mimeType: "image/svg+xml", buffer: svg });
  await expect(page.getByRole("img", { name: "a figure.svg" })).toHaveJSProperty("naturalWidth", 9);

  await openTab(page, "Tests");
  await page.getByLabel("Visible to students", { exact: true }).and(page.getByRole("checkbox")).uncheck();
  await button(page, "Upload tests").click();
  await choose(page, "Choose a folder", fromRoot("problems/library/dominoes/tests/huge"));
  await page.getByRole("button", { name: "huge/1" }).click();
  await button(page, "Delete the test").click();
  await button(page, "Delete").click();
  await save(page);
  const { tests, total_tests } = await colleague.call<Problem>("GET", "problems/pairs");
  expect([tests.map(({ name }) => name), total_tests]).toEqual([["sample/2"], 10]);
});

test("every template accepts another right answer, and rejects a wrong one and nonsense", async ({ server }) => {
  const root = await Member.superuser(server);
  await root.call("POST", "problems", { id: "templates", tests: [{ input: "10\n", expected: "4\n6\n" }] });
  const outputs: Record<Template, Record<string, Status>> = {
    anyOrder: { "6 4": "AC", "4 6 6": "WA" },
    tolerance: { "4.0000001 6": "AC", "4.01 6": "WA", "nan 6": "WA" },
    anyValid: { "3 7": "AC", "0 10": "WA", "3 8": "WA" },
    partial: { "4 \n6": "AC", "4\n7": "PARTIAL", "4\n6\n8": "PARTIAL" },
  };
  for (const template of TEMPLATES) {
    for (const [language, content] of Object.entries(templates[template])) {
      const checks = await root.call<Checks>("POST", "problems/templates/checks", {
        draft: { write: [{ name: CHECKER_FILES[language as CheckerLanguage], content }] },
        pasted: Object.keys(outputs[template]).map((output) => ({ test: "1", output })),
      });
      const statuses = [...checks.references, ...checks.nonsense, ...checks.pasted].map((check) => check.status);
      expect(statuses, `${template} in ${language}`).toEqual(["AC", "WA", "WA", ...Object.values(outputs[template])]);
    }
  }
});
