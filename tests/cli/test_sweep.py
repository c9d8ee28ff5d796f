import explorer


def test_a_sweep_gives_the_scores_of_python(cli, cli_json):
    arguments = "train", "karate", "--model", "gcn", "--epochs", "3", "--seeds", "2"
    found = cli_json(*arguments, "--sweep", "weight-decay=0,0.5")
    board = explorer.sweep(
        explorer.load("karate"), "gcn", "weight_decay", [0, 0.5], seeds=2, epochs=3
    )
    assert found["values"] == [0, 0.5]
    assert [each["accuracy"] for each in found["scores"]] == [list(s.test) for s in board.scores]
    status, out, _ = cli(*arguments, "--sweep", "residual")
    assert (status, [line.split()[0] for line in out.splitlines()[1:3]]) == (0, ["off", "on"])


def test_info_tells_of_the_labels(cli_json):
    keys = "labeled", "classes", "homophily"
    assert [cli_json("info", "karate")[key] for key in keys] == [34, 2, 67 / 78]
    assert [cli_json("info", "shapes")[key] for key in keys[::2]] == [200, None]
