"""Node attributes as numbers that a model can take."""

from dataclasses import dataclass

import numpy as np

from explorer.arrays import Array, Floats, Ints, Matrix
from explorer.errors import InputError
from explorer.graph.columns import as_text, categories, is_missing, is_text
from explorer.graph.graph import Graph

LABEL = "label"  # in a collection, the attribute that holds each node's type
FEW_VALUES = 16  # a column with more different numbers is a quantity
_MOST_CATEGORIES = 256  # rarer values get no input of their own
_MOST_WORDS = 2000  # nor do rarer words
_FEWEST_WORDS_OF_TEXT = 3  # on average: fewer make a name or a category
_SAMPLE = 2000


@dataclass(frozen=True)
class AttributeCode:
    """One attribute as inputs: one-hot over `values`, their counts, or a standardized number."""

    name: str
    values: tuple[str, ...] = ()
    center: float = 0.0
    spread: float = 1.0
    words: bool = False  # `values` is the vocabulary of a free text

    @classmethod
    def fit(cls, graph: Graph, name: str, adaptive: bool) -> AttributeCode:
        column = graph.attribute(name)
        if adaptive and is_free_text(column):
            return cls(name, _vocabulary(column), words=True)
        return cls.of(name, column, adaptive, adaptive and ("node", name) in graph.value_names)

    @classmethod
    def of(
        cls, name: str, column: Array, adaptive: bool = True, is_code: bool = False
    ) -> AttributeCode:
        """From a column of nodes or of edges. The numbers of a code stand for categories."""
        present = column[has_value(column)]
        if not len(present):
            raise InputError(f"No node has a value for '{name}'.")
        if _is_quantity(present, adaptive, is_code or name == LABEL):
            return cls(name, center=float(present.mean()), spread=float(present.std()) or 1.0)
        classes = categories(present)
        common = np.argsort(-np.bincount(classes.codes), kind="stable")[:_MOST_CATEGORIES]
        return cls(name, tuple(classes.names[code] for code in np.sort(common)))

    @property
    def width(self) -> int:
        return len(self.values) or 1

    def encode(self, graph: Graph) -> Matrix:
        return self.encode_column(graph.attribute(self.name))

    def encode_column(self, column: Array) -> Matrix:
        """A missing number counts as the mean; a missing or unseen category is all zeros."""
        from scipy import sparse

        if self.words:
            return _word_counts(as_text(column), self.values)
        if self.values:
            classes = categories(column)
            place = {value: index for index, value in enumerate(self.values)}
            places = np.array([*(place.get(name, -1) for name in classes.names), -1])
            return one_hot(places[classes.codes], self.width)
        if is_text(column):
            raise InputError(f"The model takes '{self.name}' as a number, and here it is text.")
        return sparse.csr_array(standardized(column[:, None], self.center, self.spread))


def has_value(column: Array) -> Array:
    return ~is_missing(column) if is_text(column) else np.isfinite(column)


def sample_of(column: Array) -> Array:
    """Entries from all over the column: enough to tell what kind it is."""
    return column[:: len(column) // _SAMPLE + 1]


def is_free_text(column: Array) -> bool:
    """Several words an entry, in entries that seldom repeat and words that do."""
    if not is_text(column):
        return False
    texts = [text for text in sample_of(column).tolist() if text]
    words = [word for text in texts for word in text.lower().split()]
    seldom_repeats = len(set(texts)) > min(len(texts) // 2, _MOST_CATEGORIES)
    spelled = [word for word in words if len(word) > 1 and word.isalpha()]
    is_long = len(words) >= _FEWEST_WORDS_OF_TEXT * len(texts)
    return seldom_repeats and is_long and len(set(spelled)) < len(spelled)


def _is_quantity(present: Array, adaptive: bool, is_code: bool) -> bool:
    if is_text(present):
        return False
    count = len(np.unique(present))
    if adaptive and not is_code:  # whether the numbers are whole would depend on their unit
        return count > min(FEW_VALUES, max(len(present) // 2, 1))
    return bool((present % 1).any()) or count > (_MOST_CATEGORIES if is_code else FEW_VALUES)


def _vocabulary(texts: Array) -> tuple[str, ...]:
    from sklearn.feature_extraction.text import CountVectorizer

    counter = CountVectorizer(max_features=_MOST_WORDS).fit(texts.tolist())
    return tuple(counter.get_feature_names_out().tolist())


def _word_counts(texts: Array, vocabulary: tuple[str, ...]) -> Matrix:
    """Each row has length 1, like a category's, so a long text weighs no more than a short one."""
    from scipy import sparse
    from sklearn.feature_extraction.text import TfidfVectorizer

    if not len(texts):
        return sparse.csr_array((0, len(vocabulary)), dtype=np.float32)
    counter = TfidfVectorizer(vocabulary=vocabulary, use_idf=False, dtype=np.float32)
    return sparse.csr_array(counter.fit_transform(texts.tolist()))


def one_hot(columns: Ints, width: int) -> Matrix:
    """A sparse row per entry; a column of -1 gives an empty row."""
    from scipy import sparse

    known = columns >= 0
    entries = np.ones(known.sum(), np.float32), columns[known], np.r_[0, known.cumsum()]
    return sparse.csr_array(entries, shape=(len(columns), width))


def standardized(values: Floats, center: Floats | float, spread: Floats | float) -> Floats:
    scaled = values - center
    with np.errstate(invalid="ignore"):  # an infinite value over an infinite spread
        scaled /= spread
    scaled[~np.isfinite(scaled)] = 0
    return scaled.astype(np.float32, copy=False)
