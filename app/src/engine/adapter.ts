/** Finds out what this browser's WebGPU can do, and steers the engine's own request for an adapter. */

export interface Graphics {
  isLowTier: boolean;
  /** Whether frames are shown through a 2D canvas. */
  isReadback: boolean;
  /** The one that the engine opened last. */
  device?: GPUDevice;
  /** Called a moment after any device has been lost. */
  onLost?: () => void;
}

export type Unsupported = 'insecure' | 'no-webgpu' | 'no-adapter';

const CORE_FEATURE = 'core-features-and-limits';

export async function findGraphics(query: URLSearchParams): Promise<Graphics | Unsupported> {
  if (!isSecureContext) return 'insecure';
  if (!navigator.gpu) return 'no-webgpu';
  const request = navigator.gpu.requestAdapter.bind(navigator.gpu);
  const find = (featureLevel: string) =>
    request({ featureLevel, powerPreference: 'high-performance' }).catch(() => null);

  const isForced = query.get('compat') === '1';
  const core = isForced ? null : await find('core');
  const adapter = core ?? (await find('compatibility'));
  if (!adapter) return 'no-adapter';

  const { isFallbackAdapter, architecture, description } = adapter.info;
  const isSoftware = isFallbackAdapter || /swiftshader|llvmpipe|warp/i.test(architecture + description);
  // The high tier needs a core adapter, whatever the query asks for.
  const tier = core ? (query.get('tier') ?? (isSoftware ? 'low' : 'high')) : 'low';
  // Browsers that offer nothing but compatibility mode may not composite a WebGPU canvas.
  const present = query.get('present') ?? (core || isForced ? 'canvas' : 'readback');
  const graphics: Graphics = { isLowTier: tier === 'low', isReadback: present === 'readback' };

  // wgpu can neither ask for compatibility mode nor report a loss while nothing is being drawn.
  navigator.gpu.requestAdapter = async () => {
    const found = await find(core ? 'core' : 'compatibility');
    if (!found) return null;
    declareLevel(found, core !== null);
    watchDevices(found, graphics);
    return found;
  };
  return graphics;
}

/**
 * The engine picks its limits by this feature. A browser older than compatibility mode does not list it, and a
 * compatibility adapter lists it if it could be upgraded, so it is made to say which kind was asked for.
 */
function declareLevel(adapter: GPUAdapter, isCore: boolean) {
  const features = new Set(adapter.features);
  if (isCore) features.add(CORE_FEATURE);
  else features.delete(CORE_FEATURE);
  Object.defineProperty(adapter, 'features', { value: features });
}

function watchDevices(adapter: GPUAdapter, graphics: Graphics) {
  const request = adapter.requestDevice.bind(adapter);
  adapter.requestDevice = async (descriptor) => {
    // wgpu names every limit that it knows, and a browser refuses the device over one that is newer than itself.
    const limits = Object.entries(descriptor?.requiredLimits ?? {});
    const requiredLimits = Object.fromEntries(limits.filter(([name]) => name in adapter.limits));
    const device = await request({ ...descriptor, requiredLimits });
    // The timer lets the engine hear of the loss first.
    void device.lost.then(() => setTimeout(() => graphics.onLost?.()));
    return (graphics.device = device);
  };
}
