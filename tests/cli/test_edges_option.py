from tests.support import CASES

STAFF = "train", CASES / "staff", "--target", "dept", "--attribute", "score", "--epochs", 0


def test_edges_are_read_by_default_and_can_be_switched_off(cli_json):
    assert cli_json(*STAFF)["edges"] == ["weight"]
    assert cli_json(*STAFF, "--edges", "none")["edges"] == []


def test_a_layer_that_cannot_use_them_says_so(cli):
    _, out, _ = cli(*STAFF, "--model", "sage", "--aggregator", "max")
    assert "GraphSAGE ignores the edges' 'weight'" in out


def test_an_unknown_attribute_is_refused(cli):
    status, _, err = cli(*STAFF, "--edges", "bond")
    assert status != 0
    assert "Choose from: weight, none" in err
