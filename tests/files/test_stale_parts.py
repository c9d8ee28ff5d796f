import os
import subprocess
import sys

from explorer.files.atomic import replacing

_WRITE_AND_WAIT = """
import sys
from explorer.files.atomic import replacing
with replacing(sys.argv[1]) as stream:
    print(flush=True)
    input()
"""


def test_a_part_file_is_cleared_away_only_once_its_writer_is_dead(tmp_path):
    def write():
        with replacing(tmp_path / "other"):
            pass

    (download := tmp_path / ".video.part").touch()
    command, pipe = [sys.executable, "-c", _WRITE_AND_WAIT, tmp_path / "slow"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as writer:
        writer.stdout.readline()
        for path in tmp_path.iterdir():
            os.utime(path, (0, 0))
        write()
        assert len(list(tmp_path.glob("*.part"))) == 2
        writer.kill()
    write()
    assert list(tmp_path.glob("*.part")) == [download]
