"""Where Total Annihilation looks for models, scripts, pictures and sounds."""

from collections.abc import Iterator
from functools import cached_property

from ...text.encodings import fold
from ..art import Art, Need, beside, named_in_keys
from ..definitions import Definition
from ..files import DataFile
from ..loading import group
from .pages import page_files


class TaArt(Art):
    def needs(self, definition: Definition) -> Iterator[Need]:
        if definition.kind == "map":
            yield Need("terrain", beside(definition, ".tnt"))
        elif definition.kind == "unit":
            yield from self._unit_needs(definition)
        else:
            for key, name in named_in_keys(definition, "model"):
                yield Need("model", (f"objects3d/{name}.3do",), key)
            for key, name in named_in_keys(definition, "wav"):
                # The engine replaces any extension that the name has.
                yield Need("sound", (f"sounds/{name.rpartition('.')[0] or name}.wav",), key)

    def _unit_needs(self, unit: Definition) -> Iterator[Need]:
        name, folder = unit.name, self.index.files.folder
        model = unit.texts().get("objectname")
        yield Need("model", (f"objects3d/{model or name}.3do",), "objectname" if model else "")
        yield Need("script", (f"scripts/{name}.cob",))
        yield Need("picture", (f"{folder('unitpics')}/{name}.pcx",))
        yield Need("buttons", (f"anims/{name}_gadget.gaf",), optional=True)
        for page, file in self._pages.get(unit.key, ()):
            yield Need("page", (file.path,), optional=True)
            yield Need("buttons", (f"anims/{name}{page}.gaf",), optional=True)

    @cached_property
    def _pages(self) -> dict[str, list[tuple[int, DataFile]]]:
        return group((fold(builder), (number, file)) for builder, number, file in page_files(self.index))
