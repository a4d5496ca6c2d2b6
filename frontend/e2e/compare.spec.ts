import { button, expectAccessible, writeCode } from "./support/actions";
import { expect, test } from "./support/fixtures";

test("solutions are ranked by speed, and a wrong one is not", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Compare" }).click();
  await button(page, "Add a copy of this solution").click();
  await writeCode(page, "print(42)");
  await expectAccessible(page);
  await button(page, "Run").click();

  await expect(page.getByRole("region", { name: "Ranking" }).getByRole("listitem")).toContainText([
    /Solution B.*Fastest/,
    /Solution A.*Much slower/,
    /Solution C.*Not ranked.*Wrong answer/,
  ]);
  await expectAccessible(page);
});
