"""Where Spring looks for models, scripts and pictures."""

from collections.abc import Iterator

from ..art import Art, Need, beside, named_in_keys
from ..definitions import Definition

_MODEL_SUFFIXES = ("", ".3do", ".s3o", ".obj", ".dae", ".gltf", ".glb")
_PICTURE_SUFFIXES = (".dds", ".png", ".pcx", ".bmp")


class SpringArt(Art):
    def needs(self, definition: Definition) -> Iterator[Need]:
        for key, name in named_in_keys(definition, "model"):
            yield Need("model", tuple(f"objects3d/{name}{suffix}" for suffix in _MODEL_SUFFIXES), key)
        if definition.kind == "map":
            yield Need("terrain", beside(definition, ".smf"))
        elif definition.kind == "unit":
            name, texts = definition.name, definition.texts()
            if script := texts.get("script"):
                yield Need("script", (f"scripts/{script}",), "script")
            else:
                yield Need("script", (f"scripts/{name}.cob", f"scripts/{name}.lua"))
            if picture := texts.get("buildpic"):
                yield Need("picture", (f"unitpics/{picture}",), "buildpic")
            else:
                yield Need("picture", tuple(f"unitpics/{name}{suffix}" for suffix in _PICTURE_SUFFIXES))
