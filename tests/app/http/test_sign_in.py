"""The user that the firm's proxy vouches for, behind a real nginx."""

import httpx
import pytest
from pydantic import ValidationError

from tests.support.nginx import nginx
from tests.support.serving import sample_service, serving, settings_for

PROXY, BOT = {"Authorization": "Bearer proxy-key"}, {"Authorization": "Bearer bot-key"}
ASKED = {"query": "손실보전 해줘도 되나요", "user_id": "대표이사"}
USERS = ["kim", "lee", "박준법", "010-1234-5678", "010-8765-4321"]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = {"api_keys": "proxy:proxy-key,bot:bot-key", "officers": "박준법, nobody"}
    service = sample_service(tmp_path_factory.mktemp("home"), user_header="X-User", **settings)
    with serving(service) as client:
        yield client


@pytest.fixture(scope="module")
def users(server):
    with nginx(server.base_url, "proxy-key", USERS) as url:
        clients = {u: httpx.Client(base_url=url, auth=(u, "pw"), trust_env=False) for u in USERS}
        yield clients
        for client in clients.values():
            client.close()


def test_the_record_names_who_signed_in_and_not_who_was_claimed(users):
    answer = users["kim"].post("/query", json=ASKED, headers={"X-User": "lee"}).json()
    (record,) = users["kim"].get(f"/audit/{answer['trace_id']}").json()["records"]
    assert (record["caller"], record["user_id"]) == ("proxy", "kim")
    assert record["content"]["vouched"] is True


@pytest.mark.parametrize(("one", "other"), [USERS[:2], USERS[3:]])
def test_another_user_of_the_same_proxy_reaches_nothing_of_an_answer(users, one, other):
    trace_id = users[one].post("/query", json=ASKED).json()["trace_id"]
    calls = [
        ("GET", f"/audit/{trace_id}", None),
        ("POST", "/feedback", {"trace_id": trace_id, "helpful": True}),
        ("POST", "/query", ASKED | {"follows": trace_id}),
        ("POST", "/query/stream", ASKED | {"follows": trace_id}),
        ("POST", "/referrals", {"trace_id": trace_id}),
    ]
    for method, path, body in calls:
        assert users[one].request(method, path, json=body).is_success
        assert users[other].request(method, path, json=body).status_code == 404
    assert users[other].get("/audit", params={"user_id": one}).json()["records"] == []
    assert users[other].get("/referrals").json()["referrals"] == []
    assert users["박준법"].get(f"/audit/{trace_id}").is_success


def test_the_header_means_nothing_with_another_key(server, users):
    headers = BOT | {"X-User": "박준법".encode()}
    info = server.get("/info", headers=headers).json()
    assert (info["caller"], info["user"], info["officer"]) == ("bot", None, False)
    answer = server.post("/query", json=ASKED | {"user_id": "박준법"}, headers=headers).json()
    (record,) = server.get(f"/audit/{answer['trace_id']}", headers=BOT).json()["records"]
    assert record["content"]["vouched"] is False
    assert server.get("/desk/records", headers=headers).status_code == 403
    assert users["박준법"].get("/info").json()["officer"]
    assert users["박준법"].get("/audit").json()["records"] == []


@pytest.mark.parametrize("names", [[], [b""], [b"kim", b"lee"], [b"\xb9\xda"], [b"k" * 301]])
def test_the_proxys_key_without_one_readable_name_is_refused(server, names):
    reply = server.get("/audit", headers=[*PROXY.items(), *(("X-User", name) for name in names)])
    assert (reply.status_code, reply.json()["code"]) == (403, "no_user")


def test_another_sites_form_cannot_act_as_the_signed_in_user(users):
    foreign = {"Sec-Fetch-Site": "cross-site"}
    assert users["kim"].get("/", headers=foreign).is_success
    sent = users["kim"].post("/check/file", files={"file": b"memo"}, headers=foreign)
    assert sent.status_code == 403


def test_what_was_claimed_under_the_key_before_sign_in_belongs_to_no_user(tmp_path):
    with serving(sample_service(tmp_path, api_keys="proxy:proxy-key")) as client:
        assert client.post("/query", json=ASKED | {"user_id": "kim"}, headers=PROXY).is_success
    with serving(sample_service(tmp_path, api_keys="proxy:proxy-key", user_header="U")) as client:
        assert client.get("/audit", headers=PROXY | {"U": "kim"}).json()["records"] == []


def test_a_header_without_a_key_for_the_proxy_is_a_bad_setting(tmp_path):
    with pytest.raises(ValidationError, match="needs a key named proxy"):
        settings_for(tmp_path, user_header="X-User", api_keys="sso:key")
    assert settings_for(tmp_path, user_header="X-User", api_keys="sso:key", proxy_name="sso")
