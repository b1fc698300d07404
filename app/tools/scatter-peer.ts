// Times three.js placing points on a GLB: `tsx scatter-peer.ts FILE METHOD COUNT SPACING SEED...` prints JSON.
// Each time includes building the BVH or sampler, and follows an untimed run that warms the compiler.
import { readFileSync } from 'node:fs';
import { DoubleSide, Matrix3, Matrix4, Mesh, Ray, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { MeshSurfaceSampler } from 'three/addons/math/MeshSurfaceSampler.js';
import { MeshBVH } from 'three-mesh-bvh';

type Random = () => number;
type Method = (mesh: Mesh, count: number, spacing: number, random: Random) => Float32Array;

function mulberry32(seed: number): Random {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Asks the tree directly, which is quicker than going through a Raycaster. */
const bvh: Method = (mesh, count, _spacing, random) => {
  const tree = new MeshBVH(mesh.geometry);
  const box = mesh.geometry.boundingBox;
  if (!box) throw new Error('the mesh has no bounds');
  const normalMatrix = new Matrix3().getNormalMatrix(mesh.matrixWorld);
  const ray = new Ray();
  ray.direction.set(0, -1, 0).transformDirection(new Matrix4().copy(mesh.matrixWorld).invert());
  const size = box.getSize(new Vector3());
  const points = new Float32Array(count * 6);
  for (let placed = 0; placed < count;) {
    ray.origin.set(box.min.x + size.x * random(), box.max.y + 1, box.min.z + size.z * random());
    const hit = tree.raycastFirst(ray, DoubleSide);
    if (!hit?.face) continue;
    hit.point.applyMatrix4(mesh.matrixWorld).toArray(points, placed * 6);
    hit.face.normal.applyNormalMatrix(normalMatrix).toArray(points, placed * 6 + 3);
    placed++;
  }
  return points;
};

function sample(mesh: Mesh, count: number, random: Random, accept: (at: Vector3) => boolean): Float32Array {
  // The published types leave this method out.
  type Seedable = MeshSurfaceSampler & { setRandomGenerator(random: Random): MeshSurfaceSampler };
  const sampler = (new MeshSurfaceSampler(mesh) as Seedable).setRandomGenerator(random).build();
  const normalMatrix = new Matrix3().getNormalMatrix(mesh.matrixWorld);
  const position = new Vector3();
  const normal = new Vector3();
  const points = new Float32Array(count * 6);
  for (let placed = 0; placed < count;) {
    sampler.sample(position, normal);
    if (!accept(position.applyMatrix4(mesh.matrixWorld))) continue;
    position.toArray(points, placed * 6);
    normal.applyNormalMatrix(normalMatrix).toArray(points, placed * 6 + 3);
    placed++;
  }
  return points;
}

const area: Method = (mesh, count, _spacing, random) => sample(mesh, count, random, () => true);

/** Keeps accepted points in a typed-array grid, which is several times quicker than a Map of cells. */
const reject: Method = (mesh, count, spacing, random) => {
  mesh.geometry.computeBoundingBox();
  const box = mesh.geometry.boundingBox?.clone().applyMatrix4(mesh.matrixWorld);
  if (!box) throw new Error('the mesh has no bounds');
  const columns = Math.ceil((box.max.x - box.min.x) / spacing) + 3;
  const rows = Math.ceil((box.max.z - box.min.z) / spacing) + 3;
  const heads = new Int32Array(columns * rows);
  const next = new Int32Array(count + 1);
  const plan = new Float32Array(2 * count + 2);
  let kept = 0;
  return sample(mesh, count, random, ({ x, z }) => {
    const cell =
      (Math.floor((z - box.min.z) / spacing) + 1) * columns + Math.floor((x - box.min.x) / spacing) + 1;
    for (let row = cell - columns; row <= cell + columns; row += columns) {
      for (let near = row - 1; near <= row + 1; near++) {
        for (let other = heads[near] ?? 0; other; other = next[other] ?? 0) {
          if (((plan[2 * other] ?? 0) - x) ** 2 + ((plan[2 * other + 1] ?? 0) - z) ** 2 < spacing ** 2)
            return false;
        }
      }
    }
    next[++kept] = heads[cell] ?? 0;
    heads[cell] = kept;
    plan[2 * kept] = x;
    plan[2 * kept + 1] = z;
    return true;
  });
};

const [file = '', name = '', count, spacing, ...seeds] = process.argv.slice(2);
const method = ({ bvh, area, reject } as Record<string, Method>)[name];
const { scene } = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(file)).buffer, '');
scene.updateMatrixWorld();
const terrain = scene.getObjectByProperty('isMesh', true) as Mesh;

function time(seed: number): number {
  const mesh = terrain.clone();
  mesh.geometry = terrain.geometry.clone();
  const start = performance.now();
  if (!method) throw new Error(`there is no method ${name}`);
  method(mesh, Number(count), Number(spacing), mulberry32(seed));
  return performance.now() - start;
}

time(0);
console.log(JSON.stringify(seeds.map((seed) => time(Number(seed)))));
