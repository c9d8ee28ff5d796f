"""Where the named datasets come from, except for Planetoid's."""

import io
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from explorer.errors import InputError
from explorer.files.download import RemoteFile, fetch
from explorer.files.formats.graph6 import read_graph6
from explorer.files.members import Member, blaming, zip_members
from explorer.files.reading import read_members, renamed
from explorer.graph.collection import Collection
from explorer.graph.graph import TARGET, Graph
from explorer.work import Work, finish

_GITHUB = "https://raw.githubusercontent.com"
_TU_SITE = "https://www.chrsmrrs.com/graphkerneldatasets"
_BREC_SITE = f"{_GITHUB}/GraphPKU/BREC/966b5ed5c27bf6372ea081f90ef8c8b2a3342ebc/customize/Data/raw"
_GRAPH6_SITE = f"{_GITHUB}/balcilar/gnn-matlang/0d90cb17056c1599bbd627f9c6cd994b160feadd/dataset"
_HETEROPHILOUS_SITE = (
    f"{_GITHUB}/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data"
)
_HETEROPHILOUS_SETS = {
    "texas": "b164b99e6c3d43e4ab07488ec59bd8c815f90cbc1bd4cf425ce587d2b534d844",
    "minesweeper": "e664c8dacf1e8ac466c2c09ed4b237bd2c5541f47a6eae9c6092cb87f16412b3",
}
_ESOL = RemoteFile(
    "molecules/delaney-processed.csv",
    f"{_GITHUB}/deepchem/deepchem/fbe3b911a94a6eb8c84c1a9e7ac67a472c49ea80"
    "/datasets/delaney-processed.csv",
    "8c06a76f0c6487d29ab0f903e6a7a7139f189ab3c1178f159c8be8964602f189",
)
_ESOL_COLUMNS = {  # the others are Delaney's prediction, and the descriptors that it is made from
    "Compound ID": "name",
    "smiles": "smiles",
    "measured log solubility in mols per litre": TARGET,
}
_MUTAGENICITY = RemoteFile(
    "tu/Mutagenicity.zip",
    f"{_GITHUB}/flyingdoog/PGExplainer/51edc7b3000e980635f68618af027ae24297f6e5"
    "/dataset/Mutagenicity.zip",
    "20c0134bad28fa23a1dd928c6cf5afa6b6f1db10758d8622cfac7245207a95ca",
)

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
    return _load(file, title)


def load_mutagenicity(title: str) -> Work[Graph | Collection]:
    """Its zip also marks the edges of known motifs. That is the answer, and is never read."""
    return _load(_MUTAGENICITY, title)


def load_heterophilous(title: str) -> Work[Graph | Collection]:
    name = title.lower()
    url, sha256 = f"{_HETEROPHILOUS_SITE}/{name}.npz", _HETEROPHILOUS_SETS[name]
    return _load(RemoteFile(f"heterophilous/{name}.npz", url, sha256), title)


def load_esol(title: str) -> Work[Collection]:
    found = yield from _load(_ESOL, title)
    assert isinstance(found, Collection)
    columns = {name: found.graph_attributes[heading] for heading, name in _ESOL_COLUMNS.items()}
    return replace(found, union=replace(found.union, remarks=()), graph_attributes=columns)


def load_graph6_set(title: str) -> Work[Graph | Collection]:
    name, sha256 = _GRAPH6_SETS[title]
    return _load(RemoteFile(f"graph6/{name}", f"{_GRAPH6_SITE}/{title}/raw/{name}", sha256), title)


def load_brec(title: str) -> Work[Graph | Collection]:
    files = [
        RemoteFile(f"brec/{n}.npy", f"{_BREC_SITE}/{n}.npy", h) for n, h in _BREC_PARTS.items()
    ]
    contents = yield from fetch(files, title)
    arrays = [np.load(io.BytesIO(content), allow_pickle=False) for content in contents]
    lines = [line for array in arrays for line in array.astype(bytes).ravel().tolist()]
    return renamed((yield from read_graph6(b"\n".join(lines))), title)


def _load(file: RemoteFile, title: str) -> Work[Graph | Collection]:
    (content,) = yield from fetch([file], title)
    whole = Member(file.path, partial(io.BytesIO, content), len(content), len(content))
    members = zip_members(content) if file.path.endswith(".zip") else [whole]
    return renamed((yield from read_members(members)), title)
