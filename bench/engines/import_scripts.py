"""Runs the import scripts whose engines cannot be installed, against stand-ins with the documented signatures.

That finds wrong calls, keys and files, and what a second run breaks. It cannot tell what the engine would draw.
"""

import contextlib
import json
import runpy
import shutil
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from .programs import expect, run_cleanly
from .stand_ins import unreal

STAND_INS = Path(__file__).parent / "stand_ins"


def check_unity(bundles: list[Path]) -> None:
    """Compiles the bundles' scripts together, as one project would, and runs each twice."""
    with tempfile.TemporaryDirectory() as temporary:
        project = Path(temporary).resolve()
        folders = [f"Assets/land {number}" for number in range(len(bundles))]
        for bundle, folder in zip(bundles, folders, strict=True):
            shutil.copytree(bundle, project / folder)
        # A project's own classes may have the names of Unity's.
        (project / "Own.cs").write_text("class Terrain { } class Camera { } class Settings { }")
        scripts = ["Own.cs", *(f"{folder}/ImportBurysu.cs" for folder in folders)]
        stand_in = [STAND_INS / "Unity.cs", STAND_INS / "UnityCheck.cs"]
        run_cleanly("mcs", "-warnaserror", "-out:Unity.exe", *stand_in, folder=project)
        options = ["-warnaserror", "-define:UNITY_EDITOR", "-target:library", "-r:Unity.exe", "-out:Scripts.dll"]
        run_cleanly("mcs", *options, *scripts, folder=project)
        run_cleanly("mono", "Unity.exe", *folders, folder=project)


def check_unreal(bundle: Path) -> None:
    """Checks the script's types, and runs it: with the level's own Landscape selected, and twice with a new one."""
    script = bundle.resolve() / "import_burysu.py"
    with tempfile.TemporaryDirectory() as folder:
        files = [shutil.copy(file, folder) for file in (script, STAND_INS / "unreal.py")]
        run_cleanly(sys.executable, "-m", "mypy", "--strict", *files, folder=Path(folder))

    def execute(selected: unreal.Landscape) -> None:
        unreal._selected[:] = [selected]
        with patch.dict(sys.modules, unreal=unreal):
            runpy.run_path(str(script))

    old, new = unreal.Landscape(), unreal.Landscape()
    old.set_editor_property("landscape_material", unreal.Material())
    unreal._assets.clear()
    unreal._level[:] = [old, new]
    with contextlib.suppress(RuntimeError):
        execute(old)
    execute(new)
    execute(old)

    manifest = json.loads((bundle / "manifest.json").read_text(encoding="utf-8"))
    expect(old._scale == unreal.Landscape._scale, "Unreal: the level's own Landscape was rescaled")
    expect(new._scale == unreal.Vector(*manifest["settings"]["scale"]), "Unreal: the Landscape has the wrong scale")
    expect(new.get_editor_property("landscape_material"), "Unreal: the ground has no material")
    actors = sorted(type(actor).__name__ for actor in unreal._level[2:])
    wanted = ["CameraActor", "DirectionalLight", *["PointLight"] * len(manifest["lamps"]), "SkyAtmosphere", "SkyLight"]
    expect(actors == wanted, f"Unreal: the level holds {actors}")
    kinds = [own for own in unreal._assets.values() if isinstance(own, unreal.FoliageType_InstancedStaticMesh)]
    for plant, kind in zip(manifest["plants"], kinds, strict=True):
        mesh, name = kind.get_editor_property("mesh"), f"Unreal: {plant['name']}"
        levels = mesh._levels if isinstance(mesh, unreal.StaticMesh) and not mesh._is_nanite else 0
        expect(levels == len(plant["levels"]), f"{name} lacks levels")
        expect(len(kind._copies) == plant["count"], f"{name} has {len(kind._copies)} copies")
        turns = {repr(copy.rotation) for copy in kind._copies}
        expect(plant["count"] < 10 or len(turns) > 1, f"{name}'s copies all face one way")


def check_terrain3d(godot: str, bundle: Path) -> None:
    """Runs the script in Godot's editor. `stand_ins/terrain3d/check.gd` says what is checked."""
    with tempfile.TemporaryDirectory() as temporary:
        project = Path(temporary)
        # The scenes do not use these models, which are slow to import.
        shutil.copytree(bundle, project / "land", ignore=shutil.ignore_patterns("*.glb"))
        settings = project / "project.godot"
        settings.write_text("config_version=5\n")
        run_cleanly(godot, "--headless", "--import", folder=project)
        shutil.copytree(STAND_INS / "terrain3d", project / "addons/check")
        settings.write_text('config_version=5\n[editor_plugins]\nenabled=["res://addons/check/plugin.cfg"]\n')
        said = run_cleanly(godot, "--headless", "--editor", "--quit-after", "2000", folder=project)
        expect("The import script passed." in said, f"import_burysu.gd failed:\n{said}")
