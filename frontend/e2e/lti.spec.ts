import type { FrameLocator, Page } from "@playwright/test";
import type { LTIInvitation, LTIOverview } from "../src/api/types";
import { causes } from "../src/lti/refusals";
import { button, chooseLanguage, editor, expectAccessible, status, writeCode } from "./support/actions";
import { launchOptions } from "./support/browser";
import { test as base, expect } from "./support/fixtures";
import { Platform } from "./support/platform";
import type { Server } from "./support/server";
import { HOSTILE, Member, openTab } from "./support/staff";

const test = base.extend<{ platform: Platform }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern for dependencies
  async platform({}, use) {
    const platform = await Platform.start();
    await use(platform);
    platform.stop();
  },
});

const { args = [], ...options } = launchOptions();
// The second takes the place of Playwright's list, which turns off the partitioned storage that people's browsers have.
const blockCookies = [
  "--test-third-party-cookie-phaseout",
  "--disable-features=HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,Translate",
];
test.use({ launchOptions: { ...options, args: [...args, ...blockCookies] } });
test.describe.configure({ mode: "default" });

async function install(page: Page, server: Server, platform: Platform): Promise<void> {
  const { url } = await (await Member.superuser(server)).call<LTIInvitation>("POST", "lti/invitations");
  await expect((await platform.install(page, url)).getByText("Tryout is registered")).toBeVisible();
}

async function submit(tool: FrameLocator, code: string): Promise<void> {
  await chooseLanguage(tool, "Python");
  await writeCode(tool, code);
  await button(tool, "Submit").press("Enter");
}

test("a problem goes from a course's picker to its gradebook, through an outage", async ({
  page,
  context,
  server,
  platform,
}) => {
  const admin = await context.newPage();
  await (await Member.superuser(server)).visit(admin, "/admin");
  await openTab(admin, "Platforms");
  await button(admin, "Invite a platform").click();
  const invitation = await admin.getByLabel("Registration URL").inputValue();
  await admin.keyboard.press("Escape");
  await page.bringToFront();
  let tool = await platform.install(page, invitation);
  // A click can miss a frame that is still growing.
  await button(tool, "Close").press("Enter");
  await expect(page.locator("#tool")).toHaveCount(0);

  tool = await platform.open(page, { user: "Ada", role: "Instructor", pick: true });
  await expect(tool.getByRole("heading", { name: "Choose a problem" })).toBeVisible();
  const cookies = await tool.locator("html").evaluate(() => {
    // biome-ignore lint/suspicious/noDocumentCookie: shows that the browser refuses it
    document.cookie = "probe=1; SameSite=None; Secure";
    return document.cookie;
  });
  expect(cookies, "third-party cookies are blocked").toBe("");
  await tool.getByRole("link", { name: "Write your own" }).press("Enter");
  await button(tool, "New problem").click();
  await tool.getByLabel("Title").fill("Silence");
  await button(tool, "Create").click();
  await button(tool, "Add to course").click();
  await expect(status(tool, "Publish the problem first")).toBeVisible();
  await button(tool, "Publish").click();
  await tool
    .getByRole("dialog")
    .getByRole("button", { name: /^Publish/ })
    .click();
  await expect(tool.getByRole("dialog")).toHaveCount(0);
  await button(tool, "Add to course").click();
  await expect(tool.getByText("Added Silence")).toBeVisible();

  // The new problem's one test wants no output.
  tool = await platform.open(page, { user: HOSTILE });
  await submit(tool, "print('noise')");
  await expect.poll(() => platform.scores(HOSTILE)).toEqual([0]);
  expect((await page.locator("#tool").boundingBox())?.height, "the frame has grown").toBeGreaterThan(700);

  await platform.setDown(true);
  await submit(tool, "pass");
  await expect(status(tool, "Saved, and will be sent again")).toContainText("100%");
  await expect(admin.getByRole("table", { name: "Grades not accepted" })).toContainText("503");
  await platform.setDown(false);
  await button(admin, "Send again now").click();
  await expect.poll(() => platform.scores(HOSTILE)).toEqual([0, 100]);

  tool = await platform.open(page, { user: "Ada", role: "Instructor" });
  await tool.getByRole("tab", { name: "Mistakes" }).press("Enter");
  await expect(tool.getByRole("row", { name: HOSTILE })).toContainText("1 / 1");
  await tool.getByRole("tab", { name: "Students" }).press("Enter");
  await expect(tool.getByRole("row", { name: HOSTILE })).toContainText("In the gradebook");
  await button(tool, HOSTILE).press("Enter");
  await tool.getByRole("dialog").getByRole("listitem").last().getByRole("button").press("Enter");
  await expect(editor(tool)).toContainText("noise");
});

test("a refused launch says what to mend, and an admin mends it", async ({ page, server, platform }) => {
  await install(page, server, platform);
  const tool = await platform.open(page, { user: "Ann", problem: "riddle", fault: "other deployment" });
  await expect(tool.getByRole("alert")).toContainText(causes.lti_deployment);
  await expect(tool.getByRole("alert")).toContainText("deployment-2");

  await (await Member.superuser(server)).visit(page, "/admin?tab=platforms");
  await button(page, "Allow").click();
  await page.getByRole("button", { name: `Change: ${new URL(platform.url).host}` }).click();
  await expect(page.getByLabel("Deployment IDs")).toHaveValue("deployment-1\ndeployment-2");
  await page.keyboard.press("Escape");
  await button(page, "Add by hand").click();
  await page.getByLabel("Issuer").fill("https://moodle.example.edu");
  await page.getByLabel("Client ID").fill("by-hand");
  for (const label of ["Authentication URL", "Access token URL", "Platform's key set URL"]) {
    await page.getByLabel(label).fill(`${platform.url}/unused`);
  }
  await button(page, "Save").click();
  await expect(page.getByRole("row", { name: "moodle.example.edu" })).toContainText("by-hand");
  await expectAccessible(page);
});

test("a frame with no storage anywhere offers a window, which keeps each person's drafts apart", async ({
  page,
  context,
  server,
  platform,
}) => {
  await install(page, server, platform);
  await context.addInitScript(() => {
    if (window === top) return;
    Object.defineProperty(window, "sessionStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  });
  async function openWindow(user: string): Promise<Page> {
    await page.bringToFront();
    const tool = await platform.open(page, { user, problem: "riddle" });
    const [opened] = await Promise.all([context.waitForEvent("page"), tool.getByRole("link").press("Enter")]);
    await expect(opened.getByText(user)).toBeVisible();
    return opened;
  }
  const ann = await openWindow("Ann Lee");
  await writeCode(ann, "my own answer");
  await expectAccessible(ann);
  await ann.reload();
  await expect(ann.getByRole("alert")).toContainText("This session has ended");
  await expect(ann.getByRole("link", { name: "Back to the course" })).toHaveAttribute("href", platform.url);
  await expect(editor(await openWindow("Ann Lee"))).toContainText("my own answer");
  await expect(editor(await openWindow("Bob Roy"))).not.toContainText("my own answer");

  // With the platform's storage, the same frame needs no window.
  const tool = await platform.open(page, { user: "Ann Lee", problem: "riddle", storage: true });
  await writeCode(tool, "not submitted");

  // A session that the server ends leaves the code where it can be copied.
  const admin = await Member.superuser(server);
  const { platforms } = await admin.call<LTIOverview>("GET", "lti/platforms");
  const registered = platforms.find(({ settings }) => settings.issuer === platform.url);
  await admin.request("DELETE", `lti/platforms/${registered?.id}`);
  await button(tool, "Submit").press("Enter");
  await expect(tool.getByRole("alert").filter({ hasText: "This session has ended" }).first()).toBeVisible();
  await expect(editor(tool)).toContainText("not submitted");
});
