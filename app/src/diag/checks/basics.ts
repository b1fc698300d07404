/** If one of these fails, the failures after it say little. */

import { SIDE, pixel, ramp, type Check } from '../harness';

export const BASICS: Check[] = [
  {
    name: 'Clear and read back',
    consequence: 'Nothing can be shown through ?present=readback, or saved.',
    draw: (harness) =>
      harness.submit((encoder) => {
        const view = harness.picture.createView();
        const clearValue = [0.2, 0.4, 0.6, 1];
        encoder
          .beginRenderPass({ colorAttachments: [{ view, clearValue, loadOp: 'clear', storeOp: 'store' }] })
          .end();
      }),
    expected: () => [51, 102, 153],
  },
  {
    name: 'One triangle',
    consequence: 'Nothing can be drawn, or pictures are upside down.',
    draw: (harness) => harness.draw(pixel('return ramp(at);')),
  },
  {
    name: 'WebGPU canvas',
    consequence: 'Open the studio with ?present=readback.',
    draw(harness) {
      const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
      const context = canvas.getContext('webgpu');
      if (!context) throw new Error('the canvas gave no context');
      context.configure({ device: harness.device, format: navigator.gpu.getPreferredCanvasFormat() });
      harness.draw(pixel('return ramp(at);'), { target: context.getCurrentTexture() });
      const copy = new OffscreenCanvas(SIDE, SIDE).getContext('2d');
      copy?.drawImage(canvas, 0, 0);
      return copy?.getImageData(0, 0, SIDE, SIDE);
    },
  },
  {
    name: 'Interpolation',
    consequence: 'Haze and shading are wrong across each triangle.',
    draw: (harness) =>
      harness.draw(`
        struct Between { @builtin(position) clip: vec4f, @location(0) at: vec2f }
        @vertex fn vertex(@builtin(vertex_index) index: u32) -> Between {
          return Between(vec4f(corner(index), 0.5, 1.0), corner(index) * vec2f(32.0, -32.0) + 32.0);
        }
        @fragment fn pixel(between: Between) -> @location(0) vec4f { return ramp(between.at); }`),
  },
  {
    name: 'Flat interpolation',
    consequence: 'Objects wear the wrong materials.',
    draw: (harness) =>
      harness.draw(`
        struct Between { @builtin(position) clip: vec4f, @location(0) @interpolate(flat, either) colour: vec3f }
        @vertex fn vertex(@builtin(vertex_index) index: u32) -> Between {
          return Between(vec4f(corner(index), 0.5, 1.0), vec3f(200.0, 120.0, 40.0));
        }
        @fragment fn pixel(between: Between) -> @location(0) vec4f { return level(between.colour); }`),
    expected: () => [200, 120, 40],
  },
  {
    name: 'Integer hash',
    consequence: 'A seed gives other land and other woods than elsewhere.',
    draw: (harness) =>
      harness.draw(
        pixel(`
          let mixed = ((u32(at.x) * 0x9e3779b9u) ^ (u32(at.y) * 0x85ebca6bu)) * 0xc2b2ae35u;
          return level(vec3f(vec3u(mixed >> 24u, (mixed >> 12u) & 255u, mixed & 255u)));`),
      ),
    expected(x, y) {
      const mixed = Math.imul(Math.imul(x, 0x9e3779b9) ^ Math.imul(y, 0x85ebca6b), 0xc2b2ae35);
      return [mixed >>> 24, (mixed >>> 12) & 255, mixed & 255];
    },
  },
  {
    name: 'Full float precision',
    consequence: 'The ground is terraced, and far things shake.',
    draw: (harness) =>
      harness.draw(
        pixel(`
          let far = bitcast<vec2u>(floor(at) / 1024.0 + 8192.0);
          return ramp(vec2f(far & vec2u(255u)));`),
      ),
  },
  {
    name: 'Sines',
    consequence: 'Gullies and waves are misshapen.',
    draw: (harness) =>
      harness.draw(
        pixel(`
          let angle = (at / 32.0 - 1.0) * 3.14159265;
          return level(vec3f(sin(angle.x), cos(angle.y), 0.0) * 120.0 + 128.0);`),
      ),
    expected(x, y) {
      const angle = (place: number) => ((place + 0.5) / 32 - 1) * Math.PI;
      return [Math.sin(angle(x)) * 120 + 128, Math.cos(angle(y)) * 120 + 128, 128];
    },
  },
  {
    name: 'Loops of unequal length',
    consequence: 'Clouds and traced pictures are wrong.',
    draw: (harness) =>
      harness.draw(
        pixel(`
          var state = 1u;
          for (var turn = 0u; turn < u32(at.x) * 8u; turn++) { state = (state * 5u + 1u) & 255u; }
          return vec4f(f32(state) / 255.0, ramp(at).gba);`),
      ),
    expected(x, y) {
      let state = 1;
      for (let turn = 0; turn < x * 8; turn++) state = (state * 5 + 1) & 255;
      return [state, ramp(x, y)[1], 128];
    },
  },
];
