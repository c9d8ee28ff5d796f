"""The chosen model in symbols, as plain text, and what each value in a Trace's steps stands for."""

from explorer.runs.settings import OPTIONS, Settings

_AGGREGATES = {
    "mean": "mean{{ h(u) : u ∈ {among} }}",
    "max": "max{{ {act}(W_pool h(u) + b_pool) : u ∈ {among} }}",
    "lstm": "LSTM( h(u) : u ∈ {among}, in random order )",
}


def equation(settings: Settings, whole_graphs: bool = False) -> str:
    """A hidden layer, one formula per line. h(v) is node v's vector, and N(v) its neighbors."""
    act = (OPTIONS["activation"].choices or {})[settings.activation]
    lines = _EQUATIONS[settings.model](settings, act)
    if whole_graphs:
        lines.append(f"g = {settings.readout}{{ h′(v) : v in the graph }}, for every layer")
    return "\n".join(lines)


def _sage(settings: Settings, act: str) -> list[str]:
    among = "S(v)" if settings.fan_out else "N(v)"
    lines = [f"S(v) = up to {settings.fan_out} drawn from N(v)"] if settings.fan_out else []
    lines.append(f"z = [ h(v), {_AGGREGATES[settings.aggregator].format(among=among, act=act)} ]")
    if settings.normalize == "after":
        return [*lines, f"y = {act}(W z + b)", "h′(v) = y / ‖y‖"]
    return [*lines, f"h′(v) = {act}(W z{' / ‖z‖' * (settings.normalize == 'before')} + b)"]


def _gat(settings: Settings, act: str) -> list[str]:
    if settings.gatv2:
        score = "a · LeakyReLU(W_own h(v) + W h(u))"
    else:
        score = "LeakyReLU(a · [ W h(v), W h(u) ])"
    head = f"Σ α(v, u) {'W_feature' if settings.separate_features else 'W'} h(u)"
    lines = [f"e(v, u) = {score}", "α(v, u) = softmax of e(v, u) over u ∈ N(v) ∪ {v}"]
    if settings.heads == 1:
        return [*lines, f"h′(v) = {act}({head} + b)"]
    heads = f"m₁, …, m{str(settings.heads).translate(str.maketrans('0123456789', '₀₁₂₃₄₅₆₇₈₉'))}"
    joined = f"mean({heads})" if settings.join_heads == "average" else f"[ {heads} ]"
    return [*lines, f"m = {head}, in each head", f"h′(v) = {act}({joined} + b)"]


def _gin(settings: Settings, act: str) -> list[str]:
    start = "is trained, from" if settings.train_epsilon else "="
    mlp = "z"
    for step in "₁₂₃₄₅₆₇₈"[: settings.mlp_layers]:
        mlp = f"{act}(W{step} {mlp} + b{step})"
    return [
        f"z = (1 + ε) h(v) + {settings.aggregation}{{ h(u) : u ∈ N(v) }}",
        f"h′(v) = {mlp}",
        f"ε {start} {settings.epsilon:g}",
    ]


def _gcn(settings: Settings, act: str) -> list[str]:
    return [
        f"h′(v) = {act}(Σ W h(u) / √(d(u) d(v)) + b)",
        "u ∈ N(v) ∪ {v}, and d(v) is the size of that set",
    ]


def _mlp(settings: Settings, act: str) -> list[str]:
    return [f"h′(v) = {act}(W h(v) + b)"]


_EQUATIONS = {"sage": _sage, "gat": _gat, "gin": _gin, "gcn": _gcn, "mlp": _mlp}
