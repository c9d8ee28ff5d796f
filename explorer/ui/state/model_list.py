"""What the model bar says: a name for each kept model, and the score of the one on show."""

import numpy as np

from explorer.analysis import scoring
from explorer.graph.roles import PART_NAMES, TEST, TRAIN, VALIDATION
from explorer.runs.verdicts import peculiarities
from explorer.ui.state.model_store import StoredModel
from explorer.ui.state.training import Training
from explorer.wording import counted


def entries(training: Training) -> dict[StoredModel, str]:
    """Each with enough of its settings to tell it from the others."""
    return {kept: _entry(training, kept) for kept in training.store.kept}


def score_line(training: Training) -> str:
    """The test score is given for the picked epoch of a finished run, and for no other."""
    model, run, epoch = training.model, training.run, training.epoch
    if model is None:
        return "Starting…" if training.is_active else ""
    if run is None:
        if measured := training.scores():
            return scoring.score_line(model.task, measured)
        return f"{counted(model.depth, 'layer')}, from {model.inputs_title}"
    if run.is_by_hand:
        return "Weights set by hand"
    if run.last_epoch == 0 and not training.is_live:
        return "Random weights"
    if training.is_edited:
        return "Not scored on this graph"
    is_picked = epoch == run.best_epoch and not training.is_live
    scores, metric = run.curves.score[epoch], run.task.metric
    parts = (TEST, VALIDATION, TRAIN) if is_picked else (VALIDATION, TRAIN)
    part = next((part for part in parts if np.isfinite(scores[part])), None)
    if part is None:
        return f"Epoch {epoch:,}"
    return f"{PART_NAMES[part].capitalize()} {metric.title} {metric.text(scores[part])}"


def _entry(training: Training, kept: StoredModel) -> str:
    if training.is_stale(kept) and not kept.model.is_by_hand:
        return f"{kept.title}, " + (f"from {kept.origin}" if kept.origin else "before an edit")
    marks = peculiarities(kept.run, training.runs) if kept.run else []
    marks += [] if kept.model.traits.is_known else ["your module"]
    return ", ".join([kept.title, *marks])
