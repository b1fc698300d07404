// Chooses every export's menu entry twice in a new scene, and looks at what that built.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;

public static class UnityCheck
{
    [Serializable] public class Expected { public int plant_count; public float[] range_m; }

    static void Require(bool isTrue, string fault) { if (!isTrue) throw new Exception(fault); }

    static void Main(string[] folders)
    {
        var scene = UnityEngine.SceneManagement.SceneManager.GetActiveScene();
        new GameObject("Directional Light").AddComponent<Light>();
        var entries = Assembly.LoadFrom("Scripts.dll").GetTypes().SelectMany(type => type.GetMethods()).Where(own => own.IsDefined(typeof(MenuItem)));
        foreach (var entry in entries.Concat(entries)) entry.Invoke(null, null);

        var roots = scene.GetRootGameObjects();
        Require(roots.Length == folders.Length + 1, "the scene does not hold each export once");
        var lights = roots.SelectMany(root => root.GetComponentsInChildren<Light>());
        var suns = lights.Where(light => light.type == LightType.Directional && light.enabled).ToArray();
        Require(suns.Length == 1 && suns[0] == RenderSettings.sun, "the export's sun is not the only one");
        Require(RenderSettings.skybox?.texture != null, "there is no sky");
        foreach (var folder in folders)
        {
            var expected = JsonUtility.FromJson<Expected>(File.ReadAllText(folder + "/manifest.json"));
            var data = AssetDatabase.LoadAssetAtPath<TerrainData>(folder + "/Terrain.asset");
            var terrain = roots.SelectMany(root => root.GetComponentsInChildren<Terrain>()).Single(own => own.terrainData == data);
            var top = terrain.transform.position.y + data.heights.Cast<float>().Max() * data.size.y;
            Require(Math.Abs(top - expected.range_m[1]) < 0.01 + data.size.y / 65536, "the highest ground is at " + top);
            Require(data.terrainLayers.Length >= 4, "the ground lacks layers");
            Require(data.terrainLayers.All(own => own.diffuseTexture != null && own.normalMapTexture != null), "a layer has no texture");
            Require(data.trees.Length == expected.plant_count, "there are " + data.trees.Length + " plants");
            Require(data.trees.Length < 10 || data.trees.Any(tree => tree.rotation != data.trees[0].rotation), "the trees all face one way");
            foreach (var kind in data.treePrototypes)
            {
                var levels = kind.prefab.GetComponent<LODGroup>()?.levels;
                Require(levels != null && levels.All(level => level.renderers.Length > 0), kind.prefab.name + " lacks levels");
                var ends = levels.Select(level => level.screenRelativeTransitionHeight);
                Require(ends.Zip(ends.Skip(1), (finer, coarser) => finer > coarser).All(own => own), kind.prefab.name + "'s levels are out of order");
            }
        }
    }
}
