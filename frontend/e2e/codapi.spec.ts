import { FOREIGN_HOST } from "./support/browser";
import { expect, test } from "./support/fixtures";
import { fromRoot } from "./support/server";

const snippet = (id: string, code: string, attributes: string) =>
  `<section id="${id}"><pre><code>${code}</code></pre><codapi-snippet ${attributes}></codapi-snippet></section>`;

test("codapi's own widget runs here from a second origin", async ({ page, server, site }) => {
  site.folder = fromRoot("frontend/node_modules/@antonz/codapi/dist");
  site.policy = undefined;
  const suite = "import unittest\nclass T(unittest.TestCase):\n    def test_sum(self): self.assertEqual(1 + 1, 2)";
  const address = site.publish(
    server.url,
    `<link rel="stylesheet" href="/snippet.css">
    <codapi-settings url="${server.url}/codapi/v1"></codapi-settings>
    <script type="text/plain" id="greeting.py">def greet(name): return f"Привет, {name}"</script>
    <script type="text/plain" id="main.c">#include <stdio.h>\nint main(void) { ##CODE## }</script>
    ${snippet("files", 'from greeting import greet\nprint(greet("Ada"))', 'sandbox="python" editor="basic" files="#greeting.py"')}
    ${snippet("template", 'printf("%d", 6 * 7);', 'sandbox="gcc" template="#main.c"')}
    ${snippet("suite", suite, 'sandbox="python:3.13" command="test"')}
    ${snippet("unknown", "SELECT 1", 'sandbox="postgres"')}
    <script src="/snippet.js"></script>`,
  );
  async function run(id: string, status: string, output: RegExp) {
    const section = page.locator(`#${id}`);
    await section.getByRole("button", { name: "Run" }).click();
    await expect(section.locator("codapi-output code")).toHaveText(output);
    await expect(section.locator("codapi-status")).toContainText(status);
  }

  await page.goto(address);
  await run("files", "Done", /^Привет, Ada\s*$/);
  await run("template", "Done", /^42$/);
  await run("suite", "Done", /Ran 1 test/);
  await run("unknown", "Failed", /404 - Unknown sandbox/);
  await page.locator("#files > pre > code").fill('print("so far")\n1 / 0');
  await run("files", "Failed", /so far.*ZeroDivisionError/s);

  await page.goto(address.replace("localhost", FOREIGN_HOST));
  await run("files", "Failed", /403 - Forbidden/);
});
