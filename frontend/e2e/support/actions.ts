import { AxeBuilder } from "@axe-core/playwright";
import { expect, type FrameLocator, type Locator, type Page } from "@playwright/test";

type Scope = Page | Locator | FrameLocator;

export const editor = (scope: Scope) => scope.getByRole("textbox", { name: /^Code of/ });
export const output = (scope: Scope) => scope.getByRole("log");
export const button = (scope: Scope, name: string) => scope.getByRole("button", { name, exact: true });
export const status = (scope: Scope, text: string) => scope.getByRole("status").filter({ hasText: text });

export async function writeCode(scope: Scope, code: string): Promise<void> {
  await editor(scope).press("ControlOrMeta+a");
  await editor(scope).page().keyboard.insertText(code);
}

export async function runCode(scope: Scope, code: string): Promise<void> {
  await writeCode(scope, code);
  await editor(scope).press("ControlOrMeta+Enter");
}

export async function chooseLanguage(scope: Scope, label: string): Promise<void> {
  await scope.getByLabel("Language", { exact: true }).selectOption({ label });
}

export async function typeLine(scope: Scope, line: string): Promise<void> {
  const prompt = scope.getByLabel("Type input for the program");
  await prompt.fill(line);
  await prompt.press("Enter");
}

export const PASSWORD = "correct horse battery";

/** Fills in the sign-in page, or the embed's pop-up, as a new student. */
export async function register(page: Page, name: string): Promise<string> {
  const username = `student${Date.now()}`;
  await page.getByRole("tab", { name: "Create account" }).click();
  await page.getByLabel("Full name").fill(name);
  await page.getByLabel("Username").fill(username);
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Create account").click();
  return username;
}

/** Checks the page as it stands, in both themes, for serious and critical axe findings. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    // Describing each element that passes would take longer than the checks.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    // Only colours differ between the themes.
    const { violations } = await (colorScheme === "dark" ? axe.withRules("color-contrast") : axe).analyze();
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    expect(
      serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
    ).toEqual([]);
  }
}
