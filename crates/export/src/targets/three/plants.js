// Gives each plant the level of detail that its distance from the camera asks for.
import * as THREE from 'three/webgpu';

/** Finer models show within so many metres, and so many heights of the plant besides. */
const RANGE = [40, 5.5];
/** The shares of that range at which the levels end, counted from the second coarsest. */
const LEVEL_ENDS = [1, 0.5, 0.15];
/** In metres: how far the camera moves before the levels are picked again. */
const STEP = 4;

function meshesIn(object) {
  const meshes = [];
  object.traverse((each) => each.isMesh && meshes.push(each));
  return meshes;
}

/** The copies of one model. */
class Batch {
  /** `node` holds them as the file placed them, and `levels` are its models from the finest. */
  constructor(node, levels) {
    // A model of several materials loads as several meshes, of which the first stands for all.
    const placed = node.children.map((cell) => meshesIn(cell)[0]);
    const joined = (arrays) => Float32Array.from(arrays.flatMap((array) => [...array]));
    this.matrices = joined(placed.map((mesh) => mesh.instanceMatrix.array));
    this.tints = joined(placed.map((mesh) => mesh.instanceColor.array));
    this.count = this.tints.length / 3;
    node.clear();
    this.levels = levels.map((model, level) => {
      // Room for more would only waste memory: few are ever near.
      const room = level === levels.length - 1 ? this.count : Math.min(this.count, 2000);
      const matrices = new THREE.InstancedBufferAttribute(new Float32Array(16 * room), 16);
      const tints = new THREE.InstancedBufferAttribute(new Float32Array(3 * room), 3);
      const parts = meshesIn(model).map(({ geometry, material }) => {
        const part = new THREE.InstancedMesh(geometry, material, 0);
        return Object.assign(part, { instanceMatrix: matrices, instanceColor: tints, frustumCulled: false });
      });
      node.add(...parts);
      return { room, matrices, tints, parts, count: 0 };
    });
  }

  showFrom({ x, y, z }) {
    const { matrices, tints, levels } = this;
    for (const level of levels) level.count = 0;
    for (let copy = 0; copy < this.count; copy++) {
      const at = 16 * copy;
      const away = Math.hypot(matrices[at + 12] - x, matrices[at + 13] - y, matrices[at + 14] - z);
      const share = away / (RANGE[0] + RANGE[1] * Math.hypot(matrices[at + 4], matrices[at + 5], matrices[at + 6]));
      let index = levels.length - 1;
      while (index > 0 && share < LEVEL_ENDS[levels.length - 1 - index] && levels[index - 1].count < levels[index - 1].room) index--;
      const level = levels[index];
      level.matrices.array.set(matrices.subarray(at, at + 16), 16 * level.count);
      level.tints.array.set(tints.subarray(3 * copy, 3 * copy + 3), 3 * level.count++);
    }
    for (const { matrices, tints, parts, count } of levels) {
      matrices.needsUpdate = tints.needsUpdate = true;
      for (const part of parts) Object.assign(part, { count, visible: count > 0 });
    }
  }
}

export class Plants {
  #centre = new THREE.Vector3(Infinity, 0, 0);

  static async of({ scene, parser }) {
    const nodes = scene.children.filter((node) => node.userData.levels);
    // The loader gives each use of a mesh a copy, and a plain one where no node instances it.
    const levelsOf = (node) => Promise.all(node.userData.levels.map((mesh) => parser.loadMesh(mesh)));
    return new Plants(await Promise.all(nodes.map(async (node) => new Batch(node, await levelsOf(node)))));
  }

  constructor(batches) {
    this.batches = batches;
    this.count = batches.reduce((sum, batch) => sum + batch.count, 0);
  }

  showFrom(eye) {
    if (eye.distanceTo(this.#centre) < STEP) return;
    this.#centre.copy(eye);
    for (const batch of this.batches) batch.showFrom(eye);
  }
}
