"""What a route may ask for. Plain attribute reads: `Depends` would cost time on every request."""

from fastapi import Request

from app.audit.records import Caller
from app.http.metrics import Metrics
from app.service import Service


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def metrics_of(request: Request) -> Metrics:
    metrics: Metrics = request.app.state.metrics
    return metrics


def caller_of(request: Request) -> Caller:
    caller: Caller = request.scope["user"]
    return caller
