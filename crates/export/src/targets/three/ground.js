// The terrain's material: its colour map, times the tiling textures of whatever has the greatest share.
import * as THREE from 'three/webgpu';

const { float, mix, mx_noise_float, positionView, positionWorld, select, smoothstep, texture } = THREE.TSL;
const { transformNormalToView, uv, vec2, vec3 } = THREE.TSL;
/** In metres: between these distances the ground turns from single tiles into the colour map. */
const FADING = [120, 700];

/** Alpha holds data in a map of shares, so the browser must leave the other channels alone. */
async function bitmap(file) {
  const blob = await (await fetch(file)).blob();
  return createImageBitmap(blob, { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
}

async function map(file) {
  return texture(Object.assign(new THREE.Texture(await bitmap(file)), { flipY: false, needsUpdate: true }), uv());
}

/** One texture for all, since a shader may have only 16. */
async function stack(files, colorSpace) {
  const pictures = await Promise.all(files.map(bitmap));
  const side = pictures[0].width;
  const canvas = new OffscreenCanvas(side, side * files.length).getContext('2d', { willReadFrequently: true });
  pictures.forEach((picture, index) => canvas.drawImage(picture, 0, index * side));
  const { data } = canvas.getImageData(0, 0, side, side * files.length);
  return Object.assign(new THREE.DataArrayTexture(new Uint8Array(data.buffer), side, side, files.length), {
    colorSpace,
    wrapS: THREE.RepeatWrapping,
    wrapT: THREE.RepeatWrapping,
    magFilter: THREE.LinearFilter,
    minFilter: THREE.LinearMipmapLinearFilter,
    generateMipmaps: true,
    anisotropy: 8,
    needsUpdate: true,
  });
}

/** `tiles` is the manifest's `ground`. */
export async function groundMaterial(colourMap, tiles) {
  const files = [...new Set([...tiles.map((tile) => tile.map), 'details.png', 'normal.png'])];
  const maps = Object.fromEntries(await Promise.all(files.map(async (file) => [file, await map(file)])));
  const colours = await stack(tiles.map((tile) => tile.colour), THREE.SRGBColorSpace);
  const normals = await stack(tiles.map((tile) => tile.normal), THREE.NoColorSpace);

  const { x: east, y: north, z: up } = maps['normal.png'].xyz.mul(2).sub(1);
  const normal = vec3(east, up, north.negate());
  const { x, y, z } = positionWorld;
  const side = select(east.abs().greaterThan(north.abs()), z, x);
  const place = select(up.greaterThan(0.62), vec2(x, z), vec2(side, y.negate()));
  const details = maps['details.png'];
  const bare = details.x.add(details.y).add(details.z).add(details.w).oneMinus().max(0);
  const noise = mx_noise_float(positionWorld.mul(0.3));

  let [total, usual, mean, tone, tilt] = [float(1e-9), vec3(1e-4), vec3(0), vec3(0), vec2(0)];
  tiles.forEach((tile, index) => {
    const share = maps[tile.map]['xyzw'[tile.channel]].mul(tile.is_detail ? 1 : bare);
    // A high power leaves little but the winner.
    const weight = share.mul(noise.mul(Math.cos(index * 2.4)).add(1).max(0.05)).pow(6);
    const own = vec3(...tile.mean).max(0.002);
    const at = place.div(vec2(...tile.size_m));
    const [fine, coarse] = [at, at.div(6.7)].map((each) => texture(colours, each).depth(index).rgb.div(own));
    total = total.add(weight);
    usual = usual.add(own.mul(share));
    mean = mean.add(own.mul(weight));
    tone = tone.add(fine.mul(mix(vec3(1), coarse, index === 0 ? 0.9 : 0.3)).mul(weight));
    tilt = tilt.add(texture(normals, at).depth(index).xy.mul(2).sub(1).mul(weight));
  });
  const far = texture(colourMap, uv()).rgb;
  // The map shows woods as tree tops, which says nothing of their floor.
  const tint = mix(far.div(usual).clamp(0.25, 2.5), vec3(1), details.x.mul(4).min(1));
  const near = smoothstep(...FADING, positionView.length()).oneMinus();
  const bump = tilt.div(total).mul(0.8);
  return new THREE.MeshPhysicalNodeMaterial({
    colorNode: mix(far, mean.div(total).mul(tint), near).mul(tone.div(total)),
    normalNode: transformNormalToView(normal.add(vec3(bump.x, 0, bump.y.negate()))).normalize(),
    aoNode: details.x.mul(near).mul(-0.5).add(1),
    specularIntensity: 0,
  });
}
