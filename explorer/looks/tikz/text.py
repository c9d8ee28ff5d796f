"""Any text as LaTeX that prints just that text."""

import unicodedata

_GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma
    tau upsilon phi chi psi omega"""
_COMMANDS = {
    **{letter: f"\\{letter}" for letter in "#%&_{}"},
    "$": r"{\char36}",  # unlike \$, this needs no font beyond the plain one
    "\\": r"\ensuremath{\backslash}",
    "^": r"\^{}",
    "~": r"\~{}",
    "<": r"\ensuremath{<}",
    ">": r"\ensuremath{>}",
    "|": r"\ensuremath{|}",
    '"': "''",
    "`": "{`}",
    "−": r"\ensuremath{-}",
    "×": r"\ensuremath{\times}",
    "→": r"\ensuremath{\to}",
    "≠": r"\ensuremath{\neq}",
    "…": r"\dots{}",
    **{
        unicodedata.lookup(
            f"greek small letter {name.replace('mbd', 'md')}"
        ): rf"\ensuremath{{\{name}}}"
        for name in _GREEK.split()
    },
}
_PLAIN = set("ßæÆøØœŒłŁ–—‘’“”")
# The accents that LaTeX's default font can set: from grave to caron, and the cedilla.
_ACCENTS = set("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327")
_END_OF_LATIN = 0x180


def latex_text(text: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    spelled = unicodedata.normalize("NFC", " ".join(printable.split()))
    escaped = "".join(_COMMANDS.get(letter, letter) for letter in spelled)
    return escaped.replace("--", "-{}-").replace("--", "-{}-")  # or they would join into dashes


def character_fallbacks(source: str) -> str:
    """Lines for the preamble, without which pdflatex would stop at letters that it lacks."""
    lacking = sorted(letter for letter in set(source) if not _is_known(letter))
    if not lacking:
        return ""
    codes = (f"{ord(letter):04X}" for letter in lacking)
    return (
        "% pdflatex lacks these letters, and prints their codes. lualatex can set them.\n"
        "\\ifdefined\\DeclareUnicodeCharacter\n"
        + "".join(f"  \\DeclareUnicodeCharacter{{{code}}}{{[{code}]}}\n" for code in codes)
        + "\\fi\n"
    )


def _is_known(letter: str) -> bool:
    parts = unicodedata.normalize("NFD", letter)
    is_latin = parts[0].isascii() and ord(letter) < _END_OF_LATIN
    return letter in _PLAIN or (is_latin and _ACCENTS.issuperset(parts[1:]))
