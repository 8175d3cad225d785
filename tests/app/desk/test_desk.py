"""Referrals, rulings and the officers' view, over HTTP."""

import io
import json
import threading
from contextlib import closing
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from zipfile import ZipFile

import pytest

from app.audit.chain import prune, verify
from app.audit.database import records
from app.service import Service
from tests.support.postgres import postgres_server
from tests.support.rulebooks import ingest_paths, rulebook
from tests.support.serving import indexed_home, serving, settings_for, stream_events, wait_until

KIM, LEE, PARK = ({"Authorization": f"Bearer {name}-key"} for name in ("kim", "lee", "park"))
GROUND = "가상증권윤리규정||제1조"
ASKED = "홍길동 고객한테 선물 받았는데 준법감시인에게 보고해야 하나요"
SAME = "선물 받으면 준법감시인한테 보고해야 돼요?"
RULING = {
    "question": "선물을 받으면 준법감시인에게 보고해야 하나요?",
    "verdict": "conditional",
    "text": "금액과 관계없이 사흘 안에 보고하세요.",
    "grounds": ["가상증권 윤리규정 제1조"],
    "publish": True,
}


def service_at(home, **more):
    keys = "kim:kim-key,lee:lee-key,park:park-key"
    return Service(settings_for(home, api_keys=keys, officers="park", **more))


@pytest.fixture
def home(tmp_path):
    ingest_paths(indexed_home(tmp_path / "home"), rulebook(tmp_path))
    return tmp_path / "home"


@pytest.fixture
def client(home):
    with serving(service_at(home)) as client:
        yield client


def ask(client, query=SAME, who=LEE, **more):
    return client.post("/query", json={"query": query, **more}, headers=who).json()


def refer(client, query=ASKED, note="금요일까지"):
    body = {"trace_id": ask(client, query, KIM)["trace_id"], "note": note}
    return client.post("/referrals", json=body, headers=KIM).json()["id"]


def rule(client, referral, who=PARK, **changes):
    return client.post(f"/referrals/{referral}/ruling", json=RULING | changes, headers=who)


def states(client, who=PARK):
    return [each["state"] for each in client.get("/referrals", headers=who).json()["referrals"]]


def desk(client, report, **parameters):
    return client.get(f"/desk/{report}", params=parameters, headers=PARK).json()


def test_a_published_ruling_reaches_the_next_asker_without_the_first_ones_words(client):
    referral = refer(client)
    assert (states(client), states(client, KIM), states(client, LEE)) == (["waiting"],) * 2 + ([],)
    assert rule(client, referral, KIM).status_code == 403
    assert rule(client, referral, publish=False).json()["grounds"] == [GROUND]
    (mine,) = client.get("/referrals", headers=KIM).json()["referrals"]
    assert (mine["state"], mine["ruling"]["text"]) == ("ruled", RULING["text"])
    assert ask(client)["rulings"] == []

    rule(client, referral, wordings=["받은 선물 신고"])
    answer = ask(client)
    (shown,) = answer["rulings"]
    assert (shown["question"], shown["officer"]) == (RULING["question"], "park")
    assert RULING["text"] in answer["answer"].split("\n\n")[0]
    assert not [secret for secret in ("홍길동", "금요일", "kim", referral) if secret in str(answer)]
    streamed = client.post("/query/stream", json={"query": "받은 선물 신고"}, headers=LEE)
    assert stream_events(streamed)[-1][1]["rulings"] == [shown]
    assert ask(client, "골프 접대 받으면 준법감시인한테 보고해야 돼요?")["rulings"] == []
    assert ask(client, as_of="2026-01-01")["rulings"] == []

    assert client.delete(f"/referrals/{referral}/ruling", headers=KIM).status_code == 403
    assert client.delete(f"/referrals/{referral}/ruling", headers=PARK).status_code == 204
    assert (ask(client)["rulings"], states(client, KIM)) == ([], ["withdrawn"])
    assert [told["rulings"] for told in desk(client, "outdated")["records"]] == [
        [RULING["question"]]
    ] * 2


def test_the_later_of_two_rulings_on_one_question_is_shown(client):
    rule(client, refer(client))
    rule(client, refer(client), question=SAME.replace("?", ""), verdict="prohibited")
    assert ask(client, RULING["question"])["rulings"][0]["verdict"] == "prohibited"


def test_a_referral_sent_twice_is_one_and_a_new_note_reopens_it(client):
    referral = refer(client)
    rule(client, referral)
    again = {"trace_id": referral, "note": "금요일까지"}
    assert client.post("/referrals", json=again, headers=KIM).json()["state"] == "ruled"
    reopened = client.post("/referrals", json=again | {"note": "상품권도요?"}, headers=KIM).json()
    assert (reopened["note"], states(client)) == ("금요일까지\n상품권도요?", ["waiting"])


def test_grounds_must_be_in_force(client):
    referral = refer(client)
    unsound = [
        ["가상증권윤리규정||제99조"],
        ["예시 투자자 보호법 제5조"],
        ["가상증권 윤리규정 제1조, 제99조"],
        [GROUND, ""],
        [],
    ]
    assert [rule(client, referral, grounds=each).status_code for each in unsound] == [422] * 5
    assert (rule(client, "nothing").status_code, states(client)) == (404, ["waiting"])


def test_an_amended_ground_makes_a_ruling_stale_and_names_who_was_told(client, home, tmp_path):
    referral = refer(client)
    rule(client, referral)
    ask(client)
    ask(client, "고객의 손실을 보전해 줘도 되나요?")
    assert desk(client, "outdated")["records"] == []

    ingest_paths(home, rulebook(tmp_path, days=1))
    answer = ask(client)
    assert (answer["rulings"][0]["stale"], states(client)) == (True, ["stale"])
    assert RULING["text"] not in answer["answer"]
    told = [
        (t["caller"], t["provisions"], t["rulings"]) for t in desk(client, "outdated")["records"]
    ]
    changed = {GROUND: "reworded"}
    assert told == [("lee", changed, [RULING["question"]]), ("kim", changed, [])]

    rule(client, referral, text="하루 안에 보고하세요.")
    assert (ask(client)["rulings"][0]["stale"], states(client)) == (False, ["ruled"])


def test_an_officer_searches_counts_and_exports_everyones_records(client, home):
    rule(client, refer(client))
    for query in (SAME, "구내식당 메뉴 뭐예요", "구내식당 오늘 메뉴", "주차장 100% 할인"):
        ask(client, query)

    def found(**parameters):
        return [(r["caller"], r["kind"]) for r in desk(client, "records", **parameters)["records"]]

    assert found(words="홍길동 선물") == [("kim", "answer")]
    assert found(words="%") == [("lee", "answer")]
    assert found(words="trace_id") == found(until="2020-01-01") == []
    assert found(person="park") == [("park", "ruling")]
    cited = found(provision="가상증권 윤리규정 1조")
    assert cited == [("lee", "answer"), ("park", "ruling"), ("kim", "answer")]
    subjects = desk(client, "subjects")
    counts = {subject["evidence_id"]: subject["count"] for subject in subjects["asked"]}
    assert GROUND in counts
    assert sum(counts.values()) + subjects["declines"] == subjects["questions"] == 5
    assert subjects["declined"][0]["count"] == 2
    for report in ("records", "subjects", "outdated", "export"):
        assert client.get(f"/desk/{report}", headers=KIM).status_code == 403

    def export():
        archive = ZipFile(io.BytesIO(client.get("/desk/export", headers=PARK).content))
        assert RULING["question"] in archive.read("records.csv").decode("utf-8-sig")
        report = json.loads(archive.read("verification.json"))
        return report["intact"], report["exported"], archive.read("records.jsonl").count(b"\n")

    assert export() == (True, 7, 7)
    with closing(service_at(home)) as service, service.audit.transaction() as connection:
        connection.execute(records.update().where(records.c.kind == "ruling").values(caller="x"))
    assert export() == (False, 8, 8)


@pytest.mark.slow
def test_replicas_on_postgresql_share_rulings_at_once(home):
    with postgres_server() as postgres:
        url = postgres.new_database()
        with (
            serving(service_at(home, audit_url=url)) as one,
            serving(service_at(home, audit_url=url)) as other,
        ):
            referral = refer(one)
            assert ask(one)["rulings"] == []
            rule(other, referral)
            assert (
                len(ask(one)["rulings"])
                == len(desk(one, "records", words="홍길동")["records"])
                == 1
            )
            other.delete(f"/referrals/{referral}/ruling", headers=PARK)
            assert ask(one)["rulings"] == []


def test_a_prune_keeps_a_published_ruling_and_drops_the_askers_words(client, home):
    referral = refer(client)
    rule(client, referral)
    before = ask(client)["rulings"]
    with closing(service_at(home)) as service:
        service.audit.clock = lambda: datetime.now(UTC) + timedelta(days=4000)
        assert prune(service.audit, 10, "(cli)", None, service.desk.files.published()) == 4
        assert verify(service.audit).intact
    assert ask(client)["rulings"] == before
    assert "홍길동" not in client.get("/referrals", headers=PARK).text
    assert client.delete(f"/referrals/{referral}/ruling", headers=PARK).is_success


def test_the_webhook_hears_no_text_and_its_failure_loses_no_referral(home, caplog):
    heard = []

    class Messenger(BaseHTTPRequestHandler):
        def do_POST(self):
            heard.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_error(500)

    with HTTPServer(("127.0.0.1", 0), Messenger) as messenger:
        threading.Thread(target=messenger.handle_request, daemon=True).start()
        url = f"http://127.0.0.1:{messenger.server_port}/s3cret"
        with serving(service_at(home, referral_webhook=url)) as client:
            refer(client)
            wait_until(lambda: "WEBHOOK" in caplog.text)
            assert states(client) == ["waiting"]
    assert heard == [{"text": "준법: 회신을 기다리는 새 문의가 있습니다."}]
    assert "s3cret" not in caplog.text
