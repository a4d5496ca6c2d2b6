// The browser's system calls and its judge are second implementations. These tests hold them to the server's.
import { readdirSync, readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import type { File, Verdict } from "../src/api/types";
import { dedent } from "../src/embed/loader/dedent";
import { output } from "./support/actions";
import { awaitBrowser, javascript, place, python, type Sample, startSnippet, test } from "./support/browser-runs";
import { expect } from "./support/fixtures";
import type { Site } from "./support/network";
import { fromRoot, type Server } from "./support/server";

function unpack(archive: string): File[] {
  const [, ...parts] = archive.split(/^-- (.+) --\n/m);
  return parts.flatMap((name, i) => (i % 2 === 0 ? [{ name, content: parts[i + 1] ?? "" }] : []));
}

function filesIn(folder: string): File[] {
  const path = fromRoot(folder);
  return readdirSync(path).map((name) => ({ name, content: readFileSync(`${path}/${name}`, "utf8") }));
}

function pythonPrograms(...folders: string[]): [string, Sample][] {
  return folders.flatMap(filesIn).map(({ name, content }) => {
    const sample = python(content, "3 4\nсловом 世界\nlast line\n");
    return [name, name.endsWith(".txtar") ? { ...sample, files: unpack(content) } : sample];
  });
}

/** Each archive is a work folder. Its files named main* are programs, and stdin is their input. */
function javascriptPrograms(): [string, Sample][] {
  return filesIn("wasmrt/guest/javascript/testdata").flatMap((archive) => {
    const files = unpack(archive.content);
    const others = files.filter(({ name }) => !name.startsWith("main"));
    const stdin = files.find(({ name }) => name === "stdin")?.content ?? "";
    return files
      .filter((file) => !others.includes(file))
      .map((entry): [string, Sample] => [
        `${archive.name}/${entry.name}`,
        { language: "javascript", files: [entry, ...others], stdin },
      ]);
  });
}

const ENDINGS: [string, Sample][] = Object.entries({
  "a syntax error": python("print(1", ""),
  "a syntax error in a module": {
    ...python(""),
    files: [
      { name: "main.py", content: "print(1)" },
      { name: "lib/b.py", content: "def" },
    ],
  },
  "a JavaScript syntax error": javascript("let let", ""),
  "an exit code": python("print('a', end='')\nraise SystemExit(259)", ""),
  "a traceback through the library": python("import random\nrandom.choice([])", ""),
  "an abort": python("import os\nprint('a', end='')\nos.abort()", ""),
  "a turtle": python(
    "import turtle\nturtle.color('red', 'gold')\nturtle.begin_fill()\nturtle.circle(40)\nturtle.end_fill()\nturtle.write('ж')\n1 / 0",
    "",
  ),
  "no input left": python("input()", ""),
  "the memory limit": python("print('a')\nrows = []\nwhile True: rows.append(bytes(10**6))", ""),
  "JavaScript's memory limit": javascript("const rows = []\nfor (;;) rows.push(new Uint8Array(1e6))", ""),
  "a refused allocation that is caught": python("try: bytes(10**9)\nexcept MemoryError: print('fine')", ""),
  "the output limit": python("while True: print('ж' * 9999)", ""),
  "the disk limit": python("with open('big', 'wb') as f:\n  while True: f.write(bytes(10**5))", ""),
  "too many names": python("for n in range(10**5): open(str(n), 'w').close()", ""),
  pictures: python(
    "import os\nos.mkdir('d')\nfor name in 'b.svg', 'd/a.png', 'c.txt': open(name, 'wb').write(bytes(range(256)))",
    "",
  ),
});

function onServer(page: Page, server: Server, { files, ...sample }: Sample): Promise<Verdict> {
  const run = { type: "run", ...sample, files: files.map(({ name, content }) => ({ name, content: dedent(content) })) };
  return page.evaluate(
    ([address, request]) =>
      new Promise<Verdict>((resolve, reject) => {
        const socket = new WebSocket(address);
        socket.onopen = () => socket.send(request);
        socket.onmessage = ({ data }) => {
          const { result, error } = JSON.parse(data);
          if (result || error) socket.close();
          if (result) resolve(result);
          if (error) reject(new Error(error.message));
        };
      }),
    [`${server.url.replace("http", "ws")}/api/v1/ws`, JSON.stringify(run)] as const,
  );
}

/** Memory differs too, since a library module may have to be compiled from its source. */
function unmeasured(verdict: Verdict): Verdict {
  const blank = { time_ms: 0, memory_kb: 0 };
  return { ...verdict, ...blank, cases: verdict.cases.map((each) => ({ ...each, ...blank })) };
}

// An exported site has no server to fall back on, so whatever it shows has happened in the browser.
async function expectSame(page: Page, site: Site, server: Server, programs: [string, Sample][]) {
  expect(programs.length).toBeGreaterThan(10);
  await page.goto(site.publish(`${site.url}/tryout`, ""));
  for (const [name, sample] of programs) {
    const { snippet, verdict } = await startSnippet(page, sample);
    const [ours, theirs] = await Promise.all([verdict(), onServer(page, server, sample)]);
    expect.soft(unmeasured(ours), name).toEqual(unmeasured(theirs));
    await snippet.evaluate((element) => element.remove());
  }
}

test("Python's differential programs get the server's Verdict", async ({ page, staticSite, ownServer }) => {
  const folders = [
    "wasmrt/guest/python/testdata/same",
    "wasmrt/guest/python/testdata/libraries",
    "frontend/e2e/testdata/system-calls",
  ];
  // recursion.py outgrows a browser's stack: the next test has it.
  const programs = pythonPrograms(...folders).filter(([name]) => name !== "recursion.py");
  await expectSame(page, staticSite, ownServer, programs);
});

test("a program that outgrows the browser's stack gets the server's Verdict, and its output once", async ({
  page,
  site,
  ownServer,
}) => {
  site.policy = undefined;
  await page.goto(site.publish(ownServer.url, ""));
  await awaitBrowser((await startSnippet(page, python("print('ready')"))).snippet);
  const sample = python(readFileSync(fromRoot("wasmrt/guest/python/testdata/same/recursion.py"), "utf8"), "");
  const { snippet, verdict } = await startSnippet(page, sample);
  const theirs = await onServer(page, ownServer, sample);
  expect(unmeasured(await verdict())).toEqual(unmeasured(theirs));
  await expect(output(snippet)).toHaveText(theirs.cases[0]?.stdout ?? "");
  await expect(place(snippet)).toHaveText("on the server");
});

test("JavaScript's differential programs get the server's Verdict", async ({ page, staticSite, ownServer }) => {
  await expectSame(page, staticSite, ownServer, javascriptPrograms());
});

test("every way to end gets the server's Verdict", async ({ page, staticSite, ownServer }) => {
  await expectSame(page, staticSite, ownServer, ENDINGS);
});
