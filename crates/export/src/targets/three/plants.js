// Gives each plant the level of detail that its distance from the camera asks for.
import * as THREE from 'three/webgpu';

/** Finer models show within so many metres, and so many heights of the plant besides. */
const RANGE = [40, 5.5];
/** The shares of that range at which the levels end, counted from the second coarsest. */
const LEVEL_ENDS = [1, 0.5, 0.15];
/** In metres: how far the camera moves before the levels are picked again. */
const STEP = 4;
/** Each copy's place, scale, quaternion and tint. */
const FLOATS = 11;

// An InstancedMesh compiles shaders of its own, which would take minutes for hundreds of models. These are shared.
const { Fn, attribute, cross, materialColor, normalLocal, positionLocal, transformNormalToView, vec4 } = THREE.TSL;
const [place, turn] = ['place', 'turn'].map((name) => attribute(name, 'vec4'));
const turned = (vector) => vector.add(cross(turn.xyz, cross(turn.xyz, vector).add(vector.mul(turn.w))).mul(2));
const positionNode = Fn(() => {
  normalLocal.assign(turned(normalLocal));
  return turned(positionLocal).mul(place.w).add(place.xyz);
})();
const colorNode = vec4(attribute('tint', 'vec3'), 1).mul(materialColor);
// Both sides of a leaf share the crown's normal.
const normalNode = transformNormalToView(turned(attribute('normal', 'vec3'))).toVarying().normalize();

function meshesIn(object) {
  const meshes = [];
  object.traverse((each) => each.isMesh && meshes.push(each));
  return meshes;
}

function instancesOf({ geometry: model, material: own }, copies) {
  const geometry = new THREE.InstancedBufferGeometry().setIndex(model.index);
  const attributes = {
    ...model.attributes,
    place: new THREE.InterleavedBufferAttribute(copies, 4, 0),
    turn: new THREE.InterleavedBufferAttribute(copies, 4, 4),
    tint: new THREE.InterleavedBufferAttribute(copies, 3, 8),
  };
  // Tangents would have to be turned too, and a normal map does without them.
  delete attributes.tangent;
  const material = Object.assign(own.clone(), { positionNode, colorNode }, own.alphaTest && !own.normalMap && { normalNode });
  return Object.assign(new THREE.Mesh(Object.assign(geometry, { attributes }), material), { frustumCulled: false });
}

/** The copies of one model. */
class Batch {
  /** `node` holds them as the file placed them, and `levels` are its models from the finest. */
  constructor(node, levels) {
    // A model of several materials loads as several meshes, of which the first stands for all.
    const placed = node.children.map((cell) => meshesIn(cell)[0]);
    this.count = placed.reduce((sum, mesh) => sum + mesh.count, 0);
    this.copies = new Float32Array(FLOATS * this.count);
    const [matrix, position, rotation, scale] = [new THREE.Matrix4(), new THREE.Vector3(), new THREE.Quaternion(), new THREE.Vector3()];
    let at = 0;
    for (const { count, instanceMatrix, instanceColor } of placed) {
      for (let copy = 0; copy < count; copy++, at += FLOATS) {
        matrix.fromArray(instanceMatrix.array, 16 * copy).decompose(position, rotation, scale);
        this.copies.set([...position, scale.y, ...rotation, ...instanceColor.array.subarray(3 * copy, 3 * copy + 3)], at);
      }
    }
    node.clear();
    this.levels = levels.map((model, level) => {
      // Room for more would only waste memory: few are ever near.
      const room = level === levels.length - 1 ? this.count : Math.min(this.count, 2000);
      const copies = new THREE.InstancedInterleavedBuffer(new Float32Array(FLOATS * room), FLOATS);
      const parts = meshesIn(model).map((part) => instancesOf(part, copies));
      node.add(...parts);
      return { room, copies, parts, count: 0 };
    });
  }

  showFrom({ x, y, z }) {
    const { copies, levels } = this;
    for (const level of levels) level.count = 0;
    for (let at = 0; at < copies.length; at += FLOATS) {
      const away = Math.hypot(copies[at] - x, copies[at + 1] - y, copies[at + 2] - z);
      const share = away / (RANGE[0] + RANGE[1] * copies[at + 3]);
      let index = levels.length - 1;
      while (index > 0 && share < LEVEL_ENDS[levels.length - 1 - index] && levels[index - 1].count < levels[index - 1].room) index--;
      levels[index].copies.array.set(copies.subarray(at, at + FLOATS), FLOATS * levels[index].count++);
    }
    for (const level of levels) {
      level.copies.needsUpdate = true;
      for (const part of level.parts) {
        part.geometry.instanceCount = level.count;
        part.visible = level.count > 0;
      }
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
