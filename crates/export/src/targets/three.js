// Shows scene.glb on WebGPU, or on WebGL2 where there is none or the address ends in ?webgl.
import * as THREE from 'three/webgpu';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const HORIZON = new THREE.Color('#c3d3e2');
const ZENITH = new THREE.Color('#5b8fcf');
const status = document.getElementById('status');

/** A gradient all round, which is the backdrop and also what water and metal mirror. */
function sky() {
  const [width, height] = [128, 64];
  const pixels = new Uint8Array(width * height * 4).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const rise = Math.max(0, (2 * Math.floor(pixel / width)) / height - 1);
    const { r, g, b } = HORIZON.clone().lerp(ZENITH, Math.min(1, rise * 3) ** 0.7).convertLinearToSRGB();
    pixels.set([r * 255, g * 255, b * 255], pixel * 4);
  }
  const texture = new THREE.DataTexture(pixels, width, height);
  texture.mapping = THREE.EquirectangularReflectionMapping;
  texture.colorSpace = THREE.SRGBColorSpace;
  texture.magFilter = texture.minFilter = THREE.LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

function sunlight(direction, { center, radius }) {
  const sun = new THREE.DirectionalLight('#fff0d8', 5);
  // A scene that was made at night is shown under a low sun.
  direction.setY(Math.max(direction.y, 0.15)).normalize();
  sun.position.copy(center).addScaledVector(direction, radius);
  sun.target.position.copy(center);
  sun.castShadow = true;
  sun.shadow.mapSize.set(2048, 2048);
  sun.shadow.normalBias = radius / 400;
  Object.assign(sun.shadow.camera, { left: -radius, right: radius, top: radius, bottom: -radius, far: 2 * radius });
  return [sun, sun.target];
}

async function show() {
  const forceWebGL = new URLSearchParams(location.search).has('webgl');
  const renderer = new THREE.WebGPURenderer({ antialias: true, forceWebGL });
  const [gltf] = await Promise.all([new GLTFLoader().loadAsync('scene.glb'), renderer.init()]);
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = THREE.AgXToneMapping;
  document.body.append(renderer.domElement);

  const { scene } = gltf;
  const plants = new Map();
  scene.traverse((object) => {
    if (!object.isMesh) return;
    object.receiveShadow = true;
    object.castShadow = !object.isInstancedMesh && !object.material.transparent;
    if (object.material.map) object.material.map.anisotropy = 8;
    // A model of several materials loads as several meshes, of which the first stands for all.
    const isFirstPart = !gltf.parser.associations.get(object)?.primitives;
    if (object.isInstancedMesh && isFirstPart) plants.set(object, object.count);
  });
  const bounds = new THREE.Box3().setFromObject(scene).getBoundingSphere(new THREE.Sphere());
  scene.background = scene.environment = sky();
  scene.environmentIntensity = 0.7;
  scene.add(new THREE.HemisphereLight(HORIZON, '#6b6455', 1.2));
  scene.fog = new THREE.FogExp2(HORIZON, 0.3 / Math.max(bounds.radius, 5000));
  scene.add(...sunlight(new THREE.Vector3(...scene.userData.sun), bounds));

  const [camera] = gltf.cameras;
  const ahead = camera.getWorldDirection(new THREE.Vector3());
  const target = camera.position.clone().addScaledVector(ahead, scene.userData.orbit_distance);
  const controls = new OrbitControls(camera, renderer.domElement);
  controls.target.copy(target);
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

  const count = [...plants.values()].reduce((sum, each) => sum + each, 0);
  const backend = renderer.backend.isWebGPUBackend ? 'WebGPU' : 'WebGL2';
  renderer.setAnimationLoop(() => {
    if (framesDue === 0) return;
    framesDue -= 1;
    renderer.render(scene, camera);
    status.textContent = `${count.toLocaleString('en')} plants on ${backend}. Drag to orbit, scroll to zoom.`;
  });
}

show().catch((error) => {
  status.textContent = `The scene cannot be shown: ${error.message}`;
  throw error;
});
