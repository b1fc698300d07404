/** The Pi's driver is reported to misread uniforms of more than one 16-byte slot. These say which kinds. */

import { kernel, pixel, slots, type Check, type Harness } from '../harness';

const UNUSED = 'None: the studio avoids this layout.';

/** Each float holds its own index, so a wrong colour tells which one was read. */
const counting = (harness: Harness, floats: number) =>
  harness.buffer(
    Float32Array.from({ length: floats }, (_, index) => index),
    GPUBufferUsage.UNIFORM,
  );

function reading(members: string, floats: number, colour: string): Check['draw'] {
  const code = `struct Inner { a: vec4f, b: vec4f } struct Outer { ${members} } ${slots('<uniform> u: Outer')}`;
  return (harness) =>
    harness.draw(code + pixel(`return level(${colour});`), { bind: [counting(harness, floats)] });
}

const FOUR_SLOTS = `struct Outer { a: vec4f, b: vec4f, c: vec4f, d: vec4f } ${slots('<uniform> u: Outer')}`;

export const UNIFORMS: Check[] = [
  {
    name: 'Uniform of one slot',
    consequence: 'No shader gets its settings.',
    draw: reading('a: vec4f', 4, 'u.a.yzw * 60.0'),
    expected: () => [60, 120, 180],
  },
  {
    name: 'Uniform of four slots',
    consequence: 'The camera, the sky and the materials are garbled.',
    draw: reading('a: vec4f, b: vec4f, c: vec4f, d: vec4f', 16, 'vec3f(u.b.y, u.c.z, u.d.w) * 16.0'),
    expected: () => [80, 160, 240],
  },
  {
    name: 'Scalars that share a slot',
    consequence: 'The camera, the sky and the materials are garbled.',
    draw: reading('a: vec3f, b: f32, c: vec2f, d: f32, e: f32', 8, 'vec3f(u.b, u.c.y, u.e) * 30.0'),
    expected: () => [90, 150, 210],
  },
  {
    name: 'Structs within a uniform',
    consequence: 'The picture is garbled, though the land is built.',
    draw: reading('a: Inner, b: Inner', 16, 'vec3f(u.a.b.x, u.b.a.y, u.b.b.z) * 16.0'),
    expected: () => [64, 144, 224],
  },
  {
    name: 'Uniform of 64 slots',
    consequence: 'Materials and water are wrong, though the camera is right.',
    draw: reading(
      Array.from({ length: 64 }, (_, slot) => `s${slot}: vec4f`).join(),
      256,
      'vec3f(u.s17.x, u.s40.z, u.s63.w)',
    ),
    expected: () => [68, 162, 255],
  },
  {
    name: 'Uniform in the vertex stage',
    consequence: 'The ground and the plants are misplaced or missing.',
    draw: (harness) =>
      harness.draw(
        `${FOUR_SLOTS}
        @vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
          return vec4f(corner(index) + vec2f(u.d.y - 12.0, u.b.z - 6.0), 0.5, 1.0);
        }
        ${pixel('return level(vec3f(220.0, 160.0, 60.0));')}`,
        { bind: [counting(harness, 16)] },
      ),
    expected: (x) => (x < 32 ? [0, 0, 0] : [220, 160, 60]),
  },
  {
    name: 'Uniform in a kernel',
    consequence: 'The land is built from the wrong numbers.',
    draw(harness) {
      const stored = harness.texture(
        'rgba8unorm',
        GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC,
      );
      const code = `${FOUR_SLOTS} @group(0) @binding(1) var stored: texture_storage_2d<rgba8unorm, write>;`;
      const body = 'textureStore(stored, id.xy, level(vec3f(u.d.w, u.c.z, u.b.y) * 16.0));';
      harness.compute(code + kernel(body), [counting(harness, 16), stored]);
      return harness.read(stored);
    },
    expected: () => [240, 160, 80],
  },
  {
    name: 'Matrix in a uniform',
    consequence: UNUSED,
    draw: reading('a: mat4x4f', 16, '(u.a * vec4f(0.0, 4.0, 0.0, 8.0)).xyz'),
    expected: () => [112, 124, 136],
  },
  {
    name: 'Indexed array in a uniform',
    consequence: UNUSED,
    draw: reading('a: array<vec4f, 64>', 256, 'u.a[u32(at.x)].xzw'),
    expected: (x) => [x * 4, x * 4 + 2, x * 4 + 3],
  },
];
