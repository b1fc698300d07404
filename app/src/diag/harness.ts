/** What the checks draw with: a small picture, and short ways to make the things that they bind. */

/** One row of the picture is then the 256 bytes that a copy needs. */
export const SIDE = 64;

/** Red, green and blue, in levels of 255. */
export type Colour = [number, number, number];

export interface Check {
  name: string;
  /** What a failure means for the studio. */
  consequence: string;
  /** Draws into the harness's picture, or gives the pixels by a route of its own. */
  draw(harness: Harness): unknown;
  /** The colour of each pixel; the ramp unless it is given. */
  expected?(x: number, y: number): Colour;
}

/** Every pixel of it differs, so that a flip, a shift or a wrong stride shows. */
export const ramp = (x: number, y: number): Colour => [x * 4, y * 4, 128];

const SHARED = `
  fn level(colour: vec3f) -> vec4f { return vec4f(colour / 255.0, 1.0); }
  fn ramp(pixel: vec2f) -> vec4f { return level(vec3f(floor(pixel) * 4.0, 128.0)); }
  fn corner(index: u32) -> vec2f { return vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0; }
  @vertex fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(corner(index), 0.5, 1.0);
  }`;

/** A fragment shader, in which `at` is the pixel's middle. */
export const pixel = (body: string) =>
  `@fragment fn pixel(@builtin(position) place: vec4f) -> @location(0) vec4f { let at = place.xy; ${body} }`;
/** A kernel, in which `id` is the invocation's place. */
export const kernel = (body: string, size = '8, 8') =>
  `@compute @workgroup_size(${size}) fn kernel(@builtin(global_invocation_id) id: vec3u) { ${body} }`;
/** Declares variables on the slots from 0 upward. */
export const slots = (...variables: string[]) =>
  variables.map((variable, slot) => `@group(0) @binding(${slot}) var${variable};`).join('\n');

export interface Drawing {
  bind?: (GPUBuffer | GPUTexture | GPUSampler)[];
  buffers?: GPUVertexBufferLayout[];
  /** In place of one triangle over the picture. */
  issue?: (pass: GPURenderPassEncoder) => void;
  /** In place of the picture; `null` for depth alone. */
  target?: GPUTexture | null;
  depth?: GPUTexture;
  /** Whether the pass goes on from what an earlier one left. */
  continues?: boolean;
  cullMode?: GPUCullMode;
}

export class Harness {
  readonly picture: GPUTexture;

  constructor(readonly device: GPUDevice) {
    this.picture = this.texture('rgba8unorm', GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC);
  }

  buffer(data: ArrayBufferView<ArrayBuffer>, usage: number): GPUBuffer {
    const buffer = this.device.createBuffer({
      size: data.byteLength,
      usage: usage | GPUBufferUsage.COPY_DST,
    });
    this.device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  }

  texture(format: GPUTextureFormat, usage: number, size = [SIDE, SIDE]): GPUTexture {
    return this.device.createTexture({ format, size, usage: usage | GPUTextureUsage.TEXTURE_BINDING });
  }

  /** A texture with texels of four bytes. */
  filled(format: GPUTextureFormat, data: ArrayBufferView<ArrayBuffer>, size = [SIDE, SIDE]): GPUTexture {
    const texture = this.texture(format, GPUTextureUsage.COPY_DST, size);
    const layout = { bytesPerRow: texture.width * 4, rowsPerImage: texture.height };
    this.device.queue.writeTexture({ texture }, data, layout, size);
    return texture;
  }

  draw(code: string, drawing?: Drawing) {
    this.prepare(code, drawing)();
  }

  /** Gives a function that submits one pass. It uses the code's `vertex`, if there is one, and its `pixel`. */
  prepare(code: string, drawing: Drawing = {}): () => void {
    const { bind = [], buffers, issue, target = this.picture, depth, continues, cullMode } = drawing;
    const module = this.device.createShaderModule({ code: SHARED + code });
    const pipeline = this.device.createRenderPipeline({
      layout: 'auto',
      vertex: { module, entryPoint: code.includes('fn vertex') ? 'vertex' : 'cover', buffers },
      fragment: target ? { module, targets: [{ format: target.format }] } : undefined,
      primitive: { cullMode },
      depthStencil: depth && { format: depth.format, depthWriteEnabled: true, depthCompare: 'greater-equal' },
    });
    const group = this.#group(pipeline, bind);
    const loadOp = continues ? 'load' : 'clear';
    return () =>
      this.submit((encoder) => {
        const pass = encoder.beginRenderPass({
          colorAttachments: target ? [{ view: target.createView(), loadOp, storeOp: 'store' }] : [],
          depthStencilAttachment: depth && {
            view: depth.createView(),
            depthClearValue: 0,
            depthLoadOp: loadOp,
            depthStoreOp: 'store',
          },
        });
        pass.setPipeline(pipeline);
        pass.setBindGroup(0, group);
        if (issue) issue(pass);
        else pass.draw(3);
        pass.end();
      });
  }

  compute(code: string, bind: (GPUBuffer | GPUTexture)[], [across, down] = [SIDE / 8, SIDE / 8]) {
    const module = this.device.createShaderModule({ code: SHARED + code });
    const pipeline = this.device.createComputePipeline({ layout: 'auto', compute: { module } });
    this.submit((encoder) => {
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, this.#group(pipeline, bind));
      pass.dispatchWorkgroups(across, down);
      pass.end();
    });
  }

  submit(record: (encoder: GPUCommandEncoder) => void) {
    const encoder = this.device.createCommandEncoder();
    record(encoder);
    this.device.queue.submit([encoder.finish()]);
  }

  /** The texture's width must be a multiple of 64. */
  async read(texture = this.picture): Promise<ImageData> {
    const { width, height } = texture;
    const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
    const buffer = this.device.createBuffer({ size: width * height * 4, usage });
    this.submit((encoder) =>
      encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: width * 4 }, [width, height]),
    );
    await buffer.mapAsync(GPUMapMode.READ);
    const pixels = new Uint8ClampedArray(buffer.getMappedRange().slice(0));
    buffer.destroy();
    return new ImageData(pixels, width, height);
  }

  #group(pipeline: GPUPipelineBase, bind: NonNullable<Drawing['bind']>): GPUBindGroup | null {
    if (bind.length === 0) return null;
    const entries = bind.map((each, binding) => ({
      binding,
      resource:
        each instanceof GPUBuffer ? { buffer: each } : each instanceof GPUTexture ? each.createView() : each,
    }));
    return this.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  }
}
