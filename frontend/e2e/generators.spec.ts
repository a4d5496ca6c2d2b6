import { execFileSync } from "node:child_process";
import { button, output } from "./support/actions";
import { expect, test } from "./support/fixtures";
import { fromRoot } from "./support/server";

test("one attribute makes the blocks of a site built by Hugo runnable", async ({ page, server, site }, {
  outputDir,
}) => {
  execFileSync(
    "hugo",
    ["--source", fromRoot("frontend/e2e/testdata/hugo"), "--destination", outputDir, "--noBuildLock", "--quiet"],
    {
      env: { ...process.env, HUGO_PARAMS_TRYOUT: server.url, HUGO_RESOURCEDIR: `${outputDir}/resources` },
    },
  );
  site.folder = outputDir;
  site.policy = undefined;
  await page.goto(site.url);

  await expect(button(page, "Run")).toHaveCount(4);
  for (const [index, expected] of ["plain", "table 0\ntable 1", "inline 0\ninline 1", "script"].entries()) {
    const block = page.locator("[data-tryout]").nth(index);
    await button(block, "Run").click();
    await expect(output(block)).toHaveText(expected);
  }
});

const markups = {
  MkDocs: `<pre><code class="language-python">for n in [1]:\n    print(n)\n</code></pre>`,
  "Material for MkDocs": `<div class="language-python highlight"><table class="highlighttable"><tr><td class="linenos"><div class="linenodiv"><pre>1\n2</pre></div></td><td class="code"><div><pre><button>Copy</button><code>for n in [1]:\n    print(n)\n</code></pre></div></td></tr></table></div>`,
  Sphinx: `<div class="highlight-python notranslate"><div class="highlight"><pre><span class="linenos">1</span>for n in [1]:\n<span class="linenos">2</span>    print(n)\n</pre></div></div>`,
  Docusaurus: `<div class="language-python theme-code-block"><div><pre class="prism-code language-python"><code><span class="token-line">for n in [1]:<br></span><span class="token-line">    print(n)<br></span></code></pre></div></div>`,
};

test("blocks in the other generators' markup are upgraded too, also after the site swaps its content", async ({
  page,
  server,
  site,
}) => {
  await page.goto(
    site.publish(server.url, `<script src="${server.url}/embed.js" data-auto></script><article></article>`),
  );
  for (const [generator, markup] of Object.entries(markups)) {
    await test.step(generator, async () => {
      await page.locator("article").evaluate((article, html) => {
        article.innerHTML = html;
      }, markup);
      await button(page, "Run").click();
      await expect(output(page)).toHaveText("1");
    });
  }
});
