/** Textures and storage buffers, as the studio's kernels write them and its passes read them. */

import { SIDE, kernel, pixel, slots, type Check, type Harness } from '../harness';

const FLOATS = ' floats: texture_2d<f32>';

const stored = (harness: Harness, format: GPUTextureFormat, size?: number[]) =>
  harness.texture(format, GPUTextureUsage.STORAGE_BINDING, size);
const words = (harness: Harness, count: number) =>
  harness.buffer(new Uint32Array(count), GPUBufferUsage.STORAGE);
const linear = (harness: Harness) =>
  harness.device.createSampler({ magFilter: 'linear', minFilter: 'linear' });

export const MEMORY: Check[] = [
  {
    name: 'Float texture, loaded',
    consequence: 'Heights cannot be read.',
    draw(harness) {
      const numbers = Float32Array.from({ length: SIDE * SIDE }, (_, index) => 1e6 + index);
      const body =
        'let n = u32(textureLoad(floats, vec2u(at), 0).x - 1e6); return ramp(vec2f(vec2u(n % 64u, n / 64u)));';
      harness.draw(slots(FLOATS) + pixel(body), { bind: [harness.filled('r32float', numbers)] });
    },
  },
  {
    name: 'Texture in the vertex stage',
    consequence: 'The ground is flat or missing.',
    draw: (harness) =>
      harness.draw(
        `${slots(FLOATS)}
        @vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
          return vec4f(textureLoad(floats, vec2u(0u, index), 0).x, textureLoad(floats, vec2u(1u, index), 0).x, 0.5, 1.0);
        }
        ${pixel('return ramp(at);')}`,
        { bind: [harness.filled('r32float', Float32Array.of(-1, -1, 3, -1, -1, 3), [2, 3])] },
      ),
  },
  {
    name: 'Layers of a texture',
    consequence: 'The land beyond the terrain is wrong.',
    draw(harness) {
      const layers = harness.filled(
        'rgba8unorm',
        Uint8Array.of(200, 80, 40, 255, 40, 120, 200, 255),
        [1, 1, 2],
      );
      const body = 'return textureLoad(layers, vec2u(), u32(at.x > 32.0), 0);';
      harness.draw(slots(' layers: texture_2d_array<f32>') + pixel(body), { bind: [layers] });
    },
    expected: (x) => (x < 32 ? [200, 80, 40] : [40, 120, 200]),
  },
  {
    name: 'Half floats, stored and filtered',
    consequence: 'The sky and the shadows are blocky or black.',
    draw(harness) {
      const table = stored(harness, 'rgba16float', [2, 2]);
      const store = 'textureStore(table, id.xy, vec4f(vec2f(id.xy) * 252.0, 128.0, 1.0));';
      harness.compute(
        slots(' table: texture_storage_2d<rgba16float, write>') + kernel(store, '2, 2'),
        [table],
        [1, 1],
      );
      const body = 'return level(textureSampleLevel(floats, linear, floor(at) / 126.0 + 0.25, 0.0).rgb);';
      harness.draw(slots(FLOATS, ' linear: sampler') + pixel(body), { bind: [table, linear(harness)] });
    },
  },
  {
    name: 'Texture 4096 wide',
    consequence: 'Large terrains and large pictures fail.',
    draw(harness) {
      const numbers = Float32Array.from({ length: 4096 }, (_, index) => Math.floor(index / 64));
      const body = 'return ramp(vec2f(textureLoad(floats, vec2u(u32(at.x) * 64u + 63u, 0u), 0).x, at.y));';
      harness.draw(slots(FLOATS) + pixel(body), { bind: [harness.filled('r32float', numbers, [4096, 1])] });
    },
  },
  {
    name: 'Integer colour target',
    consequence: 'Plants and objects are wrong in the high tier, and under water.',
    draw(harness) {
      const target = harness.texture('rg32uint', GPUTextureUsage.RENDER_ATTACHMENT);
      const code =
        '@fragment fn pixel(@builtin(position) at: vec4f) -> @location(0) vec2u { return ~vec2u(at.xy); }';
      harness.draw(code, { target });
      const body = 'return ramp(vec2f(~textureLoad(whole, vec2u(at), 0).xy));';
      harness.draw(slots(' whole: texture_2d<u32>') + pixel(body), { bind: [target] });
    },
  },
  {
    name: 'Storage buffer, from kernel to pixel',
    consequence: 'Lamps and booleans are wrong.',
    draw(harness) {
      const list = words(harness, SIDE * SIDE);
      const write = 'list[id.y * 64u + id.x] = pack4x8unorm(ramp(vec2f(id.xy)));';
      harness.compute(slots('<storage, read_write> list: array<u32>') + kernel(write), [list]);
      const body = 'return unpack4x8unorm(list[u32(at.y) * 64u + u32(at.x)]);';
      harness.draw(slots('<storage> list: array<u32>') + pixel(body), { bind: [list] });
    },
  },
  {
    name: 'Kernels in a chain',
    consequence: 'Erosion reads heights that are not yet written.',
    draw(harness) {
      const [one, other] = [words(harness, SIDE * SIDE), words(harness, SIDE * SIDE)];
      const code = slots('<storage> before: array<u32>', '<storage, read_write> after: array<u32>');
      const step = code + kernel('let own = id.y * 64u + id.x; after[own] = before[4095u - own] + 1u;');
      for (let round = 0; round < 8; round++) harness.compute(step, round % 2 ? [other, one] : [one, other]);
      const body = 'return level(vec3f(10.0, 20.0, 30.0) * f32(list[u32(at.y) * 64u + u32(at.x)]));';
      harness.draw(slots('<storage> list: array<u32>') + pixel(body), { bind: [one] });
    },
    expected: () => [80, 160, 240],
  },
];
