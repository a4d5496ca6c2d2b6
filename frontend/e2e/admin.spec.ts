import type { Page } from "@playwright/test";
import type { Languages } from "../src/api/types";
import { button, expectAccessible, PASSWORD, status } from "./support/actions";
import { expect, test } from "./support/fixtures";
import { startServer } from "./support/server";
import { expectInert, HOSTILE, Member, openTab } from "./support/staff";

async function choose(page: Page, subject: string, action: string, confirmed = false): Promise<void> {
  await button(page, `Actions for ${subject}`).click();
  await expect(page.getByRole("menu")).toBeInViewport({ ratio: 1 });
  await page.getByRole("menuitem", { name: action }).click();
  if (confirmed) await button(page.getByRole("dialog"), action).click();
}

// A server of its own, because it disables a language.
test("an admin watches the engines, and manages people, join codes and languages", async ({ page }) => {
  const server = await startServer();
  try {
    const root = await Member.superuser(server);
    const student = await root.create("sam", "user");
    // The answer takes longer than the page's interval between questions.
    await page.route("**/api/v1/queue", (route) => void setTimeout(() => route.continue().catch(() => {}), 1700));
    await root.visit(page, "/admin");
    await expect(page.getByRole("region", { name: "WebAssembly" })).toContainText("Working");
    await expect(page.getByRole("region", { name: "Native sandbox" })).toContainText("Working");
    await expect(page.getByRole("region", { name: "Queue" })).toContainText(/Cores busy\d+ \/ [1-9]/);
    await expectAccessible(page);

    await openTab(page, "People");
    await button(page, "Import a class list").click();
    await page.getByRole("textbox", { name: "Class list" }).fill(`username\tname\nann\t${HOSTILE}\nbob\tBob`);
    await button(page, "Create accounts").click();
    const row = (text: string) => page.getByRole("row").filter({ hasText: text });
    const password = await row("bob").getByRole("cell").locator("code").innerText();
    const signIn = async () => (await root.request("POST", "sessions", { username: "bob", password })).ok;
    await button(page, "Close").click();
    await expect(row("ann")).toContainText(HOSTILE);
    await expectInert(page);

    await choose(page, "ann", "Edit");
    await page.getByLabel("Role").selectOption("Teacher");
    await button(page, "Save").click();
    await expect(row("ann")).toContainText("Teacher");
    expect(await signIn()).toBe(true);
    await choose(page, "bob", "Ban", true);
    await expect(row("bob")).toContainText("Banned");
    expect(await signIn()).toBe(false);
    await choose(page, "sam", "Sign out everywhere", true);
    await expect(status(page, "sam has been signed out")).toBeVisible();
    expect((await student.request("GET", "submissions")).status).toBe(401);
    await expectAccessible(page);

    await openTab(page, "Join codes");
    await button(page, "New join code").click();
    await page.getByLabel("Class").fill("Year 9");
    await page.getByLabel("Seats").fill("30");
    await page.keyboard.press("Enter");
    const join_code = await row("Year 9").getByRole("link").innerText();
    await root.call("POST", "register", { username: "cy", password: PASSWORD, join_code });
    await page.reload();
    await expect(row("Year 9")).toContainText("1 / 30");

    await openTab(page, "Languages");
    await page.setViewportSize({ width: 1280, height: 580 });
    await choose(page, "Java", "Disable");
    await expect(row("Disabled")).toContainText("Java");
    await button(page, "Add a language").click();
    await page.getByLabel("Name", { exact: true }).fill("Shell");
    await page.getByLabel("ID", { exact: true }).fill("sh");
    await page.getByLabel("Default file").fill("main.sh");
    await page.getByLabel("Run command").fill("sh {src}");
    await page.getByLabel("Extensions").fill(".sh\n");
    await expectAccessible(page);
    await button(page, "Save").click();
    await expect(row("Shell")).toContainText("Available");
    const { languages } = await root.call<Languages>("GET", "languages");
    expect(languages.map(({ id }) => id)).toEqual(["python", "javascript", "c", "cpp", "sh"]);
  } finally {
    await server.stop();
  }
});
