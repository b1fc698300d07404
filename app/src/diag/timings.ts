/** Times the parts of a 1280x720 frame, which tells whether pixels, triangles or showing hold a device back. */

import { pixel, slots, type Rig } from './harness';

const [WIDTH, HEIGHT] = [1280, 720];
/** After one that compiles the shaders. */
const FRAMES = 7;

export interface Timing {
  name: string;
  /** Gives the function that makes one frame. */
  prepare(rig: Rig): () => unknown;
}

const frame = (rig: Rig, size = [WIDTH, HEIGHT]) =>
  rig.texture('rgba8unorm', GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC, size);

export const TIMINGS: Timing[] = [
  {
    name: 'A plain frame',
    prepare: (rig) => rig.prepare(pixel('return ramp(at);'), { target: frame(rig) }),
  },
  {
    name: 'A 15-tap filter at 800x600',
    prepare: (rig) =>
      rig.prepare(
        slots(' source: texture_2d<f32>', ' linear: sampler') +
          pixel(`
            var sum = vec4f();
            for (var tap = 0; tap < 15; tap++) {
              sum += textureSampleLevel(source, linear, (at + vec2f(vec2i(tap % 5, tap / 5))) / vec2f(800.0, 600.0), 0.0);
            }
            return sum / 15.0;`),
        { target: frame(rig, [800, 600]), bind: [frame(rig, [800, 600]), rig.device.createSampler()] },
      ),
  },
  {
    name: '250,000 triangles',
    prepare: (rig) =>
      rig.prepare(
        `@vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
          let cell = vec2u(index / 3u % 500u, index / 1500u) + vec2u((index % 3u) & 1u, (index % 3u) >> 1u);
          return vec4f(vec2f(cell) / 250.0 - 1.0, 0.5, 1.0);
        } ${pixel('return ramp(at);')}`,
        { target: frame(rig), issue: (pass) => pass.draw(750_000) },
      ),
  },
  {
    name: 'A plain frame, read back into a 2D canvas',
    prepare(rig) {
      const [target, canvas] = [frame(rig), new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d')];
      const draw = rig.prepare(pixel('return ramp(at);'), { target });
      return async () => {
        draw();
        canvas?.putImageData(await rig.read(target), 0, 0);
      };
    },
  },
];

/** The median, the least and the most, each until the device has said that it is done. */
export async function time(rig: Rig, timing: Timing): Promise<string> {
  const [draw, times] = [timing.prepare(rig), [] as number[]];
  for (let index = 0; index <= FRAMES; index++) {
    const began = performance.now();
    await draw();
    await rig.device.queue.onSubmittedWorkDone();
    if (index > 0) times.push(performance.now() - began);
  }
  const sorted = times.sort((a, b) => a - b).map((milliseconds) => milliseconds.toFixed(1));
  return `${sorted[FRAMES >> 1]} ms (${sorted[0]} to ${sorted.at(-1)})`;
}
