import type { Verdict } from "../src/api/types";
import { problemMarkup, programMarkup } from "../src/embed/markup";
import {
  button,
  editor,
  expectAccessible,
  output,
  PASSWORD,
  register,
  runCode,
  status,
  typeLine,
  writeCode,
} from "./support/actions";
import { FOREIGN_HOST } from "./support/browser";
import { expect, test } from "./support/fixtures";

const snippet = (code: string, attributes = "") => `<try-out lang="python" ${attributes}><pre>${code}</pre></try-out>`;

test("snippets run on a second origin, under a strict policy, with every option", async ({ page, server, site }) => {
  const shared = {
    language: "python",
    stdin: '"a"\n<b>',
    files: [
      { name: "main.py", content: "import lib" },
      { name: "lib.py", content: "print(input(), input(), 1 < 2)" },
    ],
  };
  const body = `
    <try-out lang="py" id="bare">
      name = input("Who? ")
      if name:
          print("Hi,", name)
    </try-out>
    ${snippet("print(input())", 'id="fixed" stdin="given" readonly theme="dark"')}
    <try-out lang="python" id="setup">
      <script type="text/plain" data-setup>
        hidden = 21
        unused = 0
      </script>
      <pre>print(hidden * 2)\nprint(1 / 0)</pre>
    </try-out>
    ${snippet("print(int(input()) + 2)", `id="tested" tests='[{"input": "2", "expected": "4"}, {"input": "3", "expected": "6"}]'`)}
    ${snippet("pass", 'id="typo" tests="[{"')}
    <div id="pasted">${programMarkup(server.url, shared)}</div>`;
  await page.goto(site.publish(server.url, body));
  const press = async (id: string) => {
    await button(page.locator(id), "Run").click();
    return page.locator(id);
  };

  const bare = await press("#bare");
  await typeLine(bare, "Lin");
  await expect(output(bare)).toContainText("Hi, Lin");

  const fixed = await press("#fixed");
  await expect(output(fixed)).toHaveText("given");
  await expect(editor(fixed)).toHaveAttribute("aria-readonly", "true");
  await expect(fixed.locator(".tryout")).toHaveCSS("color-scheme", "dark");

  const setup = await press("#setup");
  await expect(output(setup)).toContainText(/42.*"main.py", line 2/s);
  await expect(setup.locator(".mark-line")).toHaveText("print(1 / 0)");
  await expect(editor(setup)).not.toContainText("21");

  const heard = page.evaluate(
    () =>
      new Promise<Verdict>((resolve) =>
        addEventListener("tryout:verdict", (event) => resolve((event as CustomEvent).detail)),
      ),
  );
  const tested = await press("#tested");
  expect(await heard).toMatchObject({ status: "WA", passed: 1, total: 2 });
  await expectAccessible(page);
  await runCode(tested, "print(int(input()) * 2)");
  await expect(status(tested, "Accepted")).toBeVisible();

  await expect((await press("#typo")).getByRole("alert")).toContainText("tests must be JSON");
  await expect(output(await press("#pasted"))).toHaveText('"a" <b> True');
});

test("fifty snippets shift nothing, load nothing until used, and share one connection", async ({
  page,
  server,
  site,
}) => {
  const requests: string[] = [];
  let sockets = 0;
  page.on("request", (request) => request.url().startsWith(server.url) && requests.push(request.url()));
  page.on("websocket", () => sockets++);
  const script = page.waitForEvent("request", (request) => request.url().endsWith("/embed.js"));
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/embed.js", (route) => released.then(() => route.continue()));

  const body = Array.from({ length: 50 }, (_, n) => `<p>Step ${n}</p>${snippet(`print(${n}, input())`)}`).join("");
  await page.goto(site.publish(server.url, body), { waitUntil: "domcontentloaded" });
  await script;
  await expect(page.locator("body")).toHaveCSS("max-width", "720px");
  const layout = () =>
    page.evaluate(() => [...document.querySelectorAll("p, pre")].map((each) => each.getBoundingClientRect().toJSON()));
  const before = await layout();
  release();
  await expect(button(page, "Run")).toHaveCount(50);
  expect(await layout()).toEqual(before);
  expect(requests).toEqual([`${server.url}/embed.js`]);
  const [run, code] = await Promise.all(
    [button(page, "Run"), page.locator("pre")].map((all) => all.first().boundingBox()),
  );
  expect((run?.y ?? NaN) + (run?.height ?? NaN) - (code?.y ?? NaN), "pixels of the code that are covered").toBeLessThan(
    5,
  );

  const used = [0, 24, 49].map((n) => ({ n, element: page.locator("try-out").nth(n) }));
  for (const { element } of used) await button(element, "Run").click();
  for (const { n, element } of used) {
    await typeLine(element, "done");
    await expect(output(element)).toContainText(`${n} done`);
  }
  expect(sockets).toBe(1);
});

test("bare text shifts nothing when the script is in the head", async ({ page, server, site }) => {
  site.policy = undefined;
  const address = site.publish(server.url, "");
  const body = `<try-out lang="python">\n  if True:\n      print(1)\n</try-out><p>After</p>`.repeat(5);
  await page.route(address, (route) =>
    route.fulfill({ contentType: "text/html", body: `<script src="${server.url}/embed.js"></script><body>${body}` }),
  );
  await page.route("**/embed.js", async (route) => {
    const response = await route.fetch();
    setTimeout(() => route.fulfill({ response }), 500);
  });
  await page.goto(address);
  await expect(button(page, "Run")).toHaveCount(5);
  const shifts = await page.evaluate(async () => {
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    return observer.takeRecords().length;
  });
  expect(shifts).toBe(0);
});

test("styles and keys cross the boundary in neither direction", async ({ page, server, site }) => {
  const loud =
    "* { color: #ff0; letter-spacing: 4px; text-transform: uppercase; font: italic 30px serif } button { display: none }";
  await page.goto(site.publish(server.url, `<p class="button primary panel">Text</p>${snippet("print(1)")}`, loud));
  await button(page, "Edit").click();
  await expect(editor(page)).toBeFocused();
  for (const [property, value] of Object.entries({
    "letter-spacing": "normal",
    "text-transform": "none",
    "font-style": "normal",
  })) {
    await expect(editor(page)).toHaveCSS(property, value);
  }
  await expect(page.locator(".tryout")).toHaveCSS("color-scheme", "dark");
  await expect(page.locator("main > p")).toHaveCSS("display", "block");
  expect(await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length)).toBe(1);

  await page.evaluate(() => addEventListener("keydown", (event) => event.preventDefault()));
  await page.keyboard.type("# s/");
  await expect(editor(page)).toContainText("# s/");
});

test("code stays readable when the server is down or refuses the site", async ({ page, server, site, relay }) => {
  site.policy = undefined;
  const address = site.publish(relay.url, snippet("if True:\n    print(1)"));
  await page.goto(address);
  await expect(button(page, "Run")).toBeVisible();
  relay.cut();
  await button(page, "Run").click();
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
  relay.down = false;
  await button(page, "Run").click();
  await expect(output(page)).toHaveText("1");
  relay.cut();
  await page.reload();
  expect(await page.locator("try-out").innerText()).toBe("if True:\n    print(1)");

  const foreign = site.publish(server.url, snippet("print(1)")).replace("localhost", FOREIGN_HOST);
  await page.goto(foreign);
  await button(page, "Run").click();
  await expect(page.getByRole("alert")).toContainText(`--embed-origins ${new URL(foreign).origin}`);
  await expect(page.getByText("print(1)")).toBeVisible();

  await page.goto(site.publish(server.url, problemMarkup(server.url, "sum")).replace("localhost", FOREIGN_HOST));
  await expect(page.getByRole("alert")).toContainText(`--embed-origins ${new URL(foreign).origin}`);
});

test("a student solves an embedded problem, signs in by pop-up, and is credited", async ({ page, server, site }) => {
  await page.goto(site.publish(server.url, problemMarkup(server.url, "sum")));
  await expect(page.locator("math").first()).toBeVisible();
  await expect(editor(page)).toHaveCount(0);
  await page.getByText("Print their sum.", { exact: false }).last().click();
  await writeCode(page, "print(sum(map(int, input().split())))");
  await button(page, "Submit").click();
  await expect(status(page, "Accepted")).toBeVisible();
  await expectAccessible(page);

  const [popUp] = await Promise.all([page.waitForEvent("popup"), button(page, "Sign in").click()]);
  await expect(popUp.getByRole("heading")).toHaveText(`Continue to ${new URL(site.url).host}`);
  const username = await register(popUp, "Embedded Student");
  await button(popUp, "Continue as Embedded Student").click();
  await expect(page.getByText("Embedded Student")).toBeVisible();
  await page.reload();
  const [submitted] = await Promise.all([page.waitForRequest("**/submissions"), button(page, "Submit").click()]);
  await expect(status(page, "Accepted")).toBeVisible();

  const headers = await submitted.allHeaders();
  expect(headers.cookie).toBeUndefined();
  const keys = await page.request.get("/api/v1/keys", { headers: { authorization: headers.authorization ?? "" } });
  expect(keys.status()).toBe(403);

  await button(page, "Sign out").click();
  await button(page.getByRole("dialog"), "Sign out").click();
  await expect(button(page, "Sign in")).toBeVisible();
  await expect(page.getByText("sum(map")).toHaveCount(0);
  await expect(status(page, "Accepted")).toHaveCount(0);

  await page.goto("/problems/sum");
  await page.getByRole("link", { name: "Sign in" }).click();
  await page.getByLabel("Username").fill(username);
  await page.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await page.getByRole("tab", { name: "Submissions" }).click();
  await expect(page.getByRole("listitem")).toHaveCount(2);
});

test("oEmbed gives an iframe that works without scripts on the page", async ({ page, server, site }) => {
  await page.goto("/");
  await writeCode(page, "print('framed')");
  await button(page, "Share").click();
  await page.getByRole("tab", { name: "Iframe" }).click();
  const markup = page.getByRole("textbox", { name: "Iframe" });
  await expect(markup).toHaveValue(/#code=/);
  const program = await markup.inputValue();
  const oEmbed = await page.request.get("/api/v1/oembed", { params: { url: `${server.url}/problems/sum` } });

  site.policy = undefined;
  await page.goto(site.publish(server.url, program + (await oEmbed.json()).html));
  const [first, second] = [page.frameLocator("iframe >> nth=0"), page.frameLocator("iframe >> nth=1")];
  await first.locator(".run-button").click();
  await expect(output(first)).toHaveText("framed");
  await second.locator(".run-button").click();
  await expect(status(second, "Wrong answer")).toBeVisible();
});
