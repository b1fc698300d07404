// `burysu mcp`, driven by the protocol's official client.
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import { BURYSU, share } from './studio';

test('an MCP client builds a scene, sees it, and keeps to its folder', async () => {
  const outside = test.info().outputPath();
  const folder = test.info().outputPath('given');
  mkdirSync(folder);
  symlinkSync(outside, `${folder}/door`);
  symlinkSync(`${outside}/new.burysu`, `${folder}/link.burysu`);
  writeFileSync(`${outside}/private.muse`, 'sky night');
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: BURYSU,
      args: ['mcp', '--folder', folder, '-e', 'terrain resolution=129'],
    }),
  );
  async function call(name: string, given: Record<string, unknown>) {
    const { content } = await client.callTool({ name, arguments: given }, undefined, { timeout: 120_000 });
    const [part] = content as { text?: string; data?: string }[];
    return part?.data ?? JSON.parse(part?.text ?? '');
  }

  expect((await client.listTools()).tools.map(({ name }) => name)).toContain('render');
  expect((await call('run', { lines: 'plants off\nadd sphere' })).created).toHaveLength(1);
  expect((await call('prompt', { sentence: 'a clear blue sky' })).ok).toBe(true);
  expect((await call('run', { lines: 'sky night\nskyy' })).error).toContain('line 2');
  const picture = PNG.sync.read(Buffer.from(await call('render', { width: 160, file: 'a.png' }), 'base64'));
  expect([picture.width, picture.height]).toEqual([160, 90]);
  expect(share(picture, [0, 0.1], (red, _, blue) => blue > red + 20)).toBeGreaterThan(0.5);
  expect((await call('save', { file: 'a.burysu' })).ok).toBe(true);

  for (const file of ['../b.burysu', `${outside}/b.burysu`, 'door/b.burysu', 'link.burysu']) {
    expect((await call('save', { file })).error).toContain('outside the folder');
  }
  expect((await call('open', { file: 'door/private.muse' })).error).toContain('outside the folder');
  expect((await call('run', { lines: 'add model "../private.muse"' })).error).toContain('outside the folder');
  expect((await call('render', { width: 'wide' })).error).toContain('bad arguments');
  await expect(client.callTool({ name: 'shell' })).rejects.toThrow('no such tool');
  await client.close();
  expect([readdirSync(outside), readdirSync(folder)]).toEqual([
    ['given', 'private.muse'],
    ['a.burysu', 'a.png', 'door', 'link.burysu'],
  ]);
});
