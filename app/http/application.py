"""Put the routes, the page and the guards together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.middleware import Middleware

from app.http import (
    browsing,
    check,
    lookups,
    officers,
    questions,
    records,
    referrals,
    status,
    tools,
)
from app.http.access import Access, is_public
from app.http.admission import Admission, Threads, Turns
from app.http.crew import Crew
from app.http.headers import SafeHeaders
from app.http.limits import MIB, BodyLimit, CancelOnDisconnect
from app.http.metrics import Measure, Metrics
from app.http.problems import Problem, documented, handle_problems
from app.http.readiness import Readiness
from app.service import Service

_ROUTERS = (
    questions.router,
    check.router,
    lookups.router,
    browsing.router,
    tools.router,
    referrals.router,
    officers.router,
    records.router,
    status.router,
)
_PAGE = Path(str(files("app") / "web"))


class Application(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """Adds what the middleware does, which FastAPI cannot see."""
        schema = super().openapi()
        schema["components"]["schemas"]["Problem"] = Problem.model_json_schema()
        if self.state.service.settings.api_keys:
            schema["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
            for path, operations in schema["paths"].items():
                for operation in operations.values():
                    operation["security"] = [] if is_public(path) else [{"key": []}]
        return schema


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    asyncio.get_running_loop().set_default_executor(Threads())
    app.state.readiness.start()
    yield
    # Here, since uvicorn ends by raising the signal that stopped it.
    app.state.service.close()


def create_app(service: Service, crew: Crew | None = None) -> FastAPI:
    settings, metrics = service.settings, Metrics(shared=crew is not None)
    crew = crew or Crew()
    app = Application(
        title="Junbeop",
        summary="Compliance answers for Korean securities firms, quoted from provisions in force",
        version=service.version,
        lifespan=_lifespan,
        generate_unique_id_function=lambda route: route.name,
        # Both pages would load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        # FastAPI's own spans would carry unmasked text to any OpenTelemetry exporter.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        middleware=[
            Middleware(Measure, metrics),
            Middleware(SafeHeaders),
            Middleware(Access, settings),
            Middleware(Admission, settings.max_in_flight, crew),
            Middleware(CancelOnDisconnect),
            Middleware(BodyLimit, settings.max_upload_mb * MIB),
            Middleware(Turns, settings),
        ],
    )
    app.state.service, app.state.metrics = service, metrics
    app.state.readiness = Readiness(service, crew)
    app.state.reading = asyncio.Lock()
    handle_problems(app)
    for router in _ROUTERS:
        app.include_router(router, responses=documented(401, 403, 422, 429, 503))
    app.include_router(status.probes)
    app.mount("/static", StaticFiles(directory=_PAGE))

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_PAGE / "index.html")

    return app
