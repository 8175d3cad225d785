"""Refer an answer to the officers, and rule on it."""

from fastapi import APIRouter, BackgroundTasks, Request

from app.desk.replies import FiledRuling, Referral, Referrals
from app.desk.webhook import announce
from app.http.context import caller_of, service_of
from app.http.problems import BODY_PROBLEMS, documented
from app.requests import Name, ReferralRequest, RulingRequest

router = APIRouter(prefix="/referrals", tags=["desk"])


@router.post("", responses=documented(*BODY_PROBLEMS, 404))
def refer(body: ReferralRequest, request: Request, afterwards: BackgroundTasks) -> Referral:
    """Refer one of your own answers or checks. Sending it again with a new note reopens it."""
    service = service_of(request)
    referral, news = service.desk.refer(body, caller_of(request))
    if news and (webhook := service.settings.referral_webhook):
        afterwards.add_task(announce, webhook.get_secret_value())
    return referral


@router.get("")
def referrals(request: Request) -> Referrals:
    """Your own, with their rulings. An officer gets everyone's."""
    return Referrals(referrals=service_of(request).desk.referrals(caller_of(request)))


@router.post("/{id}/ruling", responses=documented(*BODY_PROBLEMS, 404))
def rule(id: Name, body: RulingRequest, request: Request) -> FiledRuling:
    """Officers only. It replaces any earlier ruling on this referral."""
    return service_of(request).desk.rule(id, body, caller_of(request))


@router.delete("/{id}/ruling", status_code=204, responses=documented(404))
def withdraw(id: Name, request: Request) -> None:
    """Officers only. The ruling is no longer shown, and stays in the audit log."""
    service_of(request).desk.withdraw(id, caller_of(request))
