// Starts and kills browsers, for the tests of lost work.
import { chromium, type LaunchOptions, type Page } from '@playwright/test';
import { Studio } from './studio';

/** A browser whose storage outlives it. */
export async function launch(profile: string, options: LaunchOptions, url: string): Promise<Studio> {
  const context = await chromium.launchPersistentContext(profile, options);
  const visit = new Studio(await context.newPage());
  await visit.visit(url);
  return visit;
}

/** Finds the browser's process now, so that killing it takes no time. */
export async function killer(page: Page): Promise<() => Promise<unknown>> {
  const session = await page.context().browser()?.newBrowserCDPSession();
  const { processInfo = [] } = (await session?.send('SystemInfo.getProcessInfo')) ?? {};
  return () => {
    const gone = page.context().waitForEvent('close');
    process.kill(Number(processInfo.find(({ type }) => type === 'browser')?.id), 'SIGKILL');
    return gone;
  };
}
