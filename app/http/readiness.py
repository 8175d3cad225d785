"""Whether the service can answer, found out without making the prober wait."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from app.http.crew import Count, Crew
from app.http.problems import Problem, diagnose, problem
from app.service import Service
from data.errors import JunbeopError
from data.korean.dates import today

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 0.5
_STARTING = problem(503, "서버를 준비하는 중입니다.", code="starting")


class Readiness:
    """One probe at a time, on a thread of its own. The first also loads the models."""

    def __init__(self, service: Service, crew: Crew) -> None:
        self._crew = crew
        self._service = service
        self._thread = ThreadPoolExecutor(1, "readiness")
        self._probe: asyncio.Future[None] | None = None
        self._fault: Problem | None = _STARTING

    def start(self) -> asyncio.Future[None]:
        if self._probe is None or self._probe.done():
            self._probe = asyncio.wrap_future(self._thread.submit(self._look))
        return self._probe

    async def fault(self) -> Problem | None:
        """The finding of a new probe or, if that is slow, of the last one."""
        await asyncio.wait([self.start()], timeout=_PATIENCE_SECONDS)
        return self._fault or (None if all(self._crew.each(Count.STARTED)) else _STARTING)

    def _look(self) -> None:
        try:
            searcher, _ = self._service.ready()
            self._service.audit.rehearse()
            # Reads the rulings now, so that no asker waits for that.
            self._service.desk.ruling_on("준법", today(), searcher)
        except Exception as error:
            fault = diagnose(error)[1]
            if fault != self._fault:
                logger.error("Not ready: %s", error, exc_info=not isinstance(error, JunbeopError))
            self._fault = fault
        else:
            if self._fault:
                logger.info("Ready")
            self._fault = None
        self._crew.set(Count.STARTED, 1)
