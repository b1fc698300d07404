/** Times the parts of a 1280x720 frame, which tells whether pixels, triangles or showing hold a device back. */

import { pixel, slots, type Harness } from './harness';

const [WIDTH, HEIGHT] = [1280, 720];
/** After one that compiles the shaders. */
const FRAMES = 7;

export interface Timing {
  name: string;
  /** Gives the function that makes one frame. */
  prepare(harness: Harness): () => unknown;
}

const frame = (harness: Harness, size = [WIDTH, HEIGHT]) =>
  harness.texture('rgba8unorm', GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC, size);

export const TIMINGS: Timing[] = [
  {
    name: 'A plain frame',
    prepare: (harness) => harness.prepare(pixel('return ramp(at);'), { target: frame(harness) }),
  },
  {
    name: 'A 15-tap filter at 800x600',
    prepare: (harness) =>
      harness.prepare(
        slots(' source: texture_2d<f32>', ' linear: sampler') +
          pixel(`
            var sum = vec4f();
            for (var tap = 0; tap < 15; tap++) {
              sum += textureSampleLevel(source, linear, (at + vec2f(vec2i(tap % 5, tap / 5))) / vec2f(800.0, 600.0), 0.0);
            }
            return sum / 15.0;`),
        {
          target: frame(harness, [800, 600]),
          bind: [frame(harness, [800, 600]), harness.device.createSampler()],
        },
      ),
  },
  {
    name: '250,000 triangles',
    prepare: (harness) =>
      harness.prepare(
        `@vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
          let cell = vec2u(index / 3u % 500u, index / 1500u) + vec2u((index % 3u) & 1u, (index % 3u) >> 1u);
          return vec4f(vec2f(cell) / 250.0 - 1.0, 0.5, 1.0);
        } ${pixel('return ramp(at);')}`,
        { target: frame(harness), issue: (pass) => pass.draw(750_000) },
      ),
  },
  {
    name: 'A plain frame, read back into a 2D canvas',
    prepare(harness) {
      const target = frame(harness);
      const canvas = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d');
      const draw = harness.prepare(pixel('return ramp(at);'), { target });
      return async () => {
        draw();
        canvas?.putImageData(await harness.read(target), 0, 0);
      };
    },
  },
];

/** The median, the least and the most, each until the device has said that it is done. */
export async function time(harness: Harness, timing: Timing): Promise<string> {
  const draw = timing.prepare(harness);
  const times = [] as number[];
  for (let index = 0; index <= FRAMES; index++) {
    const began = performance.now();
    await draw();
    await harness.device.queue.onSubmittedWorkDone();
    if (index > 0) times.push(performance.now() - began);
  }
  const sorted = times.sort((a, b) => a - b).map((milliseconds) => milliseconds.toFixed(1));
  return `${sorted[FRAMES >> 1]} ms (${sorted[0]} to ${sorted.at(-1)})`;
}
