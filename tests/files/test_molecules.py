import numpy as np
import pytest
from rdkit import Chem

import explorer
from explorer import InputError
from explorer.graph import roles
from explorer.graph.value_names import named_categories

TABLE = (
    "name,SMILES,logp\nethanol,CCO,-0.3\nbenzonitrile,N#Cc1ccccc1,1.6\nacetate,CC(=O)[O-],-0.2\n"
)


def counts(graphs):
    return len(graphs), graphs.union.node_count, graphs.union.edge_count


def bond_lengths(graph, positions):
    return np.linalg.norm(positions[graph.edges[:, 0]] - positions[graph.edges[:, 1]], axis=1)


def test_atoms_bonds_and_the_target(read):
    molecules = read("m.csv", TABLE)
    assert counts(molecules) == (3, 15, 13)
    assert roles.default_target(molecules) == "logp"
    assert roles.symbol_attribute(molecules) == "label"
    assert {name: column.tolist() for name, column in molecules[2].node_attributes.items()} == {
        "label": ["C", "C", "O", "O"],
        "hydrogens": [3, 0, 0, 0],
        "charge": [0, 0, 0, -1],
        "aromatic": [0] * 4,
        "ring": [0] * 4,
        "degree": [1, 3, 1, 1],
    }
    assert molecules[2].edge_attributes["bond"].tolist() == ["single", "double", "single"]
    assert molecules[1].edge_attributes["bond"].tolist() == ["triple", "single", *["aromatic"] * 6]
    assert molecules[1].attribute("ring").tolist() == [0, 0, *[1] * 6]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Assay 7\n\nSMILES;logp\nCCO;-0,3\nCC(=O)O;-0,2\nc1ccccc1;2,1\n"),
        ("b.csv", "mol,logp\nCCO,-0.3\nCC(=O)O,-0.2\nc1ccccc1,2.1\n"),
        ("c.txt", "CCO -0.3\nCC(=O)O -0.2\nc1ccccc1 2.1\n"),
        ("d.smi", "smiles zinc_id logp\nCCO 7 -0.3\nCC(=O)O 8 -0.2\nc1ccccc1 9 2.1\n"),
        ("e.smi", "CCO ethyl alcohol\t-0.3\nCC(=O)O acid\t-0.2\r\nc1ccccc1 benzene\t2.1"),
        ("f.csv", ",smiles,logp\n0,CCO,-0.3\n1,CC(=O)O,-0.2\n2,c1ccccc1,2.1\n"),
    ],
)
def test_tables_as_people_write_them(read, name, text):
    molecules = read(name, text)
    assert counts(molecules) == (3, 13, 11)
    assert molecules.graph_attributes[roles.default_target(molecules)].tolist() == [-0.3, -0.2, 2.1]


@pytest.mark.parametrize(
    "text", ["CO,NO\nNO,BO\nBO,CN\n", "C1,C2\nC2,C3\n", "source,target,smiles\na,b,CCO\n"]
)
def test_edge_lists_are_not_taken_for_molecules(read, text):
    assert isinstance(read("edges.csv", text), explorer.Graph)


def test_no_guess_among_several_numeric_columns(read):
    molecules = read("m.csv", "smiles,predicted,measured\nCCO,1.5,1.1\nCC,2.5,2.2\n")
    assert roles.default_target(molecules) is None
    assert "to choose from: predicted, measured" in molecules.union.remarks[-1]


def test_unparsed_molecules_are_listed_by_line_and_quietly(read, capfd):
    molecules = read("m.csv", "smiles,y\nCCO,1\nC1CC,2\n\n,3\nC(C)(C)(C)(C)C,4\nCN,5\n")
    assert molecules.graph_attributes["y"].tolist() == [1, 5]
    assert "3 molecules not understood (lines 3, 5, 6)" in molecules.union.remarks[0]
    assert capfd.readouterr() == ("", "")
    with pytest.raises(InputError, match="line 1"):
        read("m.smi", "C1CC ring\n")


def test_sdf(read):
    ethanol, benzene = (
        Chem.MolToMolBlock(Chem.AddHs(Chem.MolFromSmiles(text))) for text in ("CCO", "c1ccccc1")
    )
    first = f"ethanol{ethanol}> <logp>\n-0.3\n\n$$$$\n"
    molecules = read("m.sdf", f"{first}junk\n$$$$\n{benzene}>  <logp>  (3)\n2.1\n\n$$$$\n\n")
    assert counts(molecules) == (2, 9, 8)
    assert molecules.graph_attributes["name"].tolist() == ["ethanol", ""]
    assert molecules.graph_attributes["logp"].tolist() == [-0.3, 2.1]
    assert f"(line {first.count('\n') + 1})" in molecules.union.remarks[0]
    assert counts(read("one.mol", benzene)) == (1, 6, 6)


def test_molecules_are_drawn_with_even_bonds_however_long_the_file(read, monkeypatch):
    monkeypatch.setattr("explorer.files.molecules._ATOMS_DRAWN_AT_ONCE", 1)
    early, late = read("m.smi", "N#Cc1ccccc1\n" * 2)
    assert late.positions is None
    for positions in (early.positions, explorer.layout(late)):
        assert np.allclose(bond_lengths(early, positions), 1, atol=1e-3)
        assert np.linalg.norm(positions[0] - positions[2]) == pytest.approx(2, abs=1e-3)


def test_esol(data_folder):
    molecules = explorer.load("esol")
    assert counts(molecules) == (1128, 14_991, 15_428)
    assert roles.target_candidates(molecules) == ["target"]
    assert molecules.graph_attributes["target"][:2].tolist() == [-0.77, -3.3]


def test_a_published_sdf(data_folder):
    molecules = explorer.load(data_folder / "molecules/membrane_permeability.sdf")
    assert counts(molecules) == (201, 6191, 6651)
    assert roles.default_target(molecules) == "LogP(RRCK)"


def test_mutagenicity_has_names_and_not_its_motifs(data_folder):
    molecules = explorer.load("mutagenicity")
    assert counts(molecules) == (4337, 131_488, 133_447)
    assert list(molecules.union.edge_attributes) == ["label"]
    assert named_categories(molecules, "label", "edge").names == ("single", "double", "triple")
    assert named_categories(molecules, "target", "graph").names == ("mutagen", "nonmutagen")
    assert roles.symbol_attribute(molecules[0]) == "label"
