// Takes a picture of an exported three.js page. Its arguments are the folder, the picture and its width.
import { preview } from 'vite';
import { chromium } from '@playwright/test';

const [outDir = '', path = '', width = ''] = process.argv.slice(2);
const server = await preview({
  configFile: false,
  build: { outDir },
  preview: { host: '127.0.0.1', port: 0 },
});
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  // Mesa's software driver takes many minutes over anisotropic filtering.
  args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-background-networking'],
});
const page = await browser.newPage({ viewport: { width: Number(width), height: (Number(width) * 9) / 16 } });
page.setDefaultTimeout(600_000);
page.on('requestfailed', (request) => {
  throw new Error(`${request.url()} cannot be loaded`);
});
page.on('pageerror', (error) => console.log(`error: ${error.message}`));
page.on('console', (said) => said.type() === 'error' && console.log(`error: ${said.text()}`));
await page.goto(`${server.resolvedUrls?.local[0]}?webgl`);
await page.getByText(/plants on|cannot be shown/).waitFor();
await page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
await page.screenshot({ path, style: 'p { display: none }' });
await browser.close();
await server.close();
