import pytest


@pytest.fixture
def calls(tmp_path):
    (tmp_path / "people.csv").write_text("row,who,team\n1,a,x\n2,b,y\n3,c,x\n4,d,y\n")
    (tmp_path / "calls.txt").write_text("a:b:c:d\nday:min:caller:callee\n1:5:a:b\n1:6:b:a\n2:7:b:c")
    return tmp_path / "calls.txt"


OPTIONS = [
    "--separator",
    ":",
    "--skip-rows",
    "1",
    "--header",
    "--source-column",
    "caller",
    "--target-column",
    "4",
]


def test_the_choices_of_the_preview_are_options(cli_json, calls):
    facts = cli_json("info", calls, *OPTIONS)
    assert (facts["nodes"], facts["edges"], facts["merged_edges"]) == (3, 2, 1)
    more = "--directed", "--weight-column", "min", "--node-table", calls.with_name("people.csv")
    facts = cli_json("info", calls, *OPTIONS, *more, "--id-column", "who")
    assert (facts["nodes"], facts["edges"], facts["directed"]) == (4, 3, True)
    assert facts["node_attributes"] == ["row", "team"]
    assert facts["edge_attributes"] == ["day", "weight"]


def test_other_commands_take_them(cli_json, calls):
    assert cli_json("wl", calls, *OPTIONS)["classes"] == [1, 2]


def test_a_header_and_a_matrix_can_be_denied(cli_json, tmp_path):
    (tmp_path / "g.csv").write_text("from,to\na,b\n")
    assert cli_json("info", tmp_path / "g.csv", "--no-header")["nodes"] == 4
    (tmp_path / "m.csv").write_text("0,1,1\n1,0,1\n1,1,0\n")
    assert cli_json("info", tmp_path / "m.csv")["nodes"] == 3
    assert cli_json("info", tmp_path / "m.csv", "--no-matrix")["nodes"] == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--source-column who", "no column 'who'. It has: day, min, caller, callee"),
        ("--source-column 4", "different columns"),
        ("--separator ::", "one character"),
        ("--encoding klingon", "klingon"),
        ("--decimal x", "decimal mark"),
        ("--node-table nowhere.csv", "nowhere.csv"),
    ],
)
def test_a_wrong_choice_gives_one_line(cli, calls, options, cause):
    status, out, err = cli("info", calls, *OPTIONS, *options.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_direction_is_not_forced_on_a_file_that_is_no_table(cli, tmp_path):
    (tmp_path / "g.dot").write_text("graph { a -- b }")
    assert "no table" in cli("info", tmp_path / "g.dot", "--directed")[1]


def test_an_unclear_table_stops_and_names_the_options(cli, cli_json, tmp_path):
    (tmp_path / "g.csv").write_text("a,b,c,d\na,e\nb,f,g\n")
    status, out, err = cli("wl", tmp_path / "g.csv")
    assert (status, out) == (2, "")
    assert (
        "its neighbors, with --rows neighbors; or as one edge in each row, with --rows edges" in err
    )
    assert cli_json("info", tmp_path / "g.csv", "--rows", "neighbors")["edges"] == 6
    (tmp_path / "h.csv").write_text("hunter,prey\n" + "a,b\n" * 9)
    assert (
        "with --header; or as a table without a header, with --no-header."
        in cli("info", tmp_path / "h.csv")[2]
    )
