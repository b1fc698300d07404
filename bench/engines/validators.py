"""The checkers of OpenUSD and of Khronos, and a browser for the three.js page."""

from pathlib import Path

from pxr import Usd, UsdValidation

from .programs import expect, run_cleanly

APP = Path(__file__).parents[2] / "app"


def check_usd(path: Path) -> None:
    """Runs every validator that usdchecker does."""
    validators = UsdValidation.ValidationRegistry().GetOrLoadAllValidators()
    faults = UsdValidation.ValidationContext(validators).Validate(Usd.Stage.Open(str(path)))
    expect(not faults, "\n".join(fault.GetErrorAsString() for fault in faults[:20]))


def check_gltf(path: Path) -> None:
    run_cleanly("npx", "tsx", "tools/validate-gltf.ts", path, folder=APP)


def picture_of_page(folder: Path, picture: Path, width: int) -> None:
    run_cleanly("npx", "tsx", "tools/three-picture.ts", folder, picture, str(width), folder=APP)
