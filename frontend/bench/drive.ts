// The hands and eyes of server/internal/bench/ways_page.go, which holds the stopwatch.
// Pressing and waiting happen inside the page, since a locator's checks and pauses would be timed too.
import { createInterface } from "node:readline";
import { chromium, type Page } from "@playwright/test";
import { editor, writeCode } from "../e2e/support/actions";
import { launchOptions } from "../e2e/support/browser";

type Action = Partial<Record<"open" | "guest" | "code" | "press" | "await", string>>;

async function act(page: Page, { open, guest, code, press, await: text }: Action): Promise<void> {
  if (open) {
    await page.goto(`${open}?guest=${guest}`);
    await editor(page).waitFor();
  }
  if (code) await writeCode(page, code);
  if (press) {
    await page.waitForFunction((label) => {
      const controls = [...document.querySelectorAll<HTMLElement>("a, button:enabled")];
      const control = controls.find((each) => each.textContent?.trim().startsWith(label));
      control?.click();
      return !!control;
    }, press);
  }
  if (text) {
    await page.waitForFunction((pattern) => {
      const labels = [...document.querySelectorAll("button")].map((each) => each.ariaLabel);
      return new RegExp(pattern, "s").test(document.body.textContent + labels.join());
    }, text);
  }
}

const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({ locale: "en" });
  // Every visit starts with no draft and no consent, as the guest that its address names.
  await page.addInitScript(() => {
    const token = new URLSearchParams(location.search).get("guest");
    localStorage.clear();
    localStorage.setItem(`tryout:guest:${location.origin}`, JSON.stringify(token));
  });
  for await (const line of createInterface({ input: process.stdin })) {
    let failure = "";
    try {
      for (const action of JSON.parse(line) as Action[]) await act(page, action);
    } catch (error) {
      failure = `${error}\nthe page ends:\n${(await page.innerText("body")).slice(-1000)}`;
    }
    console.log(JSON.stringify(failure));
  }
} finally {
  await browser.close();
}
