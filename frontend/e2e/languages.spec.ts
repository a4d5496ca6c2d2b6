import { button, chooseLanguage, editor, output, runCode, status, typeLine } from "./support/actions";
import { expect, test } from "./support/fixtures";

// Each program's fault is on its third line.
const languages = [
  { name: "Python", faults: ["a = 1\nb = 0\nprint(a / b)\n", "a = 1\nb = 0\nprint(a b)\n"] },
  { name: "JavaScript", faults: ["let a = null;\nlet b = 0;\nconsole.log(a.b);\n", "let a;\nlet b;\nlet = = 1;\n"] },
  { name: "C", faults: ["int main(void) {\n  int a = 1;\n  return a + b;\n}\n"] },
  { name: "C++", faults: ["int main() {\n  int a = 1;\n  return a + b;\n}\n"] },
  {
    name: "Java",
    faults: [
      "public class Renamed {\n  public static void main(String[] args) {\n    int a = 1 / args.length;\n  }\n}\n",
      "public class Main {\n  public static void main(String[] args) {\n    int a = b;\n  }\n}\n",
    ],
  },
];

for (const { name, faults } of languages) {
  test(`a visitor runs ${name}, types an answer, and is led to the line of an error`, async ({ page }) => {
    await page.goto("/");
    await chooseLanguage(page, name);
    await button(page, "Run").click();
    await expect(output(page)).toContainText("What is your name?");
    await expect(page.getByLabel("Type input for the program")).toBeFocused();
    await typeLine(page, "Ада");
    await expect(output(page)).toHaveText("What is your name? Ада\nHello, Ада!");
    await expect(status(page, "Finished")).toBeVisible();
    await expect(page.getByTitle("CPU time")).toHaveText(/\d\sm?s/);
    await expect(page.getByTitle("Memory")).toHaveText(/\d\s[KM]B/);

    for (const code of faults) {
      const faultyLine = code.split("\n")[2] ?? "";
      await runCode(page, code);
      await expect(page.locator(".mark-line.error")).toHaveText(faultyLine);
      await expect(page.locator(".mark-note.error")).not.toBeEmpty();
      await output(page).getByRole("button").first().click();
      await expect(editor(page)).toBeFocused();
      await expect(page.locator(".cm-activeLine")).toHaveText(faultyLine);
    }
  });

  test(`every ${name} example runs cleanly`, async ({ page }) => {
    await page.goto("/");
    await chooseLanguage(page, name);
    await button(page, "Examples").click();
    const examples = await page.getByRole("menuitem").allTextContents();
    await page.keyboard.press("Escape");
    expect(examples.length).toBeGreaterThan(2);
    // The first asks for input, and is run above.
    for (const example of examples.slice(1)) {
      await button(page, "Examples").click();
      await page.getByRole("menuitem", { name: example }).click();
      await expect(page.getByText("Output appears here")).toBeVisible();
      await button(page, "Run").click();
      await expect(status(page, "Finished")).toBeVisible();
      await expect(output(page)).toHaveText(/\d|sunflower\.svg/);
      await expect(page.locator(".compiler, .stderr")).toHaveCount(0);
    }
  });
}
