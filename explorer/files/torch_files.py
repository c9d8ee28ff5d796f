"""What torch saves is a pickle, which could run code. It is known by its name, and never read."""

from pathlib import PurePath

from explorer.errors import InputError

_SUFFIXES = {".pt", ".pth", ".ckpt"}


def refuse_torch_file(path: PurePath) -> None:
    if path.suffix.lower() in _SUFFIXES:
        raise InputError(
            "a file saved by torch could run code, so it is not opened here. In Python, with your "
            "own model class and your PyG data:\n"
            "    module = YourModel(...)\n"
            f"    module.load_state_dict(torch.load({path.name!r}))\n"
            "    explorer.show(data, model=module)"
        )
