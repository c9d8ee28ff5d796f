"""What the window and the command line say of an explanation."""

import numpy as np

from explorer.explaining.explanation import Explanation
from explorer.explaining.names import edge_name, signed
from explorer.explaining.patterns import Deletions
from explorer.explaining.subject import Claim
from explorer.explaining.what_if import WhatIf
from explorer.wording import counted

_JOINT = 5  # times what the parts do alone: then the edges matter only together


def heading(why: Explanation) -> str:
    title = why.subject.title
    return title[0].upper() + title[1:] if len(why.subject.centers) else title


def so_far(why: Explanation) -> str:
    total = len(why.trials.field.edges)
    return f"Of {total:,} edges in reach, the nearest {len(why.effects):,} are measured so far."


def prediction_line(why: Explanation, truth: str | None = None) -> str:
    claim = why.claim
    said = f"{why.subject.model.title} says {claim.task.describe(why.scale.outputs)}"
    if truth is None:
        return f"{said}."
    return f"{said}, which is right." if truth == why.prediction else f"{said}, but it is {truth}."


def summary(why: Explanation) -> str:
    """The strongest edge, or why there is none."""
    effects, subject = why.effects, why.subject
    if not len(effects) and not subject.model.traits.uses_edges:
        return "It never looks at the neighbors, so only its own inputs count."
    if not len(effects):
        return f"No edge reaches {subject.title}, so only its own inputs count."
    if abs(why.together) > _JOINT * np.abs(effects).sum():
        return (
            f"No edge matters much alone, but they do together: all {len(effects):,} have an "
            f"effect of {signed(why.together)}. They back each other up."
        )
    if not effects.any():
        return "No edge matters, alone or all together."
    name, side = (
        edge_name(subject.graph, why.ranking.items[0]),
        why.claim.sides[int(effects[0] < 0)],
    )
    if len(effects) == 1:
        return f"The only edge in reach is {name}, which {side}."
    return f"The strongest of {counted(len(effects), 'edge')} is {name}, which {side}."


def definition(why: Explanation) -> str:
    return f"An effect is the fall in {why.claim.measure} when just that is deleted."


def caveat(why: Explanation) -> str:
    """What the numbers leave out, or hold besides."""
    trials, notes = why.trials, []
    if why.subject.model.traits.reads_in_order:
        notes.append(
            "This model reads neighbors in a random order, which any deletion draws anew. "
            "Each effect includes that chance."
        )
    if trials.is_partial:
        hops = counted(int(trials.field.hops.max(initial=0)), "hop")
        notes.append(f"Only edges within {hops} were measured. Those further out may count too.")
    return " ".join(notes)


def counterfactual_sentence(found: WhatIf) -> str:
    why, count = found.why, len(found.off.edges)
    task, edges = why.claim.task, "this edge" if count == 1 else f"these {count:,} edges"
    before, after = task.describe(why.scale.outputs), task.describe(found.outputs)
    if found.is_flipped:
        told = f"Without {edges} it says {after}, not {before}: checked on the whole graph."
        if count == 1:
            return told
        is_joint = found.fall > _JOINT * np.abs(found.effects_alone).sum()
        joint = " None of them matters much alone: they back each other up." if is_joint else ""
        return f"{told} The set is small, but may not be the smallest.{joint}"
    none = "The search found no edges whose deletion changes its mind."
    if not count:
        return none if why.claim.can_flip else "The search found no edge whose deletion lowers it."
    if not why.claim.can_flip:
        return f"An amount cannot flip, but without {edges} it falls from {before} to {after}."
    return f"{none} The nearest it came: without {edges}, it still says {after}."


def what_if_sentence(found: WhatIf) -> str:
    task, off = found.why.claim.task, found.off
    if not (off.edges or off.nodes):
        return f"With everything on, it says {task.describe(found.outputs)}."
    verb = "changes its mind, to" if found.is_flipped else "says"
    return f"Without {what_is_off(found)} it {verb} {task.describe(found.outputs)}."


def what_is_off(found: WhatIf) -> str:
    counts = (len(found.off.edges), "edge"), (len(found.off.nodes), "node")
    return " and ".join(counted(count, noun) for count, noun in counts if count)


def other_class_note(why: Explanation, label: int) -> str:
    """Beside a list of effects on class `label`, a picture of another class has other signs."""
    if not why.claim.task.classifies or why.claim.label == label:
        return ""
    return f"The picture is about this graph's predicted class, {why.prediction}, instead."


def patterns_sentence(deletions: Deletions, noun: str, label: int) -> str:
    measured, total = deletions.graph_count, len(deletions.collection)
    graphs = f"all {total:,} graphs" if measured == total else f"{measured:,} of {total:,} graphs"
    return (
        f"The mean fall in {Claim(deletions.task, label).measure} without one such {noun}, over "
        f"{graphs}. Click a pattern for an example, and again for the next."
    )
