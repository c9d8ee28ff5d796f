"""Choose a picture, and save or copy it. The window stays in use, and the preview follows it."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QDialog, QDoubleSpinBox, QLabel, QProgressBar, QVBoxLayout

from explorer.errors import InputError
from explorer.ui.export.capturing import figures_on_offer, view_figure
from explorer.ui.export.exporting import copy_figure, start_export
from explorer.ui.export.figures import Figure
from explorer.ui.export.framing_controls import FramingControls
from explorer.ui.export.pictures import (
    FILM_FORMATS,
    GIF,
    PDF,
    PLOT_FORMATS,
    STILLS,
    TIKZ,
    figure_image,
    pixel_size,
    write_still,
)
from explorer.ui.export.recording import Recorder, films_on_offer
from explorer.ui.saving.choosing import choose_destination
from explorer.ui.shell import Shell
from explorer.ui.state.derived import Derived
from explorer.ui.state.jobs import Jobs
from explorer.ui.widgets.controls import Form, Picker, Segments, button, row
from explorer.ui.widgets.text import Label, explain
from explorer.work import Work

_VIEW = "The view"
_PREVIEW = QSize(480, 270)


class PictureDialog(QDialog):
    def __init__(self, window: Shell, wants_film: bool = False) -> None:
        super().__init__(window)
        self._window, self._jobs = window, Jobs(self)
        self._subject = next(iter(films_on_offer(window)), _VIEW) if wants_film else _VIEW
        self._suffix = str(window.preferences.value("picture format", ".png", type=str))
        self._film_suffix = GIF
        self._scales = {False: 2.0, True: 1.0}  # by whether it is a film
        self._figure: Figure | None = None
        self._preview: Derived[QImage] = Derived(self._jobs, self._show_preview)
        self.recorder = Recorder(window, self)
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.subject = Picker("Picture", "What to export from the open tab.", self._choose_subject)
        self.format = Segments("Format", "SVG, PDF and TikZ stay sharp.", self._choose_format)
        self.scale = QDoubleSpinBox(minimum=0.25, maximum=32, suffix=" ×", singleStep=0.5)
        explain(self.scale, "Scale", "Pixels in the file for each pixel on the screen.")
        self.scale.valueChanged.connect(self._choose_scale)
        frame = self.frame = FramingControls(window.preferences, self._refresh)
        self._form = Form(
            self.subject, self.format, frame.size, self.scale, frame.title, frame.checks
        )
        self.facts, self.problem = Label(role="muted"), Label(role="warning")
        self.progress = QProgressBar(textVisible=False)
        self.copy_button = button("Copy", "Put the picture on the clipboard", self._copy)
        self.cancel_button = button("Cancel", "Close this (Esc)", self.reject)
        self.export_button = button("Export…", "Choose a file", self._export, primary=True)
        self.recorder.advanced.connect(lambda share: self.progress.setValue(round(100 * share)))
        self.recorder.ended.connect(self._end_recording)
        window.workspace.changed.connect(self._refresh)
        window.closed.connect(self.reject)
        self.finished.connect(self._end)
        self._arrange()
        self._refresh()

    def _arrange(self) -> None:
        self.setWindowTitle("Export a picture")
        self.preview.setMinimumSize(_PREVIEW + QSize(12, 12))
        self.preview.setAccessibleName("Preview")
        self.preview.setObjectName("card")
        self.progress.setAccessibleName("Recording")
        self.problem.hide()
        buttons = row(self.copy_button, Label(), self.cancel_button, self.export_button, stretch=1)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 18, 20, 18)
        layout.setSpacing(12)
        for each in (self.preview, self._form, self.facts, self.problem, self.progress, buttons):
            layout.addWidget(each, each is self.preview)
        for each in (self.copy_button, self.cancel_button, self.export_button):
            each.setMinimumWidth(96)
            each.setAutoDefault(each is self.export_button)

    def _choose_subject(self, subject: str) -> None:
        self._subject = subject
        self._refresh()

    def _choose_format(self, suffix: str) -> None:
        if self._subject in films_on_offer(self._window):
            self._film_suffix = suffix
        else:
            self._suffix = suffix
            self._window.preferences.setValue("picture format", suffix)
        self._refresh()

    def _choose_scale(self, scale: float) -> None:
        self._scales[self._subject in films_on_offer(self._window)] = scale
        self._refresh()

    def _refresh(self) -> None:
        window, is_busy = self._window, self.recorder.is_recording
        plots, films = figures_on_offer(window), films_on_offer(window)
        subjects = [_VIEW, *plots, *films]
        if self._subject not in subjects:
            self._subject = _VIEW
        plot, film = plots.get(self._subject), films.get(self._subject)
        figure = view_figure(window) if plot is None else plot()
        self._figure = figure and figure.framed(self.frame.framing)
        self._formats = FILM_FORMATS if film else PLOT_FORMATS if plot else STILLS
        suffix = self._chosen_suffix(film is not None)
        self.subject.offer({name: name for name in subjects}, self._subject)
        self.format.offer(self._formats, suffix)
        self.frame.show_in(self._form, figure.title if figure else "", is_view=plot is None)
        if self.scale.value() != (scale := self._scales[film is not None]):
            self.scale.setValue(scale)
        self._form.show_row(self.scale, suffix in (".png", GIF))
        self._form.setEnabled(not is_busy)
        self.progress.setVisible(is_busy)
        is_possible = (
            self._show_facts(suffix, len(film.shots(suffix)) if film else 0) and not is_busy
        )
        self.copy_button.setEnabled(is_possible and film is None)
        self.export_button.setEnabled(is_possible)
        self.export_button.setDefault(True)  # which it forgets while it is disabled
        self._show_preview()

    def _chosen_suffix(self, is_film: bool) -> str:
        suffix = self._film_suffix if is_film else self._suffix
        return suffix if suffix in self._formats else PDF

    def _show_facts(self, suffix: str, frame_count: int) -> bool:
        """Whether there can be such a file."""
        if self._figure is None:
            self.facts.setText("There is no picture yet.")
        elif suffix == TIKZ:
            self.facts.setText("LaTeX with named nodes and styles, which compiles as it is.")
        elif suffix in (".svg", PDF):
            pages = f"{frame_count} pages. " if frame_count else ""
            self.facts.setText(f"{pages}Shapes and text stay sharp at any size, and can be edited.")
        else:
            try:
                width, height = pixel_size(self._figure, self.scale.value())
            except InputError as error:
                self.facts.setText(str(error))
                return False
            frames = f", {frame_count} frames" if frame_count else ""
            self.facts.setText(f"{width:,} × {height:,} pixels{frames}")
        return self._figure is not None

    def _show_preview(self) -> None:
        if self._figure is not None:
            image = self._preview.get(None, _thumbnail, self._figure, self.devicePixelRatioF())
            if image is not None:
                self.preview.setPixmap(QPixmap.fromImage(image))

    def _copy(self) -> None:
        assert self._figure is not None
        copy_figure(self._window, self._figure, self.scale.value())
        self.accept()

    def _export(self) -> None:
        window, figure, scale = self._window, self._figure, self.scale.value()
        assert figure is not None
        film = films_on_offer(window).get(self._subject)
        # The chosen format comes first, and a name typed with another's suffix is heeded.
        formats, chosen = self._formats, self._chosen_suffix(film is not None)
        kinds = {formats[suffix]: (suffix,) for suffix in (chosen, *formats)}
        work, title = (
            window.work_name,
            window.tabs.title if film else figure.title or window.tabs.title,
        )
        name = title if title.startswith(work) else f"{work} {title}"
        if not (path := choose_destination(window, "Export a picture", name, kinds)):
            return
        if film is None:
            start_export(window, write_still(figure, path, scale), path)
            self.accept()
        else:
            self._news = f"Wrote {path.name}."
            self.problem.hide()
            self.recorder.start(film, path, scale, self.frame.framing)
            self._refresh()

    def _end_recording(self, problem: str) -> None:
        self.problem.say(problem)
        if not problem:
            self._window.workspace.notices.tell(self._news)
            self.accept()

    def _end(self) -> None:
        self._window.workspace.changed.disconnect(self._refresh)
        self.recorder.stop()
        self._preview.clear()
        self._jobs.close()
        self._jobs.join()
        self.deleteLater()


def _thumbnail(figure: Figure, sharpness: float) -> Work[QImage]:
    """Drawn in full and then shrunk, since thin lines and small text suffer otherwise."""
    image = yield from figure_image(figure, sharpness)
    room = (_PREVIEW * sharpness).boundedTo(image.size())
    keeping, smoothly = (
        Qt.AspectRatioMode.KeepAspectRatio,
        Qt.TransformationMode.SmoothTransformation,
    )
    return image.scaled(room, keeping, smoothly)
