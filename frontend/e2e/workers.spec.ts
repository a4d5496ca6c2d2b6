import { chooseLanguage, expectAccessible, output, runCode, status, typeLine } from "./support/actions";
import { expect, test } from "./support/fixtures";
import { startServer } from "./support/server";
import { expectInert, HOSTILE, Member } from "./support/staff";
import { startCluster } from "./support/workers";

const DOUBLE =
  '#include <stdio.h>\nint main(void) { int a, b; scanf("%d%d", &a, &b); printf("twice %d", 2 * (a + b)); }';

test("a run waits for a worker with its language, before it begins and after, and the admin page lists the workers", async ({
  page,
  context,
}) => {
  const cluster = await startCluster();
  const server = await startServer("--browser-runs=off", ...cluster.flags);
  try {
    const admin = await context.newPage();
    await (await Member.superuser(server)).visit(admin, "/admin");
    await expect(admin.getByText("No worker is connected")).toBeVisible();
    cluster.addWorker(HOSTILE, "--native=off");
    await expect(admin.getByText("No worker can run C, C++, Java.")).toBeVisible();
    await expectInert(admin);

    await page.goto(server.url);
    await chooseLanguage(page, "C");
    await expect(page.getByText("No machine can run C at the moment")).toBeVisible();
    await runCode(page, DOUBLE);
    await expect(page.getByText("Waiting for a machine that can run this language").first()).toBeVisible();

    const leaving = cluster.addWorker("lab-1", "--worker-drain-time=1ms");
    await expect(status(page, "Running…")).toBeVisible();
    await typeLine(page, "20");
    leaving.kill();
    await expect(status(page, "Waiting for a machine that can run this language")).toBeVisible();

    cluster.addWorker("lab-2");
    await expect(status(page, "Running…")).toBeVisible();
    await typeLine(page, "1");
    await expect(output(page)).toContainText("twice 42");
    await expect(admin.getByRole("row", { name: "lab-2" })).toContainText(/ReadyPython, JavaScript, C, C\+\+/);
    await expect(admin.getByRole("region", { name: "Native sandbox" })).toContainText("Working");
    await expectAccessible(admin);
  } finally {
    await server.stop();
    await cluster.stop();
  }
});
