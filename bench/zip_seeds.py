"""Zips a document of Base64 assets in several ways, as seeds for the fuzzer: zip_seeds.py DOCUMENT FOLDER."""

import base64
import json
import sys
import zipfile
from pathlib import Path


def main(source: Path, folder: Path) -> None:
    document = json.loads(source.read_text())
    files = {f"assets/{name}": base64.b64decode(text) for name, text in document.pop("assets").items()}
    files["document.json"] = json.dumps(document, separators=(",", ":")).encode()
    enclosed = {f"scene/{name}": data for name, data in files.items()}
    finder = enclosed | {"__MACOSX/scene/._document.json": b"\0\5\26\7"}
    for name, entries, method, is_zip64 in [
        ("stored", files, zipfile.ZIP_STORED, False),
        ("deflated", files, zipfile.ZIP_DEFLATED, False),
        ("finder", finder, zipfile.ZIP_DEFLATED, False),
        ("zip64", files, zipfile.ZIP_DEFLATED, True),
    ]:
        with zipfile.ZipFile(folder / f"{name}.zip", "w", method) as archive:
            for path, data in entries.items():
                with archive.open(path, "w", force_zip64=is_zip64) as entry:
                    entry.write(data)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
