import gzip
import io
import random
import re
import zipfile

import numpy as np
import pytest
from rdkit import Chem

from explorer import InputError
from explorer.files import limits
from explorer.files.sources import load
from explorer.work import finish
from tests.files.samples import SAMPLES, workbook, workbook_parts, zipped

GRAPHML = '<graphml>\n<graph>\n<node id="a"/>\n{}\n</graph></graphml>'
MATRIX = "%%MatrixMarket matrix coordinate pattern general\n"


@pytest.mark.parametrize(
    ("name", "text", "line", "cause"),
    [
        ("g.txt", "a b\nb c\nlonely\nc d\n", 3, "needs two nodes"),
        ("g.csv", 'from,to\na,b\n"c,d\ne,f\n', 3, "quote is not closed"),
        ("g.csv", "from,to\na,b\nSmith, J,c\nd,e\n", 3, "needs quotes"),
        ("m.csv", ",a,b,c\na,0,1,0\nb,about 1,0,0\nc,0,0,0\n", 3, "'about 1' is not a plain"),
        ("m.csv", ",a,b,c\na,0,1,0\nb,1,0,0\nc,0,0,0\nTotal,1,1,0\n", 5, "'Total'"),
        ("g.graphml", GRAPHML.format('<node id="a"/>'), 4, "two nodes with the id 'a'"),
        ("g.graphml", GRAPHML.format('<edge source="a"/>'), 4, "no attribute 'target'"),
        ("g.graphml", GRAPHML.format("<node id=b/>"), 4, "broken XML"),
        ("g.gexf", "<gexf>\n<graph>\n<nodes><node/>", 3, "no attribute 'id'"),
        ("g.gml", "graph [\nnode [ id 1 ]\nedge [ source 1 ]\n]", 3, "no 'target'"),
        ("g.gml", "graph [\nnode [ id 1\n", 2, "ends in the middle"),
        ("g.net", "*Vertices 2\n*Edges\n1 3\n", 3, "from 1 to 2"),
        ("g.dot", "graph {\na -- b\nb -- ;\n}", 3, "expected a name"),
        ("g.mtx", MATRIX + "2 2 2\n1 2\n3 1\n", 4, "not a place"),
        ("g.mtx", MATRIX + "2 2 2\n1 2\n1 x\n", 4, "expected 2 numbers"),
        ("g.json", '{"nodes": [\n{"id": 1},\nnode]}', 3, "broken JSON"),
        ("g.g6", "Bg\nDQ\n", 2, "5 nodes takes 3 characters"),
    ],
)
def test_an_error_names_file_line_and_cause(read, name, text, line, cause):
    with pytest.raises(InputError, match=f"^{name}: line {line}: .*{cause}"):
        read(name, text)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("<!DOCTYPE html>\n<html lang=en>\n", "web page"),
        (gzip.compress(b"a,b\n", mtime=0), "not text"),
    ],
)
def test_a_file_that_is_not_what_its_name_says(read, content, cause):
    with pytest.raises(InputError, match=f"^g.csv: .*{cause}"):
        read("g.csv", content)


def saved(**arrays):
    stream = io.BytesIO()
    np.savez(stream, **arrays)
    return stream.getvalue()


def with_sheet(text):
    return zipped(workbook_parts({"s": []}) | {"xl/worksheets/1.xml": text})


LAUGHS = "".join(f'<!ENTITY e{at + 1} "{f"&e{at};" * 10}">' for at in range(9))
FAR_CELL = '<sheetData><row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576">'
PAST_LIMITS = {
    "laughs.graphml": (f'<!DOCTYPE g [<!ENTITY e0 "ha">{LAUGHS}]><graphml>&e9;', "entities"),
    "outside.gexf": ('<!DOCTYPE g [<!ENTITY e SYSTEM "other.txt">]><gexf>&e;</gexf>', "entities"),
    "deep.graphml": ("<graphml>" + "<a>" * 10**5, "nested"),
    "deep.gml": ("graph [ " + "a [ " * 10**5, "nested"),
    "deep.dot": ("graph " + "{ " * 10**5, "nested"),
    "deep.json": ("[" * 10**5, "nested"),
    "huge.net": ("*Vertices 1000000000\n", "1,000,000,000 nodes"),
    "huge.mtx": (MATRIX + "1000000000 1000000000 1\n1 2\n", "1,000,000,000 nodes"),
    "huge.g6": ("~~?zekg?\n", "nodes takes"),
    "huge.npz": (saved(edge_index=[[0], [999_999_999]]), "1,000,000,000 nodes"),
    "square.dot": (
        "graph {{ {{ {0} }} -- {{ {0} }} }}".format(" ".join(map(str, range(10_001)))),
        "edges, and the limit",
    ),
    "wide.xlsx": (with_sheet(f"<worksheet>{FAR_CELL}<v>1</v></c></row></sheetData>"), "cells"),
}


@pytest.mark.parametrize("name", PAST_LIMITS)
def test_a_file_past_a_limit_is_refused(read, name):
    content, cause = PAST_LIMITS[name]
    with pytest.raises(InputError, match=f"^{name}: .*{cause}"):
        read(name, content)


@pytest.mark.parametrize("suffix", [".gz", ".zip", ".npz", ".xlsx"])
def test_a_bomb_is_refused_before_it_is_unpacked(tmp_path, monkeypatch, suffix):
    monkeypatch.setattr(limits, "FREELY_UNPACKED_BYTES", 10**6)
    zeros, path = b"0" * 20 * 10**6, tmp_path / f"bomb{suffix}"
    path.write_bytes(gzip.compress(zeros) if suffix == ".gz" else zipped({"g.txt": zeros}))
    steps = []
    with pytest.raises(InputError, match="unpacks to more than"):
        finish(load(path), steps.append)
    assert len(steps) < 4


def test_a_pickle_in_an_npz_is_not_loaded(read, tmp_path):
    class Toucher:
        def __reduce__(self):
            return (tmp_path / "touched").touch, ()

    graph = read("g.npz", saved(adj=np.eye(2), labels=np.array([Toucher(), 1])))
    assert "not read: labels" in graph.remarks[0]
    assert not (tmp_path / "touched").exists()


SEEDS = {name: sample.text.encode() for name, sample in SAMPLES.items()} | {
    "g.xlsx": workbook({"s": [["from", "to"], [1, 2]]}),
    "g.npz": saved(edge_index=[[0, 1], [1, 2]], x=np.eye(3), y=[0, 1, 0]),
    "m.csv": b"name,smiles,y\na,CC(=O)O,1.5\nb,c1ccccc1,2\n",
    "m.smi": b"CC(=O)[O-] acetate\nc1ccccc1 benzene\n",
    "m.sdf": f"{Chem.MolToMolBlock(Chem.MolFromSmiles('CO'))}> <y>\n1\n\n$$$$\n".encode(),
    "gin.txt": b"2\n2 1\n5 1 1 0.5\n6 1 0 1.5\n1 0\n5 0 2.5\n",
    "many.csv": b"graph_id,src_id,dst_id\n0,0,1\n1,0,1\n",
    "g.txt.gz": gzip.compress(b"a b\nb c\n", mtime=0),
    "g.zip": zipped({"edges.csv": "from,to\na,b\n", "nodes.csv": "id,k\na,1\n"}),
}
INSERTS = [
    *(bytes([mark]) for mark in b"\"'[]{}<>,;:#%*\n\t \\-0\x00\xff"),
    *b"-1 1e999 nan 99999999999999999999 null [] {} true &#0; \\ud800 \xc2\xb2 \xd9\xa3".split(),
]


def mutated(content, chance):
    """Words or bytes are dropped, doubled, swapped or replaced, or the end is cut off."""
    parts = re.findall(rb"(?s)[\w.]+|." if chance.random() < 0.8 else rb"(?s).", content)
    for _ in range(chance.randint(1, 3)):
        at, length = chance.randrange(len(parts) + 1), chance.choice([0, 1, 1, 1, 3, 12, 999])
        doubled, other = parts[at : at + length] * 2, [chance.choice(parts or [b""])]
        parts[at : at + length] = chance.choice([[], doubled, other, [chance.choice(INSERTS)]])
    return b"".join(parts)


def outcome(folder, files):
    for name, content in files.items():
        (folder / name).write_bytes(content)
    try:
        loaded = finish(load(folder / name))
    except InputError as error:
        return "error" if re.match(r"\S+\.\w+: ", str(error)) else pytest.fail(str(error))
    graph = getattr(loaded, "union", loaded)
    assert graph.edges.max(initial=-1) < graph.node_count == len(graph.ids)
    assert all(len(column) == graph.node_count for column in graph.node_attributes.values())
    assert all(len(column) == graph.edge_count for column in graph.edge_attributes.values())
    return "graph"


@pytest.mark.parametrize("name", SEEDS)
def test_mutations_end_in_a_graph_or_a_clear_error(tmp_path, name):
    chance = random.Random(name)
    outcomes = {outcome(tmp_path, {name: mutated(SEEDS[name], chance)}) for _ in range(120)}
    assert "error" in outcomes
    assert outcome(tmp_path, {name: SEEDS[name]}) == "graph"


@pytest.mark.parametrize("name", ["g.xlsx", "g.npz", "g.zip"])
def test_mutations_inside_an_archive(tmp_path, name):
    chance, archive = random.Random(name), zipfile.ZipFile(io.BytesIO(SEEDS[name]))
    parts = {part: archive.read(part) for part in archive.namelist()}
    changed = (parts | {part: mutated(parts[part], chance)} for part in list(parts) * 40)
    assert {outcome(tmp_path, {name: zipped(each)}) for each in changed} == {"graph", "error"}


FILE_SETS = [
    {
        "T_A.txt": b"1, 2\n2, 1\n",
        "T_graph_indicator.txt": b"1\n1\n2\n",
        "T_graph_labels.txt": b"1\n0",
    },
    {"c.content": b"a 0 1 x\nb 1 0 y\n", "c.cites": b"a b\n"},
    {"o_graph_edges.txt": b"0\t1\n", "o_node_feature_label.txt": b"0\t1,0\t2\n1\t0,1\t3\n"},
    {
        "edge.csv": b"0,1\n0,1\n",
        "num-node-list.csv": b"2\n3\n",
        "num-edge-list.csv": b"1\n1\n",
        "graph-label.csv": b"1,\n0,1\n",
    },
    {
        "t-G.json": b'{"nodes": [{"id": 0, "val": true}, {"id": 1, "val": false}], "links": []}',
        "t-class_map.json": b'{"0": [1, 0], "1": [0, 1]}',
    },
]


@pytest.mark.parametrize("files", FILE_SETS)
def test_mutations_of_files_that_belong_together(tmp_path, files):
    chance = random.Random(0)
    names = list(files) * 50
    assert {outcome(tmp_path, files | {n: mutated(files[n], chance)}) for n in names} == {
        "graph",
        "error",
    }
