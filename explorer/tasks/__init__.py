"""What a model can be asked to learn: one file per task, and the table that names them."""

from explorer.errors import InputError
from explorer.graph.collection import Collection
from explorer.graph.graph import Graph
from explorer.tasks.classes import Classification
from explorer.tasks.links import Links
from explorer.tasks.regression import Regression
from explorer.tasks.targets import NO_TARGET, is_quantity
from explorer.tasks.task import Task
from explorer.tasks.unsupervised import Unsupervised
from explorer.wording import listed

TASKS: dict[str, type[Task]] = {
    task.name: task for task in (Classification, Regression, Links, Unsupervised)
}


def task_named(name: str) -> type[Task]:
    if name not in TASKS:
        raise InputError(f"There is no task '{name}'. Choose from: {listed(TASKS)}.")
    return TASKS[name]


def default_task(data: Graph | Collection, target: str) -> type[Task]:
    if target == NO_TARGET:
        return Unsupervised
    return Regression if is_quantity(data, target) else Classification
