"""Checks polls in a thread of its own, so that those with no news never wait for a page.

All that arrive while the thread is busy are checked together in its next turn. None joins a turn
that has begun, so each is answered from what was read after it arrived.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.db import connections

from games.polls import Poll, are_quiet

MOST_IN_A_TURN = 200


class PollChecker:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "poll")
        self._waiting: list[tuple[Poll, asyncio.Future[bool]]] = []
        self._turns: asyncio.Task[None] | None = None

    def is_quiet(self, poll: Poll) -> asyncio.Future[bool]:
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((poll, answer))
        if self._turns is None or self._turns.done():
            self._turns = asyncio.create_task(self._take_turns())
        return answer

    def close(self) -> None:
        self._thread.submit(connections.close_all)

    async def _take_turns(self) -> None:
        run = asyncio.get_running_loop().run_in_executor
        while turn := self._waiting[:MOST_IN_A_TURN]:
            del self._waiting[:MOST_IN_A_TURN]
            verdicts = await run(self._thread, _check, [poll for poll, _answer in turn])
            for (_poll, answer), is_quiet in zip(turn, verdicts, strict=True):
                if not answer.cancelled():
                    answer.set_result(is_quiet)


def _check(polls: list[Poll]) -> list[bool]:
    """The thread keeps its connection, which saves PostgreSQL's pool a round trip each time."""
    try:
        return are_quiet(polls)
    except Exception:
        connections.close_all()
        return [False] * len(polls)  # Django then tries each by itself, and explains a failure.
