import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { button, output, status, typeLine, writeCode } from "./support/actions";
import { test as base, expect } from "./support/fixtures";
import { fromRoot } from "./support/server";

interface Fixtures {
  /** The block of a page of the manual that holds these words, with the test's server in place of the manual's. */
  example(path: string, words: string): Promise<string>;
  /** Opens a page that has nothing but this body. */
  open(body: string): Promise<void>;
}

const test = base.extend<Fixtures>({
  example: ({ server }, use) =>
    use(async (path, words) => {
      const blocks = [...(await readFile(fromRoot(path), "utf8")).matchAll(/^```\w*\n(.*?)^```/gms)];
      const found = blocks.map(([, code = ""]) => code).filter((code) => code.includes(words));
      expect(found).toHaveLength(1);
      return found
        .join("")
        .replace(/(http|ws)s?:\/\/(\w+\.example\.edu|127\.0\.0\.1:8080)/g, `$1://${new URL(server.url).host}`);
    }),
  async open({ page, site, example }, use) {
    site.policy = `default-src 'none'; ${await example("docs/embedding.md", "script-src")}`.replaceAll("\n", " ");
    await use(async (body) => void (await page.goto(site.show(body))));
  },
});

async function greet(page: Page): Promise<void> {
  const snippet = page.locator("try-out[lang]");
  await button(snippet, "Run").click();
  await typeLine(snippet, "Ada");
  await expect(output(snippet)).toContainText("Hello, Ada");
}

for (const path of ["README.md", "docs/embedding.md"]) {
  test(`the first tags of ${path} give a snippet and a problem`, async ({ page, example, open }) => {
    await open(await example(path, "Your name?"));
    await greet(page);
    await expect(button(page.locator("try-out[problem]"), "Submit")).toBeVisible();
  });
}

test("the embedding page's set-up code, listener and data-auto work", async ({ page, example, open }) => {
  const block = (words: string) => example("docs/embedding.md", words);
  const plain = '<pre><code class="language-python">print(1)</code></pre>';
  await open(`${await block("data-auto")}${plain}${await block("data-setup")}<try-out problem="sum"></try-out>`);
  await button(page.locator("main > div"), "Run").click();
  await expect(output(page)).toHaveText("1");
  await button(page.locator('try-out[lang="c"]'), "Run").click();
  await expect(status(page, "Accepted")).toBeVisible();

  await page.evaluate(await block("addEventListener"));
  const problem = page.locator("try-out[problem]");
  await problem.locator(".editor").hover();
  await writeCode(problem, "print(sum(map(int, input().split())))");
  const logged = page.waitForEvent("console", (message) => message.text() === "sum AC 100");
  await button(problem, "Submit").click();
  await logged;
});

test("the codapi page's tags run a snippet", async ({ page, site, example, open }) => {
  site.folder = fromRoot("frontend/node_modules/@antonz/codapi/dist");
  site.policy = undefined;
  await open(`${await example("docs/codapi.md", "<codapi-snippet")}<script src="/snippet.js"></script>`);
  await button(page, "Run").click();
  await expect(page.locator("codapi-output code")).toHaveText("hello");
});
