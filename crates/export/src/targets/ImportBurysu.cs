// Builds a terrain with its layers, plants and objects from a burysu folder. Never run in Unity: see README.txt.
#if UNITY_EDITOR
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

public static class ImportBurysu
{
    [Serializable] class Manifest { public Settings settings; public Layer[] layers; public Plant[] plants; public Objects objects; }
    [Serializable] class Settings { public int resolution; public float[] position, size; }
    [Serializable] class Layer { public string name, map; public int channel; }
    [Serializable] class Plant { public string model, transforms; }
    [Serializable] class Objects { public string model; public float[] position, rotation; }

    static Vector3 Vector(float[] v) => new Vector3(v[0], v[1], v[2]);

    [MenuItem("Assets/Import burysu land")]
    static void Import()
    {
        var folder = Path.GetDirectoryName(AssetDatabase.GetAssetPath(Selection.activeObject));
        var manifest = JsonUtility.FromJson<Manifest>(File.ReadAllText($"{folder}/manifest.json"));
        T Load<T>(string name) where T : UnityEngine.Object => AssetDatabase.LoadAssetAtPath<T>($"{folder}/{name}");
        var (side, corner, size) = (manifest.settings.resolution, Vector(manifest.settings.position), Vector(manifest.settings.size));

        // The resolution goes first, since setting it changes the size.
        var data = new TerrainData { heightmapResolution = side, alphamapResolution = side - 1 };
        data.size = size;
        AssetDatabase.CreateAsset(data, $"{folder}/Terrain.asset");
        var raw = File.ReadAllBytes($"{folder}/heights.raw");
        var heights = new float[side, side];
        for (var i = 0; i < side * side; i++) heights[i / side, i % side] = BitConverter.ToUInt16(raw, 2 * i) / 65536f;
        data.SetHeights(0, 0, heights);

        // Each layer shows the colour map until you give it a texture of its own.
        data.terrainLayers = manifest.layers.Select(entry =>
        {
            var layer = new TerrainLayer { diffuseTexture = Load<Texture2D>("colour.png"), tileSize = new Vector2(size.x, size.z) };
            AssetDatabase.CreateAsset(layer, $"{folder}/{entry.name}.terrainlayer");
            return layer;
        }).ToArray();
        var picture = new Texture2D(2, 2, TextureFormat.RGBA32, false, true);
        var weights = new float[side - 1, side - 1, manifest.layers.Length];
        for (var layer = 0; layer < manifest.layers.Length; layer++)
        {
            var entry = manifest.layers[layer];
            picture.LoadImage(File.ReadAllBytes($"{folder}/{entry.map}"));
            var pixels = picture.GetPixels();
            for (var i = 0; i < pixels.Length; i++) weights[i / (side - 1), i % (side - 1), layer] = pixels[i][entry.channel];
        }
        data.SetAlphamaps(0, 0, weights);

        // Terrain trees stand upright, so only the turn about Y is kept.
        data.treePrototypes = manifest.plants.Select(plant => new TreePrototype { prefab = Load<GameObject>(plant.model) }).ToArray();
        var trees = manifest.plants.SelectMany((plant, index) => File.ReadLines($"{folder}/{plant.transforms}").Skip(1).Select(line =>
        {
            var v = Array.ConvertAll(line.Split(','), field => float.Parse(field, CultureInfo.InvariantCulture));
            var place = Vector(v) - corner;
            return new TreeInstance
            {
                prototypeIndex = index,
                position = new Vector3(place.x / size.x, place.y / size.y, place.z / size.z),
                rotation = new Quaternion(v[3], v[4], v[5], v[6]).eulerAngles.y * Mathf.Deg2Rad,
                widthScale = v[7], heightScale = v[7], color = Color.white, lightmapColor = Color.white,
            };
        }));
        data.SetTreeInstances(trees.ToArray(), snapToHeightmap: true);
        Terrain.CreateTerrainGameObject(data).transform.position = corner;

        if (!string.IsNullOrEmpty(manifest.objects?.model))
        {
            var turn = manifest.objects.rotation;
            var holder = new GameObject("Objects").transform;
            holder.SetPositionAndRotation(Vector(manifest.objects.position), new Quaternion(turn[0], turn[1], turn[2], turn[3]));
            UnityEngine.Object.Instantiate(Load<GameObject>(manifest.objects.model), holder, false);
        }
        AssetDatabase.SaveAssets();
    }
}
#endif
