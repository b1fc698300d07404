// Shows scene.glb on WebGPU, or on WebGL2 where there is none or the address ends in ?webgl.
import * as THREE from 'three/webgpu';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { groundMaterial } from './ground.js';
import { Plants } from './plants.js';

const { Fn, color, dot, exp, fog, mix, positionView, vec3 } = THREE.TSL;
/** glTF has lights in lux and candela, and the sky is in the watts that those were made from. */
const LUMENS_PER_WATT = 683;
const status = document.getElementById('status');

/** The studio's tone curve. */
function filmResponse({ balance, grey, colour, contrast, black, white }) {
  return Fn(([light]) => {
    const balanced = light.mul(vec3(...balance));
    const exposed = mix(vec3(dot(balanced, vec3(...grey))), balanced, colour).clamp(0, 1e4);
    const response = exposed.mul(exposed.sqrt().add(0.12));
    const level = response.mul(1.06).div(response.add(0.72)).min(1).sqrt();
    const bent = level.add(level.mul(level.oneMinus()).mul(level.mul(2).sub(1)).mul(contrast));
    return THREE.TSL.sRGBTransferEOTF(mix(vec3(...black), vec3(...white), bent));
  });
}

async function light(scene, { sky, haze, haze_per_m }) {
  const panorama = await new HDRLoader().loadAsync(sky);
  panorama.mapping = THREE.EquirectangularReflectionMapping;
  scene.background = scene.environment = panorama;
  // Its middle is north, where three.js has east.
  scene.backgroundRotation.y = scene.environmentRotation.y = Math.PI / 2;
  scene.fogNode = fog(color(...haze), exp(positionView.length().mul(-haze_per_m)).oneMinus());
  let sun;
  scene.traverse((object) => {
    if (object.isLight) object.intensity /= LUMENS_PER_WATT;
    if (object.isDirectionalLight) sun = object;
  });
  sun.castShadow = true;
  sun.shadow.mapSize.set(4096, 4096);
  return sun;
}

/** The one shadow map covers what lies ahead, and more of it from higher up. */
function aimShadows(sun, camera, reach, bounds) {
  const radius = Math.min(Math.max(reach * 1.2, 140), bounds.radius);
  const middle = camera.position.clone().addScaledVector(camera.getWorldDirection(new THREE.Vector3()), Math.max(reach, radius * 0.7));
  if (radius === bounds.radius) middle.copy(bounds.center);
  sun.position.copy(middle).addScaledVector(new THREE.Vector3(0, 0, 1).applyQuaternion(sun.quaternion), bounds.radius);
  Object.assign(sun.shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius, far: 2.5 * bounds.radius });
  sun.shadow.camera.updateProjectionMatrix();
  sun.shadow.normalBias = radius / 700;
}

async function show() {
  const forceWebGL = new URLSearchParams(location.search).has('webgl');
  const renderer = new THREE.WebGPURenderer({ antialias: true, forceWebGL });
  const [gltf, manifest] = await Promise.all([
    new GLTFLoader().loadAsync('scene.glb'),
    fetch('manifest.json').then((response) => response.json()),
    renderer.init(),
  ]);
  renderer.shadowMap.enabled = true;
  renderer.library.addToneMapping(filmResponse(manifest.lighting.tone), THREE.CustomToneMapping);
  renderer.toneMapping = THREE.CustomToneMapping;
  document.body.append(renderer.domElement);

  const scene = new THREE.Scene().add(gltf.scene);
  const plants = await Plants.of(gltf);
  scene.traverse((object) => {
    if (!object.isMesh) return;
    object.receiveShadow = true;
    object.castShadow = !object.material.transparent;
    if (object.material.map) object.material.map.anisotropy = 8;
  });
  // The terrain comes first, if there is one.
  const terrain = manifest.ground && gltf.scene.children[0];
  if (terrain) terrain.material = await groundMaterial(terrain.material.map, manifest.ground);
  const bounds = new THREE.Box3().setFromObject(terrain ?? scene).getBoundingSphere(new THREE.Sphere());
  const sun = await light(scene, manifest.lighting);

  const [camera] = gltf.cameras;
  const ahead = camera.getWorldDirection(new THREE.Vector3());
  const down = new THREE.Raycaster(camera.position, new THREE.Vector3(0, -1, 0));
  const height = (terrain && down.intersectObject(terrain)[0]?.distance) ?? Infinity;
  const controls = new OrbitControls(camera, renderer.domElement);
  controls.target.copy(camera.position).addScaledVector(ahead, Math.min(gltf.scene.userData.orbit_distance, height * 20));
  controls.update();

  // The sky is ready to be mirrored only from the second frame on.
  let framesDue = 0;
  const fit = () => {
    renderer.setPixelRatio(devicePixelRatio);
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
    framesDue = 2;
  };
  fit();
  addEventListener('resize', fit);
  controls.addEventListener('change', () => (framesDue = 2));

  const backend = renderer.backend.isWebGPUBackend ? 'WebGPU' : 'WebGL2';
  renderer.setAnimationLoop(() => {
    if (framesDue === 0) return;
    framesDue -= 1;
    plants.showFrom(camera.position);
    aimShadows(sun, camera, controls.getDistance(), bounds);
    renderer.render(scene, camera);
    status.textContent = `${plants.count.toLocaleString('en')} plants on ${backend}. Drag to orbit, scroll to zoom.`;
  });
}

show().catch((error) => {
  status.textContent = `The scene cannot be shown: ${error.message}`;
  throw error;
});
