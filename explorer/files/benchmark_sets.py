"""Named collections: graphs to classify, and graphs that are hard to tell apart."""

import io
from dataclasses import dataclass

import numpy as np

from explorer.errors import InputError
from explorer.files.download import RemoteFile, fetch
from explorer.files.formats.graph6 import read_graph6
from explorer.files.members import blaming, zip_members
from explorer.files.reading import read_members, renamed
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.work import Work, finish

_GITHUB = "https://raw.githubusercontent.com"
_TU_SITE = "https://www.chrsmrrs.com/graphkerneldatasets"
_BREC_SITE = f"{_GITHUB}/GraphPKU/BREC/966b5ed5c27bf6372ea081f90ef8c8b2a3342ebc/customize/Data/raw"
_GRAPH6_SITE = f"{_GITHUB}/balcilar/gnn-matlang/0d90cb17056c1599bbd627f9c6cd994b160feadd/dataset"

_TU_SETS = {  # the hash, then how many graphs, nodes and edges
    "MUTAG": (
        "20f52db82d6d85d5f67d2fa42c3fb705d05934be44329314ab17b05d0c012f7e",
        (188, 3371, 3721),
    ),
    "PROTEINS": (
        "fe9d19741637486ea1fd285bf669fce0b117e10b03cdd379f6a5e6197fc830ae",
        (1113, 43471, 81044),
    ),
    "IMDB-BINARY": (
        "2a4abb6431ec1ab025a6fbcd3b546607191f79a1e0aef0f42cd8bd4ec1546116",
        (1000, 19773, 96531),
    ),
}
_GRAPH6_SETS = {
    "graph8c": ("graph8c.g6", "0002354f1ab3344a2706626a037ad15367bf23a2163aa68f552c3a169ca9a036"),
    "sr25": ("sr251256.g6", "f55f86eb48cd61c3315c62341cc3a8c59289c58504edb3ab859d7ef2068b9aa4"),
}
_BREC_PARTS = {  # in the order of the paper's pairs
    "basic": "adef7f761b803026b515d94172399f5db72fe73859b0e489a1edfaa5874aeec2",
    "regular": "e9e85ff2003f50676e2a2ac7ef70b8ad919598c3042aaf8f5f6f43184bfdc663",
    "str": "6de58d99b80b7ace4529d17cf8fe3d000b496b3c2a7ab7f59fe3f28f61746d6f",
    "extension": "9b76b59842f997a502a83724daba033d793c5fbc9c2aa758834beb78d2309d4a",
    "cfi": "e8d56d7c0a22768da8dfdcaae800bc8dc815fb10b1bf1b52dc7893ed68c4e92f",
    "4vtx": "a9e593c485f3fa08d3db967d7c545a4f5cf7f417f016c9a77a5c1cc646786cea",
    "dr": "11b861e1439ddee4c58fa04b523e874c25fdbb4ba867f3ac9104711cb3739d89",
}


@dataclass(frozen=True)
class TuZip(RemoteFile):
    """The site packs its zips anew now and then, so one with the right counts will do."""

    counts: tuple[int, int, int]

    def matches(self, content: bytes) -> bool:
        if super().matches(content):
            return True
        try:
            with blaming(self.path):
                found = finish(read_members(zip_members(content)))
        except InputError:
            return False
        return isinstance(found, Collection) and self.counts == (
            len(found),
            found.union.node_count,
            found.union.edge_count,
        )


def load_tu_set(title: str) -> Work[Graph | Collection]:
    file = TuZip(f"tu/{title}.zip", f"{_TU_SITE}/{title}.zip", *_TU_SETS[title])
    (content,) = yield from fetch([file], title)
    return renamed((yield from read_members(zip_members(content))), title)


def load_graph6_set(title: str) -> Work[Graph | Collection]:
    name, sha256 = _GRAPH6_SETS[title]
    file = RemoteFile(f"graph6/{name}", f"{_GRAPH6_SITE}/{title}/raw/{name}", sha256)
    (content,) = yield from fetch([file], title)
    return renamed((yield from read_graph6(content)), title)


def load_brec(title: str) -> Work[Graph | Collection]:
    files = [
        RemoteFile(f"brec/{n}.npy", f"{_BREC_SITE}/{n}.npy", h) for n, h in _BREC_PARTS.items()
    ]
    contents = yield from fetch(files, title)
    arrays = [np.load(io.BytesIO(content), allow_pickle=False) for content in contents]
    lines = [line for array in arrays for line in array.astype(bytes).ravel().tolist()]
    return renamed((yield from read_graph6(b"\n".join(lines))), title)
