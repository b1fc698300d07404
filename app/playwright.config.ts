import { defineConfig } from '@playwright/test';

const QUIET =
  '--disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync';
const FLAGS = {
  swiftshader:
    '--enable-features=Vulkan --use-vulkan=swiftshader --use-webgpu-adapter=swiftshader --use-angle=swiftshader',
  // The route of a Raspberry Pi: compatibility mode over OpenGL ES.
  gles: '--use-angle=gles-egl --use-webgpu-adapter=opengles --ignore-gpu-blocklist',
};

function project(name: string, flags: string, testMatch: string) {
  const executablePath = process.env.CHROMIUM ?? '/usr/bin/chromium';
  const args = `--enable-unsafe-webgpu ${flags} ${QUIET}`.split(' ');
  return { name, testMatch, use: { launchOptions: { executablePath, args } } };
}

export default defineConfig({
  testDir: 'tests',
  // One browser keeps little more than one core busy.
  workers: 2,
  timeout: 240_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  use: { actionTimeout: 90_000, viewport: { width: 1000, height: 560 } },
  projects: [
    { ...project('gles', FLAGS.gles, '*.spec.ts'), grepInvert: /@long/ },
    // SwiftShader is slow, and the controls do not depend on the driver.
    { ...project('swiftshader', FLAGS.swiftshader, 'picture.spec.ts'), grep: /@core/ },
    { ...project('gles-long', FLAGS.gles, '*.spec.ts'), grep: /@long/ },
    { ...project('swiftshader-long', FLAGS.swiftshader, 'picture.spec.ts'), grepInvert: /@core/ },
    { ...project('soak', FLAGS.gles, 'soak.ts'), timeout: 1_800_000 },
  ],
});
