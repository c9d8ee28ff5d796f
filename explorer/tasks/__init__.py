"""What a model can be asked to learn: one file per task, and the table that names them."""

from explorer.errors import InputError
from explorer.tasks.classes import Classification
from explorer.tasks.targets import NO_TARGET
from explorer.tasks.task import Task
from explorer.tasks.unsupervised import Unsupervised
from explorer.wording import listed

TASKS: dict[str, type[Task]] = {task.name: task for task in (Classification, Unsupervised)}


def task_type(name: str | None, target: str) -> type[Task]:
    """The task of this name, or by default the one that suits the target."""
    if name is None:
        return Unsupervised if target == NO_TARGET else Classification
    if name not in TASKS:
        raise InputError(f"There is no task '{name}'. Choose from: {listed(TASKS)}.")
    return TASKS[name]
