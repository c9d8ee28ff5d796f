import threading

import pytest

from explorer import InputError
from explorer.ui.state.jobs import Job
from explorer.work import Progress, in_one_step


def fail(error):
    raise error


@pytest.mark.parametrize(
    ("error", "message"), [(InputError("Bad line."), "Bad line."), (RuntimeError("boom"), "boom")]
)
def test_a_failing_job_shows_its_message_and_the_app_goes_on(app, caplog, error, message):
    app.workspace.jobs.start(
        Job("Failing", print, app.workspace.notices.warn), in_one_step(fail, error)
    )
    app.settle()
    assert message in app.window.banner.message.text()
    caplog.clear()
    app.keys("Right")
    assert len(set(app.look.groups)) == 11


def test_work_runs_on_a_worker_and_reports_on_the_windows_thread(app):
    threads = []
    job = Job("Asking", lambda worker: threads.extend([worker, threading.current_thread()]), print)
    app.workspace.jobs.start(job, in_one_step(threading.current_thread))
    app.settle()
    assert [thread is threading.main_thread() for thread in threads] == [False, True]


def test_the_status_bar_cancels_a_long_job(app):
    closed, results = threading.Event(), []

    def endless():
        try:
            while True:
                yield Progress("Counting", 0.5)
        finally:
            closed.set()

    app.workspace.jobs.start(
        Job("Counting", results.append, results.append, seconds_per_step=0.01), endless()
    )
    app.wait(app.window.status.cancel_button.isVisible)
    app.click(app.window.status.cancel_button)
    assert closed.wait(5)
    assert results == []


def test_a_derived_value_is_never_that_of_another_scope(app):
    derived, release = app.workspace.derived(), threading.Event()

    def echo(value):
        if value == "slow":
            release.wait(5)
        return value

    app.wait(lambda: derived.get("first", echo, "quick") == "quick")
    assert derived.get("first", echo, "slow") == "quick"
    assert derived.get("second", echo, "slow") is None
    derived.get("third", echo, "last")
    release.set()
    app.settle()
    assert derived.value == "last"
