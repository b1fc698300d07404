/** Textures and storage buffers, as the studio's kernels write them and its passes read them. */

import { SIDE, kernel, pixel, slots, type Check, type Rig } from '../harness';

const FLOATS = ' floats: texture_2d<f32>';

const stored = (rig: Rig, format: GPUTextureFormat, size?: number[]) =>
  rig.texture(format, GPUTextureUsage.STORAGE_BINDING, size);
const words = (rig: Rig, count: number) => rig.buffer(new Uint32Array(count), GPUBufferUsage.STORAGE);
const linear = (rig: Rig) => rig.device.createSampler({ magFilter: 'linear', minFilter: 'linear' });

export const MEMORY: Check[] = [
  {
    name: 'Float texture, loaded',
    stake: 'Heights cannot be read.',
    draw(rig) {
      const numbers = Float32Array.from({ length: SIDE * SIDE }, (_, index) => 1e6 + index);
      const body =
        'let n = u32(textureLoad(floats, vec2u(at), 0).x - 1e6); return ramp(vec2f(vec2u(n % 64u, n / 64u)));';
      rig.draw(slots(FLOATS) + pixel(body), { bind: [rig.filled('r32float', numbers)] });
    },
  },
  {
    name: 'Texture in the vertex stage',
    stake: 'The ground is flat or missing.',
    draw: (rig) =>
      rig.draw(
        `${slots(FLOATS)}
        @vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
          return vec4f(textureLoad(floats, vec2u(0u, index), 0).x, textureLoad(floats, vec2u(1u, index), 0).x, 0.5, 1.0);
        }
        ${pixel('return ramp(at);')}`,
        { bind: [rig.filled('r32float', Float32Array.of(-1, -1, 3, -1, -1, 3), [2, 3])] },
      ),
  },
  {
    name: 'Layers of a texture',
    stake: 'The land beyond the terrain is wrong.',
    draw(rig) {
      const layers = rig.filled('rgba8unorm', Uint8Array.of(200, 80, 40, 255, 40, 120, 200, 255), [1, 1, 2]);
      const body = 'return textureLoad(layers, vec2u(), u32(at.x > 32.0), 0);';
      rig.draw(slots(' layers: texture_2d_array<f32>') + pixel(body), { bind: [layers] });
    },
    expected: (x) => (x < 32 ? [200, 80, 40] : [40, 120, 200]),
  },
  {
    name: 'Half floats, stored and filtered',
    stake: 'The sky and the shadows are blocky or black.',
    draw(rig) {
      const table = stored(rig, 'rgba16float', [2, 2]);
      const store = 'textureStore(table, id.xy, vec4f(vec2f(id.xy) * 252.0, 128.0, 1.0));';
      rig.compute(
        slots(' table: texture_storage_2d<rgba16float, write>') + kernel(store, '2, 2'),
        [table],
        [1, 1],
      );
      const body = 'return level(textureSampleLevel(floats, linear, floor(at) / 126.0 + 0.25, 0.0).rgb);';
      rig.draw(slots(FLOATS, ' linear: sampler') + pixel(body), { bind: [table, linear(rig)] });
    },
  },
  {
    name: 'Texture 4096 wide',
    stake: 'Large terrains and large pictures fail.',
    draw(rig) {
      const numbers = Float32Array.from({ length: 4096 }, (_, index) => Math.floor(index / 64));
      const body = 'return ramp(vec2f(textureLoad(floats, vec2u(u32(at.x) * 64u + 63u, 0u), 0).x, at.y));';
      rig.draw(slots(FLOATS) + pixel(body), { bind: [rig.filled('r32float', numbers, [4096, 1])] });
    },
  },
  {
    name: 'Integer colour target',
    stake: 'Plants and objects are wrong in the high tier, and under water.',
    draw(rig) {
      const target = rig.texture('rg32uint', GPUTextureUsage.RENDER_ATTACHMENT);
      const code =
        '@fragment fn pixel(@builtin(position) at: vec4f) -> @location(0) vec2u { return ~vec2u(at.xy); }';
      rig.draw(code, { target });
      const body = 'return ramp(vec2f(~textureLoad(whole, vec2u(at), 0).xy));';
      rig.draw(slots(' whole: texture_2d<u32>') + pixel(body), { bind: [target] });
    },
  },
  {
    name: 'Storage buffer, from kernel to pixel',
    stake: 'Lamps and booleans are wrong.',
    draw(rig) {
      const list = words(rig, SIDE * SIDE);
      const write = 'list[id.y * 64u + id.x] = pack4x8unorm(ramp(vec2f(id.xy)));';
      rig.compute(slots('<storage, read_write> list: array<u32>') + kernel(write), [list]);
      const body = 'return unpack4x8unorm(list[u32(at.y) * 64u + u32(at.x)]);';
      rig.draw(slots('<storage> list: array<u32>') + pixel(body), { bind: [list] });
    },
  },
  {
    name: 'Kernels in a chain',
    stake: 'Erosion reads heights that are not yet written.',
    draw(rig) {
      const [one, other] = [words(rig, SIDE * SIDE), words(rig, SIDE * SIDE)];
      const code = slots('<storage> before: array<u32>', '<storage, read_write> after: array<u32>');
      const step = code + kernel('let own = id.y * 64u + id.x; after[own] = before[4095u - own] + 1u;');
      for (let round = 0; round < 8; round++) rig.compute(step, round % 2 ? [other, one] : [one, other]);
      const body = 'return level(vec3f(10.0, 20.0, 30.0) * f32(list[u32(at.y) * 64u + u32(at.x)]));';
      rig.draw(slots('<storage> list: array<u32>') + pixel(body), { bind: [one] });
    },
    expected: () => [80, 160, 240],
  },
];
