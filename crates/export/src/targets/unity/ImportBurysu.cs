// Builds a terrain with its layers, plants, objects and light from the folder that this file is in.
// Never run in Unity: see README.txt. Each export has a namespace of its own, so that several compile together.
#if UNITY_EDITOR
namespace Burysu.Export_EXPORT_ID
{
    // In here, these come before a project's own global classes, such as a Terrain or a Camera.
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.IO;
    using System.Linq;
    using System.Runtime.CompilerServices;
    using UnityEditor;
    using UnityEngine;
    using UnityEngine.Rendering;
    using UnityEngine.SceneManagement;
    using Object = UnityEngine.Object;

    [Serializable] public class Manifest
    {
        public Settings settings;
        public Tile[] ground;
        public Plant[] plants;
        public Objects objects;
        public Lighting lighting;
        public Lamp[] lamps;
        public View camera;
    }

    [Serializable] public class Settings { public int resolution; public float[] position, size; }
    [Serializable] public class Tile { public string name, map, colour, normal; public int channel; public bool is_detail; public float[] size_m; }
    [Serializable] public class Plant { public string name, transforms; public string[] levels; public float height_m, trunk_radius_m; }
    [Serializable] public class Objects { public string model; public float[] position, rotation; }
    [Serializable] public class Lighting { public float[] to_sun, sun, haze; public float haze_per_m; public string sky; }
    [Serializable] public class Lamp { public string name; public float[] position, intensity; }
    [Serializable] public class View { public float[] position, forward; public float horizontal_fov_deg; }

    public static class ImportBurysu
    {
        const string RootPrefix = "burysu ";
        // The share of the screen's height down to which each level shows, counted from the coarsest.
        static readonly float[] LevelEnds = { 0.004f, 0.12f, 0.28f, 0.6f, 0.9f };

        static string folder;

        [MenuItem("Assets/Import burysu land/EXPORT_ID")]
        public static void Import()
        {
            folder = OwnFolder();
            var manifest = JsonUtility.FromJson<Manifest>(File.ReadAllText(folder + "/manifest.json"));
            // JsonUtility makes up an empty entry for one that is missing.
            var hasObjects = !string.IsNullOrEmpty(manifest.objects?.model);
            // A model that is missing stops this before anything has changed.
            foreach (var file in manifest.plants.SelectMany(plant => plant.levels)) Model(file);
            if (hasObjects) Model(manifest.objects.model);

            var data = Asset("Terrain.asset", () => new TerrainData());
            // By its data, since another export into this folder has another number.
            foreach (var earlier in Roots().Where(own => own.name.StartsWith(RootPrefix, StringComparison.Ordinal)))
            {
                if (earlier.GetComponentsInChildren<Terrain>(true).Any(own => own.terrainData == data))
                    Undo.DestroyObjectImmediate(earlier);
            }
            var root = new GameObject(RootPrefix + "EXPORT_ID").transform;
            Undo.RegisterCreatedObjectUndo(root.gameObject, "Import burysu land");

            SetHeights(data, manifest.settings);
            SetLayers(data, manifest.ground);
            SetPlants(data, manifest);
            var terrain = Terrain.CreateTerrainGameObject(data).GetComponent<Terrain>();
            terrain.transform.SetParent(root, false);
            terrain.transform.position = Vector(manifest.settings.position);
            terrain.treeDistance = 5000;
            terrain.basemapDistance = 2000;
            var pipeline = GraphicsSettings.currentRenderPipeline;
            if (pipeline != null) terrain.materialTemplate = pipeline.defaultTerrainMaterial;

            if (hasObjects)
            {
                var turn = manifest.objects.rotation;
                var holder = Child(root, "Objects");
                holder.SetPositionAndRotation(Vector(manifest.objects.position), new Quaternion(turn[0], turn[1], turn[2], turn[3]));
                Object.Instantiate(Model(manifest.objects.model), holder, false);
            }
            SetView(root, manifest);
            SetSky(root, manifest.lighting);
            EditorUtility.SetDirty(data);
            AssetDatabase.SaveAssets();
        }

        static string OwnFolder([CallerFilePath] string path = "")
        {
            return FileUtil.GetProjectRelativePath(Path.GetDirectoryName(Path.GetFullPath(path)).Replace('\\', '/'));
        }

        static GameObject[] Roots() => SceneManager.GetActiveScene().GetRootGameObjects();

        static Vector3 Vector(float[] v) => new Vector3(v[0], v[1], v[2]);

        static T Load<T>(string name) where T : Object => AssetDatabase.LoadAssetAtPath<T>(folder + "/" + name);

        // An asset from an earlier run is changed and not replaced, so that whatever uses it keeps it.
        static T Asset<T>(string name, Func<T> make) where T : Object
        {
            var asset = Load<T>(name);
            if (asset == null) AssetDatabase.CreateAsset(asset = make(), folder + "/" + name);
            return asset;
        }

        static Texture2D Picture(string name, Action<TextureImporter> change)
        {
            var importer = (TextureImporter)AssetImporter.GetAtPath(folder + "/" + name);
            change(importer);
            importer.SaveAndReimport();
            return Load<Texture2D>(name);
        }

        static GameObject Model(string name)
        {
            var model = Load<GameObject>(name);
            if (model == null) throw new InvalidOperationException(name + " was not imported. Install the glTFast package first.");
            return model;
        }

        static Transform Child(Transform parent, string name)
        {
            var child = new GameObject(name).transform;
            child.SetParent(parent, false);
            return child;
        }

        static void SetHeights(TerrainData data, Settings settings)
        {
            var side = settings.resolution;
            // The resolution goes first, since setting it changes the size.
            data.heightmapResolution = side;
            data.size = Vector(settings.size);
            var raw = File.ReadAllBytes(folder + "/heights.raw");
            var heights = new float[side, side];
            for (var i = 0; i < side * side; i++) heights[i / side, i % side] = BitConverter.ToUInt16(raw, 2 * i) / 65536f;
            data.SetHeights(0, 0, heights);
        }

        static void SetLayers(TerrainData data, Tile[] tiles)
        {
            // From the files themselves, since the importer would compress the shares.
            var maps = tiles.Select(tile => tile.map).Distinct().ToDictionary(name => name, name =>
            {
                var map = new Texture2D(2, 2, TextureFormat.RGBA32, false, true) { wrapMode = TextureWrapMode.Clamp };
                map.LoadImage(File.ReadAllBytes(folder + "/" + name));
                return map;
            });
            var side = Mathf.Clamp(Mathf.ClosestPowerOfTwo(maps[tiles[0].map].width), 16, 4096);
            data.alphamapResolution = side;
            data.terrainLayers = tiles.Select(Layer).ToArray();
            var shares = new float[side, side, tiles.Length];
            var sources = Array.ConvertAll(tiles, tile => maps[tile.map]);
            // Both run from corner to corner, and a picture's last pixel lies one short of 1.
            float across = (1 - 1f / sources[0].width) / (side - 1), up = (1 - 1f / sources[0].height) / (side - 1);
            for (var i = 0; i < side * side; i++)
            {
                int row = i / side, column = i % side;
                // The details come last, and take their shares from the layers.
                var left = 1f;
                for (var at = tiles.Length - 1; at >= 0; at--)
                {
                    var share = sources[at].GetPixelBilinear(column * across, row * up)[tiles[at].channel];
                    shares[row, column, at] = tiles[at].is_detail ? share : share * Mathf.Max(left, 0);
                    if (tiles[at].is_detail) left -= share;
                }
            }
            data.SetAlphamaps(0, 0, shares);
            foreach (var map in maps.Values) Object.DestroyImmediate(map);
        }

        static TerrainLayer Layer(Tile tile)
        {
            var normal = Picture(tile.normal, importer => importer.textureType = TextureImporterType.NormalMap);
            var layer = Asset(tile.name + ".terrainlayer", () => new TerrainLayer());
            layer.diffuseTexture = Load<Texture2D>(tile.colour);
            layer.normalMapTexture = normal;
            layer.tileSize = new Vector2(tile.size_m[0], tile.size_m[1]);
            layer.smoothness = 0;
            EditorUtility.SetDirty(layer);
            return layer;
        }

        // A terrain turns a tree only if its prefab has a LODGroup, and then only about Y.
        static GameObject Prefab(Plant plant)
        {
            var root = new GameObject(plant.name);
            var levels = plant.levels.Select((file, level) => new LOD(
                LevelEnds[plant.levels.Length - 1 - level],
                Object.Instantiate(Model(file), root.transform, false).GetComponentsInChildren<Renderer>()));
            var group = root.AddComponent<LODGroup>();
            group.SetLODs(levels.ToArray());
            group.RecalculateBounds();
            if (plant.trunk_radius_m > 0)
            {
                var trunk = root.AddComponent<CapsuleCollider>();
                trunk.radius = plant.trunk_radius_m;
                trunk.height = plant.height_m;
                trunk.center = new Vector3(0, plant.height_m / 2, 0);
            }
            var prefab = PrefabUtility.SaveAsPrefabAsset(root, folder + "/plant_" + plant.name + ".prefab");
            Object.DestroyImmediate(root);
            return prefab;
        }

        static void SetPlants(TerrainData data, Manifest manifest)
        {
            Vector3 corner = Vector(manifest.settings.position), size = Vector(manifest.settings.size);
            var trees = new List<TreeInstance>();
            for (var index = 0; index < manifest.plants.Length; index++)
            {
                foreach (var line in File.ReadLines(folder + "/" + manifest.plants[index].transforms).Skip(1))
                {
                    var v = Array.ConvertAll(line.Split(','), field => float.Parse(field, CultureInfo.InvariantCulture));
                    var place = Vector(v) - corner;
                    trees.Add(new TreeInstance
                    {
                        prototypeIndex = index,
                        position = new Vector3(place.x / size.x, place.y / size.y, place.z / size.z),
                        rotation = new Quaternion(v[3], v[4], v[5], v[6]).eulerAngles.y * Mathf.Deg2Rad,
                        widthScale = v[7], heightScale = v[7], color = Color.white, lightmapColor = Color.white,
                    });
                }
            }
            data.SetTreeInstances(new TreeInstance[0], false);
            data.treePrototypes = manifest.plants.Select(plant => new TreePrototype { prefab = Prefab(plant) }).ToArray();
            // They are on the ground already, or else on an object.
            data.SetTreeInstances(trees.ToArray(), false);
        }

        // Unity's intensity of 1 makes a white surface white, which takes an irradiance of pi.
        static Light Shine(Transform place, LightType type, float[] strength)
        {
            var most = Mathf.Max(Mathf.Max(strength), 1e-9f);
            var light = place.gameObject.AddComponent<Light>();
            light.type = type;
            light.color = new Color(strength[0] / most, strength[1] / most, strength[2] / most).gamma;
            light.intensity = most / Mathf.PI;
            return light;
        }

        static void SetView(Transform root, Manifest manifest)
        {
            foreach (var lamp in manifest.lamps)
            {
                var light = Shine(Child(root, lamp.name), LightType.Point, lamp.intensity);
                light.transform.position = Vector(lamp.position);
                light.range = Mathf.Sqrt(light.intensity / 0.002f);
            }
            var camera = Child(root, "Camera").gameObject.AddComponent<Camera>();
            camera.transform.SetPositionAndRotation(Vector(manifest.camera.position), Quaternion.LookRotation(Vector(manifest.camera.forward)));
            camera.fieldOfView = Camera.HorizontalToVerticalFieldOfView(manifest.camera.horizontal_fov_deg, 16f / 9f);
            camera.farClipPlane = 50000;
            // It stays behind any camera that the scene has.
            camera.depth = -10;
        }

        static void SetSky(Transform root, Lighting lighting)
        {
            var lights = Roots().SelectMany(own => own.GetComponentsInChildren<Light>());
            var otherSuns = lights.Where(light => light.type == LightType.Directional && light.enabled).ToArray();
            var sun = Shine(Child(root, "Sun"), LightType.Directional, lighting.sun);
            sun.transform.rotation = Quaternion.LookRotation(-Vector(lighting.to_sun));
            sun.shadows = LightShadows.Soft;

            var sky = Asset("Sky.mat", () => new Material(Shader.Find("Skybox/Panoramic")));
            // Mipmaps would draw a line where the panorama's ends meet.
            sky.SetTexture("_MainTex", Picture(lighting.sky, importer => importer.mipmapEnabled = false));
            // The shader puts the panorama's middle in the east.
            sky.SetFloat("_Rotation", 90);
            EditorUtility.SetDirty(sky);
            var known = RenderSettings.skybox;
            // A scene with a sky of its own keeps its light. Either way, one sun shines.
            if (known != null && known != sky && AssetDatabase.GetAssetPath(known).StartsWith("Assets/"))
            {
                sun.enabled = otherSuns.Length == 0;
                return;
            }
            foreach (var other in otherSuns)
            {
                Undo.RecordObject(other, "Import burysu land");
                other.enabled = false;
            }
            RenderSettings.skybox = sky;
            RenderSettings.sun = sun;
            RenderSettings.fog = true;
            RenderSettings.fogMode = FogMode.Exponential;
            RenderSettings.fogColor = new Color(lighting.haze[0], lighting.haze[1], lighting.haze[2]).gamma;
            RenderSettings.fogDensity = lighting.haze_per_m;
            DynamicGI.UpdateEnvironment();
        }
    }
}
#endif
