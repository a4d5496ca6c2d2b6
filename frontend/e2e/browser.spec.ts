import type { Page } from "@playwright/test";
import { button, editor, expectAccessible, output, runCode, status, typeLine, writeCode } from "./support/actions";
import {
  awaitBrowser,
  awaitViewers,
  exportEmbed,
  javascript,
  place,
  python,
  startSnippet,
  test,
  withoutSuspending,
} from "./support/browser-runs";
import { expect } from "./support/fixtures";
import { Site } from "./support/network";

const ENDLESS = "print('spinning')\nprint('unfinished', end='')\nwhile True: pass";
const isDownload = (url: string) => /browser\/python-\w+\.bin$/.test(url);
const kept = (page: Page) =>
  page.evaluate(async () => {
    const shelves = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return shelves.flat().map(({ url }) => url);
  });

test("the first run goes to the server, later ones stay in the browser, and they outlive the server", async ({
  page,
  ownServer,
}) => {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  let release = () => {};
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(
    ({ href }) => isDownload(href),
    (route) => released.then(() => route.continue()),
  );
  await page.goto(ownServer.url);
  await expect(editor(page)).toBeVisible();
  expect(requests.filter((url) => /browser|sandbox|engine/.test(url))).toEqual([]);

  await runCode(page, "print('first')");
  await expect(output(page)).toHaveText("first");
  await expect(place(page)).toHaveText("on the server");
  release();
  await awaitBrowser(page);
  await expectAccessible(page);

  // What needs the host's Python moves there, and repeats neither a line nor a question.
  await runCode(
    page,
    "name = input('Who? ')\nprint('Hi', name, end=', ')\nimport threading\nthreading.Thread(target=print, args=['threads']).start()\ninput()",
  );
  await expect(place(page)).toHaveText("in your browser");
  await typeLine(page, "Lin");
  await expect(output(page)).toHaveText("Who? Lin\nHi Lin, threads");
  await expect(place(page)).toHaveText("on the server");
  await typeLine(page, "");
  await expect(status(page, "Finished")).toBeVisible();

  await page.reload();
  const viewers = [/Player-/, /Stepper-/].map((name) => page.waitForRequest(name));
  await writeCode(page, "print('cached')");
  await awaitBrowser(page);
  expect(requests.filter(isDownload)).toHaveLength(1);
  // The page has begun to fetch these by itself. An import ends when all that they need has come.
  for (const viewer of viewers) await page.evaluate(`import("${(await viewer).url()}").then(() => {})`);

  await awaitViewers(page);
  await ownServer.stop();
  await runCode(page, "import time, sqlite3\ntime.sleep(0.01)\nprint(int(input()) * 2)");
  await typeLine(page, "21");
  await expect(output(page)).toHaveText("21\n42");
  await runCode(page, ENDLESS);
  await expect(output(page)).toHaveText("spinning");
  await button(page, "Stop").click();
  await expect(status(page, "Stopped")).toBeVisible();
  await expect(output(page)).toHaveText("spinning\nunfinished");
  await runCode(page, "import turtle\nturtle.forward(50)\nwhile True: print(end='.', flush=True); sum(range(10**6))");
  await expect(output(page)).toContainText(".");
  await button(page, "Stop").click();
  await expect(page.getByRole("img", { name: "Turtle drawing" })).toBeVisible();
  await writeCode(page, "a = [int(input())]\nb = a\nprint(b)");
  await button(page, "Step through").click();
  await typeLine(page.getByRole("dialog"), "7");
  await page.getByRole("slider", { name: "Step" }).press("End");
  await expect(page.getByRole("group", { name: "list #1" }).getByRole("definition")).toHaveText("7");
  await page.keyboard.press("Escape");
  await runCode(page, "print('once')\nimport numpy");
  await expect(output(page)).toContainText(/^once\sTraceback/);
  await expect(output(page)).toContainText("needs module numpy, which the browser does not have");
});

test("an embed runs in the browser under the documented policy, but for its tests and a language that is off", async ({
  page,
  ownServer,
}) => {
  const site = new Site();
  const { url } = ownServer;
  site.policy = `default-src 'none'; style-src 'self'; script-src ${url}; connect-src ${url} ${url.replace("http", "ws")}; frame-src ${url}`;
  await site.start();
  await page.clock.install();
  await page.goto(
    site.publish(url, `<try-out lang="js" tests='[{"expected": "1"}]'><pre>console.log(1)</pre></try-out>`),
  );
  const { snippet } = await startSnippet(page, javascript("console.log(6 * 7)"));
  await awaitBrowser(snippet);
  await expect(output(snippet)).toHaveText("42");

  const tested = page.locator("try-out[tests]");
  await button(tested, "Run").click();
  await expect(status(tested, "Accepted")).toBeVisible();

  const api = (path: string, method: string, data: unknown, token = "") =>
    page.request
      .fetch(`${url}/api/v1/${path}`, { method, data, headers: token ? { Authorization: `Bearer ${token}` } : {} })
      .then((response) => response.json());
  const { access_token } = await api("setup", "POST", {
    token: ownServer.setupLink.split("#")[1],
    username: "root",
    password: "correct horse battery",
  });
  const { languages } = await api("language-definitions", "GET", undefined, access_token);
  const definition = languages.find(({ id }: { id: string }) => id === "javascript");
  await api("language-definitions/javascript", "PUT", { ...definition, disabled: true }, access_token);
  await page.clock.fastForward("01:00");
  await button(snippet, "Run").click();
  await expect(snippet.getByRole("alert")).toContainText(/javascript/i);
  site.stop();
});

test("a data-saving connection downloads nothing", async ({ page, ownServer }) => {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.addInitScript(() => Object.defineProperty(navigator, "connection", { value: { saveData: true } }));
  await page.goto(ownServer.url);
  for (const word of ["one", "two"]) {
    await runCode(page, `print('${word}')`);
    await expect(output(page)).toHaveText(word);
  }
  await expect(place(page)).toHaveText("on the server");
  expect(requests.filter((url) => /browser|sandbox|engine/.test(url))).toEqual([]);
});

test("a browser that cannot suspend a guest leaves input to the server, and still stops a loop", async ({
  page,
  ownServer,
}) => {
  await withoutSuspending(page);
  await page.goto(ownServer.url);
  await writeCode(page, "pass");
  await awaitBrowser(page);
  await runCode(page, "print('before')\nprint(input('? ') * 2)");
  await expect(place(page)).toHaveText("on the server");
  await typeLine(page, "ab");
  await expect(output(page)).toHaveText("before\n? ab\nabab");

  await awaitViewers(page);
  await ownServer.stop();
  await runCode(page, `import turtle\nturtle.forward(50)\n${ENDLESS}`);
  await expect(output(page)).toHaveText("spinning");
  await button(page, "Stop").click();
  await expect(status(page, "Stopped")).toBeVisible();
  await expect(output(page)).toContainText("spinning\nunfinished");
  await expect(page.getByRole("img", { name: "Turtle drawing" })).toBeVisible();
  await runCode(page, "input()");
  await expect(page.getByRole("alert")).toContainText("cannot pause a program");
});

test("an exported site needs no server, stays within 5 MB, and goes on offline", async ({
  page,
  context,
  staticSite,
}) => {
  const folder = `${staticSite.url}/tryout`;
  const bodies: Promise<Buffer>[] = [];
  page.on("response", (each) => /browser|sandbox|engine|brotli/.test(each.url()) && bodies.push(each.body()));
  const body = `<try-out problem="sum"></try-out><try-out lang="python" tests='[{"expected": "1"}]'><pre>print(1)</pre></try-out>`;
  await page.goto(staticSite.publish(folder, body));
  await page.evaluate(
    async (old) => (await caches.open(`tryout:python:${old}`)).put(`${old}/python-0.bin`, new Response("")),
    `${folder}/browser`,
  );

  const asking = await startSnippet(page, python("print(input('Who? ').upper())"));
  await expect(output(asking.snippet)).toContainText("Who?");
  const downloaded = Buffer.concat(await Promise.all(bodies)).length;
  expect(downloaded).toBeGreaterThan(4e6);
  expect(downloaded).toBeLessThanOrEqual(5e6);
  expect(await kept(page)).toEqual([expect.stringMatching(/python-\w{20}\.bin$/)]);

  await expect(page.locator("try-out[problem]").getByRole("alert")).toContainText("needs a Tryout server");
  await button(page.locator("try-out[tests]"), "Run").click();
  await expect(page.locator("try-out[tests]").getByRole("alert")).toContainText("needs a Tryout server");

  // A second program runs while the first waits, and finds nothing of a third.
  await context.setOffline(true);
  const { snippet } = await startSnippet(page, python("import math\nmath.pi = 3\nopen('/tmp/left', 'w').write('x')"));
  await expect(status(snippet, "Finished")).toBeVisible();
  await runCode(snippet, "import math, os\nprint(math.pi, os.listdir('/tmp'))");
  await expect(output(snippet)).toHaveText("3.141592653589793 []");
  await typeLine(asking.snippet, "lin");
  await expect(output(asking.snippet)).toHaveText("Who? lin\nLIN");

  await runCode(snippet, "print('once')\nimport xml.dom\nprint('there')");
  await expect(snippet.getByRole("alert")).toContainText("has not been downloaded yet");
  await context.setOffline(false);
  await button(snippet, "Run").click();
  await expect(output(snippet)).toHaveText("once\nthere");
});

test("a worker has no origin, and its policy refuses the network", async ({ page, staticSite }) => {
  await page.goto(staticSite.publish(`${staticSite.url}/tryout`, ""));
  const { snippet } = await startSnippet(page, javascript("require('fs').readFileSync(0)\nconsole.log('read')"));
  await expect(snippet.getByLabel("Type input for the program")).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(1);
  const seen = await page.workers()[0]?.evaluate(async (address) => {
    const refused = new Promise((resolve) =>
      addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective)),
    );
    const answer = await fetch(address, { mode: "no-cors" }).then(
      () => "reached",
      () => refused,
    );
    return { origin, answer };
  }, staticSite.url);
  expect(seen).toEqual({ origin: "null", answer: "connect-src" });
});

test("an export carries the CPU and wall-clock limits that it was given", async ({ page, staticSite }) => {
  await exportEmbed(`${staticSite.folder}/brief`, "--run-time=400ms", "--input-wait=1ms");
  await page.goto(staticSite.publish(`${staticSite.url}/brief`, ""));
  const { snippet } = await startSnippet(page, javascript("process.stdout.write('unfinished')\nfor (;;);"));
  await expect(output(snippet)).toHaveText("unfinishedThe program used more than its 0.4 s of CPU time.");
  await writeCode(snippet, "setTimeout(() => {}, 1e6)");
  await button(snippet, "Run").click();
  await expect(output(snippet)).toContainText("still sleeping or waiting for input after 1.801 s");
});

test("under a policy that allows no frame, snippets run on the server and nothing is downloaded", async ({
  browser,
  site,
  ownServer,
}) => {
  // A context of its own, since the refused frame is reported.
  const page = await browser.newPage();
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  const { url } = ownServer;
  site.policy = `default-src 'self'; script-src ${url}; connect-src ${url} ${url.replace("http", "ws")}; img-src ${url} data:`;
  await page.goto(site.publish(url, ""));
  const refused = page.waitForEvent("console", (message) => /frame-src/.test(message.text()));
  const { snippet } = await startSnippet(page, python("print('first')"));
  await expect(output(snippet)).toHaveText("first");
  await refused;
  await runCode(snippet, "print('second')");
  await expect(output(snippet)).toHaveText("second");
  await expect(place(snippet)).toHaveText("on the server");
  expect(requests.filter(isDownload)).toEqual([]);
  await page.close();
});
