"""What is kept of a comparison: numbers alone, which with two of the texts give that pair's evidence again."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Self

import numpy as np

from plagcheck.arrays import Array
from plagcheck.matching import saving
from plagcheck.matching.settings import Settings
from plagcheck.sections import PROSE

VERSION = 2


@dataclass(frozen=True)
class Context:
    names: list[str]  # the class, and then the sources
    class_size: int
    settings: Settings
    kinds: Mapping[str, Mapping[str, Array]]  # what was saved for each kind of section

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.names)}

    def to_bytes(self) -> bytes:
        head = {"names": self.names, "class_size": self.class_size, "settings": asdict(self.settings)}
        arrays = {f"{kind}.{key}": array for kind, saved in self.kinds.items() for key, array in saved.items()}
        return saving.dump(VERSION, head, arrays)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        version, head, arrays = saving.load(data, VERSION)
        if version == 1:  # prose alone, without what the paraphrase stage needs
            names, class_size, _, divisor, settings, language = head
            arrays |= {"reading_divisor": np.array(divisor), "language": np.array(language)}
            return cls(names, class_size, Settings(**settings), {PROSE: arrays})
        kinds: dict[str, dict[str, Array]] = {}
        for name, array in arrays.items():
            kind, _, key = name.partition(".")
            kinds.setdefault(kind, {})[key] = array
        return cls(head["names"], head["class_size"], Settings(**head["settings"]), kinds)
