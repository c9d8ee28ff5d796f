"""The one QApplication, which a window and a picture without one both need."""

from PySide6.QtWidgets import QApplication

NAME = "gnn-explorer"
_FONT_PIXELS = 14


def application(*options: str) -> QApplication:
    """The running application, or a new one with these Qt options, set up for this window."""
    app = QApplication.instance() or QApplication([NAME, *options])
    assert isinstance(app, QApplication)
    app.setApplicationName(NAME)
    app.setStyle("Fusion")
    font = app.font()
    font.setPixelSize(_FONT_PIXELS)
    app.setFont(font)
    return app
