/** Ways of issuing a draw, any of which a driver may drop without a word, and of using depth. */

import { SIDE, kernel, pixel, ramp, slots, type Check, type Colour, type Harness } from '../harness';

const RAMP = pixel('return ramp(at);');
const BLACK: Colour = [0, 0, 0];
const leftHalf = (x: number, y: number) => (x < SIDE / 2 ? ramp(x, y) : BLACK);

/** Each instance is one column of pixels, which its attribute names. */
const COLUMNS = `
  @vertex fn vertex(@builtin(vertex_index) index: u32, @location(0) column: f32) -> @builtin(position) vec4f {
    let own = vec2f(vec2u(index & 1u, index >> 1u));
    return vec4f((column + own.x) / 32.0 - 1.0, own.y * 2.0 - 1.0, 0.5, 1.0);
  } ${RAMP}`;

function drawColumns(harness: Harness, issue: (pass: GPURenderPassEncoder, columns: GPUBuffer) => void) {
  const numbers = Float32Array.from({ length: SIDE }, (_, column) => column);
  const columns = harness.buffer(numbers, GPUBufferUsage.VERTEX);
  const attributes = [{ shaderLocation: 0, offset: 0, format: 'float32' as const }];
  harness.draw(COLUMNS, {
    buffers: [{ arrayStride: 4, stepMode: 'instance', attributes }],
    issue(pass) {
      pass.setIndexBuffer(harness.buffer(Uint16Array.of(0, 1, 2, 2, 1, 3), GPUBufferUsage.INDEX), 'uint16');
      pass.setVertexBuffer(0, columns);
      issue(pass, columns);
    },
  });
}

/** Its depth rises from 0 at the left edge to 1 at the right. */
const SLANT = `
  @vertex fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(corner(index), corner(index).x * 0.5 + 0.5, 1.0);
  }`;

const depthTexture = (harness: Harness, size?: number[]) =>
  harness.texture('depth32float', GPUTextureUsage.RENDER_ATTACHMENT, size);

export const DRAWS: Check[] = [
  {
    name: 'Indexed instances',
    consequence: 'The ground is missing.',
    draw: (harness) => drawColumns(harness, (pass) => pass.drawIndexed(6, SIDE)),
  },
  {
    name: 'Many draws, at offsets in a buffer',
    consequence: 'Some kinds of plant or object are missing.',
    draw: (harness) =>
      drawColumns(harness, (pass, columns) => {
        for (let column = 0; column < SIDE; column++) {
          pass.setVertexBuffer(0, columns, column * 4);
          pass.drawIndexed(6);
        }
      }),
  },
  {
    name: 'Indirect draw',
    consequence: 'Plants and layers are missing.',
    draw(harness) {
      const draws = harness.buffer(
        Uint32Array.of(0, 0, 0, 0, 0, 6, SIDE / 2, 0, 0, 0),
        GPUBufferUsage.INDIRECT,
      );
      drawColumns(harness, (pass) => pass.drawIndexedIndirect(draws, 20));
    },
    expected: leftHalf,
  },
  {
    name: 'Indirect draw counted by a kernel',
    consequence: 'Plants are missing, or flicker.',
    draw(harness) {
      const draws = harness.buffer(
        Uint32Array.of(6, 0, 0, 0, 0),
        GPUBufferUsage.INDIRECT | GPUBufferUsage.STORAGE,
      );
      const code = slots('<storage, read_write> draws: array<atomic<u32>>');
      harness.compute(code + kernel('if id.x == id.y && id.x % 2u == 0u { atomicAdd(&draws[1], 1u); }'), [
        draws,
      ]);
      drawColumns(harness, (pass) => pass.drawIndexedIndirect(draws, 0));
    },
    expected: leftHalf,
  },
  {
    name: 'Culling of back faces',
    consequence: 'The ground is seen only from below.',
    draw: (harness) => harness.draw(RAMP, { cullMode: 'back' }),
  },
  {
    name: 'Discard',
    consequence: 'Booleans and cut-out leaves are solid.',
    draw: (harness) => harness.draw(pixel('if at.x > 32.0 { discard; } return ramp(at);')),
    expected: leftHalf,
  },
  {
    name: 'Reversed depth, kept between passes',
    consequence: 'Far things show through near ones.',
    draw(harness) {
      const depth = depthTexture(harness);
      harness.draw(RAMP, { depth });
      harness.draw(SLANT + pixel('return level(vec3f());'), { depth, continues: true });
    },
    expected: leftHalf,
  },
  {
    name: 'Shadow comparison',
    consequence: 'Plants and objects cast no shadows, or all is shadow.',
    draw(harness) {
      const depth = depthTexture(harness);
      harness.draw(SLANT, { depth, target: null });
      harness.draw(
        slots(' depth: texture_depth_2d', ' comparing: sampler_comparison') +
          pixel(
            'return vec4f(ramp(at).rgb * textureSampleCompareLevel(depth, comparing, at / 64.0, 0.5), 1.0);',
          ),
        { bind: [depth, harness.device.createSampler({ compare: 'greater' })] },
      );
    },
    expected: leftHalf,
  },
];
