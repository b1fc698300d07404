// What ImportBurysu.cs uses of Unity, with the documented signatures. It keeps what it is given, and draws nothing.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace UnityEngine
{
    public struct Vector2 { public float x, y; public Vector2(float x, float y) { this.x = x; this.y = y; } }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 operator -(Vector3 a, Vector3 b) => new Vector3(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3 operator -(Vector3 a) => new Vector3() - a;
    }

    public struct Quaternion
    {
        public float x, y, z, w;
        public Quaternion(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public Vector3 eulerAngles => new Vector3(0, (float)Math.Atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y)) / Mathf.Deg2Rad, 0);
        public static Quaternion LookRotation(Vector3 forward) => new Quaternion();
    }

    public struct Color
    {
        public float r, g, b, a;
        public Color(float r, float g, float b, float a = 1) { this.r = r; this.g = g; this.b = b; this.a = a; }
        public static Color white => new Color(1, 1, 1);
        public Color gamma => this;
        public float this[int index] => new[] { r, g, b, a }[index];
    }

    public struct Color32 { public static implicit operator Color32(Color c) => new Color32(); }

    public static class Mathf
    {
        public const float PI = (float)Math.PI, Deg2Rad = PI / 180;
        public static int Clamp(int value, int min, int max) => Math.Min(Math.Max(value, min), max);
        public static int ClosestPowerOfTwo(int value) => 1 << (int)Math.Log(value * 4 / 3.0, 2);
        public static float Max(params float[] values) => values.Max();
        public static float Sqrt(float f) => (float)Math.Sqrt(f);
    }

    public enum FogMode { Exponential }
    public enum LightShadows { Soft }
    public enum LightType { Directional, Point }
    public enum TextureFormat { RGBA32 }
    public enum TextureWrapMode { Clamp }

    public class Object
    {
        public string name;
        public static void DestroyImmediate(Object obj) => GameObject.all.RemoveAll(own => own.IsIn(obj));
        public static T Instantiate<T>(T original, Transform parent, bool worldPositionStays) where T : Object
        {
            var copy = new GameObject(original.name);
            copy.AddComponent<Renderer>().transform.SetParent(parent, worldPositionStays);
            return copy as T;
        }
    }

    public class GameObject : Object
    {
        internal static readonly List<GameObject> all = new List<GameObject>();
        readonly List<Component> components = new List<Component>();
        public GameObject(string name) { this.name = name; AddComponent<Transform>(); all.Add(this); }
        public Transform transform => GetComponent<Transform>();
        internal bool IsIn(Object other) => this == other || transform.parent != null && transform.parent.gameObject.IsIn(other);
        public T GetComponent<T>() => components.OfType<T>().FirstOrDefault();
        public T[] GetComponentsInChildren<T>(bool includeInactive = false) =>
            all.Where(own => own.IsIn(this)).SelectMany(own => own.components.OfType<T>()).ToArray();
        public T AddComponent<T>() where T : Component
        {
            var made = Activator.CreateInstance<T>();
            made.gameObject = this;
            components.Add(made);
            return made;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
    }

    public class Transform : Component
    {
        public Transform parent;
        public Vector3 position;
        public Quaternion rotation;
        public void SetParent(Transform parent, bool worldPositionStays) => this.parent = parent;
        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) { }
    }

    public class Behaviour : Component { public bool enabled = true; }
    public class Renderer : Component { }
    public class CapsuleCollider : Component { public float radius, height; public Vector3 center; }
    public class Light : Behaviour { public LightType type; public Color color; public float intensity, range; public LightShadows shadows; }

    public class Camera : Behaviour
    {
        public float fieldOfView, farClipPlane, depth;
        public static float HorizontalToVerticalFieldOfView(float horizontalFieldOfView, float aspectRatio) => horizontalFieldOfView;
    }

    public struct LOD
    {
        public float screenRelativeTransitionHeight;
        public Renderer[] renderers;
        public LOD(float screenRelativeTransitionHeight, Renderer[] renderers)
        {
            this.screenRelativeTransitionHeight = screenRelativeTransitionHeight;
            this.renderers = renderers;
        }
    }

    public class LODGroup : Component
    {
        internal LOD[] levels;
        public void SetLODs(LOD[] lods) => levels = lods;
        public void RecalculateBounds() { }
    }

    public class Shader : Object { public static Shader Find(string name) => new Shader(); }
    public class Texture : Object { public TextureWrapMode wrapMode; public int width { get; internal set; } public int height { get; internal set; } }

    public class Texture2D : Texture
    {
        public Texture2D(int width, int height, TextureFormat textureFormat, bool mipChain, bool linear) { }
        // Every pixel has four equal shares.
        public Color GetPixelBilinear(float u, float v) => new Color(0.25f, 0.25f, 0.25f, 0.25f);
    }

    public static class ImageConversion
    {
        public static bool LoadImage(this Texture2D tex, byte[] data)
        {
            tex.width = data[18] << 8 | data[19];
            tex.height = data[22] << 8 | data[23];
            return true;
        }
    }

    public class Material : Object
    {
        internal Texture texture;
        public Material(Shader shader) { }
        public void SetTexture(string name, Texture value) => texture = value;
        public void SetFloat(string name, float value) { }
    }

    public class TerrainLayer : Object { public Texture2D diffuseTexture, normalMapTexture; public Vector2 tileSize; public float smoothness; }
    public class TreePrototype { public GameObject prefab; }
    public struct TreeInstance { public int prototypeIndex; public Vector3 position; public float rotation, widthScale, heightScale; public Color32 color, lightmapColor; }

    public class TerrainData : Object
    {
        internal float[,] heights;
        internal TreeInstance[] trees;
        public int heightmapResolution, alphamapResolution;
        public Vector3 size;
        public TerrainLayer[] terrainLayers;
        public TreePrototype[] treePrototypes;
        public void SetHeights(int xBase, int yBase, float[,] heights) => this.heights = heights;
        public void SetAlphamaps(int x, int y, float[,,] map) { }
        public void SetTreeInstances(TreeInstance[] instances, bool snapToHeightmap) => trees = instances;
    }

    public class Terrain : Behaviour
    {
        public TerrainData terrainData;
        public Material materialTemplate;
        public float treeDistance, basemapDistance;
        public static GameObject CreateTerrainGameObject(TerrainData assignTerrain)
        {
            var made = new GameObject("Terrain");
            made.AddComponent<Terrain>().terrainData = assignTerrain;
            return made;
        }
    }

    public static class RenderSettings
    {
        public static Material skybox;
        public static Light sun;
        public static bool fog;
        public static FogMode fogMode;
        public static Color fogColor;
        public static float fogDensity;
    }

    public static class DynamicGI { public static void UpdateEnvironment() { } }

    public static class JsonUtility
    {
        // Stricter than Unity's, which passes over a field that the text lacks.
        public static T FromJson<T>(string json)
        {
            var words = Regex.Matches(json, @"""(\\.|[^""\\])*""|[\w.+-]+|[][{}]").Cast<Match>().Select(match => match.Value);
            return (T)Read(typeof(T), new Queue<string>(words));
        }

        // With no type, it skips a value.
        static object Read(Type type, Queue<string> words)
        {
            var first = words.Dequeue();
            if (first == "[")
            {
                var items = new System.Collections.ArrayList();
                while (words.Peek() != "]") items.Add(Read(type?.GetElementType(), words));
                words.Dequeue();
                return type == null ? null : items.ToArray(type.GetElementType());
            }
            if (first != "{") return type == null ? null : Convert.ChangeType(first.Trim('"'), type, System.Globalization.CultureInfo.InvariantCulture);
            var values = new Dictionary<string, object>();
            for (string key; (key = words.Dequeue()) != "}";) values[key.Trim('"')] = Read(type?.GetField(key.Trim('"'))?.FieldType, words);
            if (type == null) return null;
            if (!type.IsSerializable) throw new Exception(type.Name + " is not serializable");
            var made = Activator.CreateInstance(type);
            foreach (var field in type.GetFields())
            {
                if (!values.ContainsKey(field.Name) && field.Name != "objects") throw new Exception("the manifest has no " + field.Name);
                field.SetValue(made, values.ContainsKey(field.Name) ? values[field.Name] : Activator.CreateInstance(field.FieldType));
            }
            return made;
        }
    }
}

namespace UnityEngine.Rendering
{
    public class RenderPipelineAsset : Object { public Material defaultTerrainMaterial => null; }
    public static class GraphicsSettings { public static RenderPipelineAsset currentRenderPipeline => null; }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene { public GameObject[] GetRootGameObjects() => GameObject.all.Where(own => own.transform.parent == null).ToArray(); }
    public static class SceneManager { public static Scene GetActiveScene() => new Scene(); }
}

namespace UnityEditor
{
    using UnityEngine;

    public class MenuItem : Attribute { public MenuItem(string itemName) { } }
    public enum TextureImporterType { Default, NormalMap }
    public class TextureImporter : AssetImporter { public TextureImporterType textureType; public bool mipmapEnabled; }
    public static class EditorUtility { public static void SetDirty(Object target) { } }
    public static class FileUtil { public static string GetProjectRelativePath(string path) => path.Substring(Directory.GetCurrentDirectory().Length + 1); }
    public static class PrefabUtility { public static GameObject SaveAsPrefabAsset(GameObject instanceRoot, string assetPath) => instanceRoot; }

    public class AssetImporter : Object
    {
        public static AssetImporter GetAtPath(string path) => File.Exists(path) ? new TextureImporter() : null;
        public void SaveAndReimport() { }
    }

    public static class Undo
    {
        public static void DestroyObjectImmediate(Object objectToUndo) => Object.DestroyImmediate(objectToUndo);
        public static void RecordObject(Object objectToUndo, string name) { }
        public static void RegisterCreatedObjectUndo(Object objectToUndo, string name) { }
    }

    public static class AssetDatabase
    {
        static readonly Dictionary<string, Object> assets = new Dictionary<string, Object>();
        // It throws if the name is taken, where Unity would replace the asset and break what uses it.
        public static void CreateAsset(Object asset, string path) => assets.Add(path, asset);
        public static string GetAssetPath(Object assetObject) => assets.FirstOrDefault(own => own.Value == assetObject).Key ?? "";
        public static void SaveAssets() { }
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object
        {
            if (assets.ContainsKey(assetPath)) return assets[assetPath] as T;
            if (!File.Exists(assetPath)) return null;
            if (!assetPath.EndsWith(".glb")) return new Texture2D(1, 1, TextureFormat.RGBA32, true, false) as T;
            var model = new GameObject(assetPath);
            GameObject.all.Remove(model);
            return model as T;
        }
    }
}
