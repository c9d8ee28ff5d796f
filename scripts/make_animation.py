"""Record the README's animation from the real window: python -m scripts.make_animation."""

import os
import time
from pathlib import Path

from PIL import Image, ImageQt

from tests.benchmarks.offscreen import driven_window

DESTINATION = Path(__file__).parents[1] / "docs" / "demo.gif"
FRAME_SECONDS = 0.1


def record() -> list[tuple[Image.Image, float]]:
    frames = []
    with driven_window() as app:
        window, workspace, training = app.window, app.workspace, app.workspace.training

        def film(is_over, rest: float) -> None:
            while not is_over():
                due = time.monotonic() + FRAME_SECONDS
                frames.append((window.grab(), FRAME_SECONDS))
                app.wait(lambda due=due: time.monotonic() > due)
            app.wait(lambda: workspace.is_settled and not app.canvas.frames.is_fading)
            app.window.layout().activate()
            app.settle()
            frames.append((window.grab(), rest))

        app.open("karate")
        training.show_untrained("gat")  # so that loading torch is not part of the film
        app.settle()
        training.reset()
        workspace.set_depth(2)
        film(lambda: True, 1.5)
        workspace.set_depth(0)
        film(lambda: True, 0.6)
        for _ in range(2):
            window.timeline.step(1)
            app.wait(lambda: workspace.clock.is_running)
            film(lambda: not workspace.clock.is_running, 1.0)
        training.choose(epochs=60)
        app.click(app.tab("Train").train_button)
        film(lambda: not training.is_active, 1.5)
        app.tab("Embed")
        workspace.set_depth(1)
        film(lambda: True, 2.0)
        app.tab("Attend")
        app.click_canvas(2)
        film(lambda: True, 2.5)
        app.tab("vs WL")
        workspace.sheet.select()
        window.tabs.panel("vs WL").open_example("mean")
        film(lambda: True, 3.0)
        return [(ImageQt.fromqpixmap(frame).convert("RGB"), seconds) for frame, seconds in frames]


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    images, seconds = zip(*record(), strict=True)
    first, *rest = (image.quantize(128, dither=Image.Dither.NONE) for image in images)
    durations = [round(1000 * each) for each in seconds]
    first.save(DESTINATION, save_all=True, append_images=rest, duration=durations, loop=0)
