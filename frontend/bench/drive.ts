// The hands and eyes of server/internal/bench/ways_page.go, which holds the stopwatch.
// Pressing and waiting happen inside the page, since a locator's checks and pauses would be timed too.
import { createInterface } from "node:readline";
import { chromium, type Page } from "@playwright/test";
import { writeCode } from "../e2e/support/actions";
import { launchOptions } from "../e2e/support/browser";
import type { Login } from "../src/api/types";

interface Action extends Partial<Record<"open" | "guest" | "upload" | "code" | "press" | "await", string>> {
  login?: Login;
  snippet?: Record<string, string>;
}

async function visit(page: Page, address: string, { login, guest = "", snippet }: Action): Promise<void> {
  await page.context().clearCookies();
  if (login) {
    const { origin } = new URL(address);
    const request = { data: { ...login, cookie: true }, headers: { origin }, failOnStatusCode: true };
    await page.request.post(`${origin}/api/v1/sessions`, request);
  }
  await page.goto(`${address}?guest=${guest}`);
  if (snippet) {
    await page.evaluate((attributes) => {
      const element = document.createElement("try-out");
      for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
      document.body.replaceChildren(element);
    }, snippet);
  }
  await page.locator(".cm-editor, .drop-zone").waitFor();
}

async function act(page: Page, action: Action): Promise<void> {
  const { open, upload, code, press, await: text } = action;
  if (open) await visit(page, open, action);
  if (upload) await page.locator("input[type=file][multiple]").setInputFiles(upload);
  if (code) await writeCode(page, code);
  if (press) {
    await page.waitForFunction((label) => {
      const root = document.querySelector("try-out")?.shadowRoot ?? document.body;
      const controls = [...root.querySelectorAll<HTMLElement>("a, button:enabled")];
      const control = controls.find((each) => each.textContent?.trim().startsWith(label));
      control?.click();
      return !!control;
    }, press);
  }
  if (text) {
    await page.waitForFunction((pattern) => {
      const root = document.querySelector("try-out")?.shadowRoot ?? document.body;
      const labels = [...root.querySelectorAll("button")].map((each) => each.ariaLabel);
      return new RegExp(pattern, "s").test(root.textContent + labels.join());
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
