"""Messages for the user. None of them blocks."""

from PySide6.QtCore import QObject, Signal


class Notices(QObject):
    warned = Signal(str)
    told = Signal(str)

    def warn(self, message: str) -> None:
        """Something failed. It stays above the canvas until dismissed; '' takes it away."""
        self.warned.emit(message)

    def tell(self, message: str) -> None:
        """Something worth knowing happened. It stands in the status bar for a while."""
        self.told.emit(message)
