import threading

import pytest
from django.db import OperationalError
from django.utils import timezone

from players import jobs
from players.access import HOST, Actor
from players.errors import Refused
from players.models import Job
from tests.players.support import race

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


@pytest.fixture(autouse=True)
def _own_registry(monkeypatch):
    monkeypatch.setattr(jobs, "_handlers", {})
    monkeypatch.setattr(jobs, "_idle_work", [])


def queue(run, **options):
    jobs.handler("test", **options)(run)
    return jobs.enqueue("test", actor=HOST)


def end_leases():
    Job.objects.update(leased_until=timezone.now() - jobs.LEASE)


@pytest.mark.parametrize("blow", [SystemExit, OperationalError])
def test_an_interrupted_job_resumes_from_its_checkpoint_when_its_lease_is_out(blow):
    steps = []

    def run(job):
        for step in range(job.checkpoint.get("next", 0), 4):
            steps.append(step)
            jobs.report(job, done=step + 1, total=4, checkpoint={"next": step + 1})
            if step == 1:
                raise blow
        return {"steps": 4}

    job = queue(run)
    with pytest.raises(blow):
        jobs.run_pending()
    assert not jobs.run_next()
    end_leases()
    jobs.run_pending()
    job.refresh_from_db()
    assert (steps, job.state, job.done, job.result) == ([0, 1, 2, 3], "done", 4, {"steps": 4})


def test_a_worker_whose_job_was_taken_over_cannot_write():
    def run(job):
        if job.attempts == 1:
            end_leases()
            assert jobs.run_next()
        return {"attempt": job.attempts}

    queue(run)
    jobs.run_pending()
    assert Job.objects.get().result == {"attempt": 2}


@pytest.mark.parametrize(
    ("error", "attempts", "told"),
    [
        (Refused("empty", "The file is empty."), 0, "The file is empty."),
        (ValueError("a private detail"), 0, "Something went wrong"),
        (SystemExit(), jobs.MAX_ATTEMPTS, "The work was interrupted"),
    ],
)
def test_a_failed_job_says_why_and_is_cleared_up(error, attempts, told):
    def run(job):
        raise error

    cleared = []
    job = queue(run, on_failure=cleared.append)
    Job.objects.update(attempts=attempts)
    jobs.run_pending()
    job.refresh_from_db()
    assert (job.state, cleared) == ("failed", [job])
    assert job.error.startswith(told)


def test_racing_workers_run_a_job_once(transactional_db):
    runs = []
    queue(runs.append)
    race(*[jobs.run_pending] * 4)
    assert len(runs) == 1


def test_the_worker_does_idle_work_while_a_job_runs(transactional_db):
    started, idled = threading.Event(), threading.Event()
    jobs.when_idle(lambda: started.wait(10) and idled.set())
    queue(lambda job: started.set() or {"idled": idled.wait(10)})
    before = set(threading.enumerate())
    stop = jobs.start_worker()
    idled.wait(10)
    stop.set()
    for thread in set(threading.enumerate()) - before:
        thread.join(10)
    assert Job.objects.get().result == {"idled": True}


def test_progress_polls_and_then_leads_on(client, club, member):
    jobs.handler("test")(lambda job: None)
    job = jobs.enqueue("test", actor=Actor(member), club=club, next_url="/clubs/")
    client.force_login(member)
    poll = {"path": job.get_absolute_url(), "headers": {"HX-Request": "true"}}
    assert "every 1s" in client.get(**poll).text
    jobs.run_pending()
    assert client.get(**poll)["HX-Redirect"] == "/clubs/"
