import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** No serious or critical axe finding on the page as it stands, in its present theme. */
export async function expectAccessible(page: Page): Promise<void> {
  // Every rule still runs. No page has a frame, and describing each element that passes would take most of the time.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ["violations"] })
    .analyze();
  const findings = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map((node) => `${id}: ${node.html.slice(0, 160)} ${node.failureSummary}`),
    );
  expect(findings, `axe on ${page.url()}`).toEqual([]);
}

/** The page does not scroll sideways at its present size. A table may, inside its own region. */
export async function expectNoOverflow(page: Page): Promise<void> {
  const excess = await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
  expect(excess, `pixels by which ${page.url()} is too wide`).toBeLessThanOrEqual(0);
}

/** Axe in the light theme on a laptop and in the dark on a phone, and no sideways scroll on either. */
export async function expectUsable(page: Page) {
  // A chart waits until it is scrolled to.
  await expect(page.getByRole("status").filter({ hasText: /^(Loading(?! the chart)|Pairing)/ })).toHaveCount(0);
  for (const [colorScheme, width, height] of [
    ["dark", 390, 844],
    ["light", 1440, 900],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height });
    await expect(page.locator("html")).toContainClass(colorScheme);
    await expectNoOverflow(page);
    await expectAccessible(page);
  }
}

/** Presses Tab until the focus is on this element, and fails if it never gets there. */
export async function tabTo(page: Page, target) {
  for (let presses = 0; presses < 250; presses++) {
    await page.keyboard.press("Tab");
    if (await target.evaluate((element) => element === document.activeElement)) return;
  }
  await expect(target).toBeFocused({ timeout: 1 });
}

/** What a control downloads. A string is the name of a button or link. */
export async function downloaded(page: Page, target) {
  const named = (role) => page.getByRole(role, { name: target, exact: true });
  const control = typeof target === "string" ? named("button").or(named("link")) : target;
  const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await download.path(), "utf8").trim();
}
