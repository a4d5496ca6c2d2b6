// Times a real click on Run, in a real browser, up to the frame that draws the program's first output.
import { chromium } from "@playwright/test";
import { button, status, writeCode } from "../e2e/support/actions";
import { launchOptions } from "../e2e/support/browser";

/** Within the default limit of 20 runs a minute. */
const RUNS = 15;

// A string, because the loader that runs this file adds helpers to functions that the page does not have.
const stopwatch = (text: string) => `window.elapsed = new Promise((resolve) => {
  addEventListener("click", (click) => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector("[role=log]")?.textContent.includes("${text}")) return;
      observer.disconnect();
      requestAnimationFrame(() => resolve(performance.now() - click.timeStamp));
    }).observe(document.body, { childList: true, characterData: true, subtree: true });
  }, { once: true, capture: true });
}); undefined`;

const [address] = process.argv.slice(2);
if (!address) throw new Error("usage: first-output SERVER_ADDRESS");

const browser = await chromium.launch(launchOptions());
try {
  const page = await browser.newPage({ locale: "en" });
  await page.goto(address.includes("://") ? address : `http://${address}`);
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    // A new program each time, so that no cache answers it.
    const text = `output ${Date.now()}`;
    await writeCode(page, `print("${text}")`);
    await page.evaluate(stopwatch(text));
    await button(page, "Run").click();
    times.push(await page.evaluate<number>("window.elapsed"));
    await status(page, "Finished").waitFor();
  }
  const sorted = times.toSorted((a, b) => a - b);
  const figures = { runs: RUNS, median_ms: sorted[RUNS >> 1], first_ms: times[0], max_ms: sorted.at(-1) };
  console.log(JSON.stringify(figures, (_, value) => (typeof value === "number" ? Math.round(value * 10) / 10 : value)));
} finally {
  await browser.close();
}
