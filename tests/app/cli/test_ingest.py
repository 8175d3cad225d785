"""`junbeop ingest`, end to end. Every site's address points at loopback."""

import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.rulebooks import current, rulebook, text_of
from tests.support.serving import clean_environment
from tests.support.sites import KEY, FakeSites, Reply, mirror_law

SCRIPT = Path(__file__).parents[3] / "run_ingest.py"
FIRST = "가상증권윤리규정||제1조"
LAW_PAGE = "/legalize-kr/main/kr/별빛법/법률.md"


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def files(tmp_path):
    return rulebook(tmp_path / "files").parent


@pytest.fixture(autouse=True)
def web(command, home, tmp_path, monkeypatch):
    monkeypatch.setenv("JUNBEOP_HOME", str(home))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with closing(FakeSites(tmp_path)) as sites:
        for site in ("DRF", "MIRROR", "KOFIA", "FSS", "FSC"):
            monkeypatch.setenv(f"JUNBEOP_{site}_URL", sites.url)
        yield sites


@pytest.fixture
def one_law(web, tmp_path, monkeypatch):
    manifest = tmp_path / "manifest.toml"
    manifest.write_text('laws = [{ name = "별빛법" }]', "utf-8")
    monkeypatch.setenv("JUNBEOP_MANIFEST", str(manifest))
    web.pages[LAW_PAGE] = mirror_law()


def test_progress_goes_to_stderr_and_the_table_to_stdout(command, files):
    code, out, err = command("ingest", files)
    assert (code, "Reading files: 1" in err) == (0, True)
    assert [" ".join(line.split()) for line in out.splitlines()] == [
        "Source Lane Authority Editions Provisions Change",
        "가상증권 윤리규정 규정 사내 규정 1 10 added",
        "Files read: 1. Not read: 0. Sources: 1. Provisions: 10.",
        "Firm articles laxer than the law: 0.",
    ]
    assert "unchanged" in command("ingest", files).out


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_names_left_in_cp949_by_a_zip_are_read(command, files):
    for name, text in (("접대지침.txt", "제1조(한도) 5만원으로 한다."), ("빈것.txt", "")):
        (files / os.fsdecode(name.encode("cp949"))).write_text(text, "cp949")
    report = json.loads(command("ingest", files, "--json").out)
    assert "접대지침" in [source["name"] for source in report["sources"]]
    assert report["failures"][0]["file"].endswith("빈것.txt")


def test_many_remarks_of_one_kind_are_folded(command, files):
    for number in range(12):
        (files / f"{number}.txt").write_text(f"안내문 {number}\n선물을 받지 않는다.", "utf-8")
    err = command("ingest", files).err
    assert (err.count("no articles found"), "and 11 more like it" in err) == (1, True)


@pytest.mark.parametrize(("options", "code"), [((), 0), (("--strict",), 1)])
def test_a_bad_file_is_named_and_the_rest_go_in(command, home, files, options, code):
    (files / "[red]빈.txt").touch()
    result = command("ingest", files, *options)
    assert (result.code, "[red]빈.txt: it is empty" in result.err) == (code, True)
    assert "3일" in text_of(home, FIRST)


@pytest.mark.parametrize(
    ("path", "cause"), [("없음.txt", "No such file"), ("빈 폴더", "There are no files")]
)
def test_nothing_to_ingest_is_a_failure(command, tmp_path, web, path, cause):
    (tmp_path / "빈 폴더").mkdir()
    code, out, err = command("ingest", path, "--json")
    assert (code, cause in out + err, json.loads(out)["sources"], web.requests) == (1, True, [], [])


@pytest.mark.parametrize(
    "arguments",
    [
        ("files", "--name", "둘에 한 이름"),
        ("files/둘째.txt", "--name", " "),
        ("files", "--refresh"),
        ("files", "--lane", "기타"),
        ("files", "--effective", "2024-02-30"),
        ("--lane", "규정"),
        ("--effective", "2024-01-01"),
    ],
    ids=" ".join,
)
def test_a_wrong_command_line_does_nothing(command, home, files, web, arguments):
    rulebook(files, "둘째")
    assert (command("ingest", *arguments).code, home.exists(), web.requests) == (2, False, [])


def test_options_override_what_the_file_says(command, files):
    options = ["--name", "가상 고시", "--lane", "법규", "--effective", "2024-03-04", "--current"]
    report = json.loads(command("ingest", files, *options, "--json").out)
    assert [(each["name"], each["lane"]) for each in report["sources"]] == [("가상 고시", "법규")]
    (source,) = json.loads(command("sources", "--json").out)["sources"]
    assert (source["effective_date"], bool(source["confirmed"])) == ("2024-03-04", True)


def test_a_heavy_loss_stops_until_it_is_forced(command, files):
    command("ingest", files)
    rulebook(files, articles=4)
    code, out, err = command("ingest", files, "--json")
    assert (code, "--force" in err, "--force" in json.loads(out)["error"]) == (1, True, True)
    assert "Provisions: 4." in command("ingest", files, "--force").out


def test_a_removed_source_stays_out_of_a_rebuild(command, home, files, web):
    rulebook(files, "가상증권 보안규정")
    command("ingest", files)
    assert command("sources", "remove", "가상증권 보안규정").code == 0
    assert command("ingest", "--rebuild").code == 0
    assert (list(current(home).library.sources), web.requests) == (["가상증권윤리규정"], [])


@pytest.mark.slow
def test_the_script_is_the_command_even_on_a_cp949_console(tmp_path, home, files):
    rulebook(files, "임원‧직원 강령")
    ours = {name: value for name, value in os.environ.items() if name.startswith("JUNBEOP_")}
    result = subprocess.run(
        [sys.executable, SCRIPT, files],
        env=clean_environment(**ours, PYTHONIOENCODING="cp949"),
        cwd=tmp_path,
        capture_output=True,
        encoding="cp949",
        timeout=300,
    )
    assert (result.returncode, "임원?직원 강령" in result.stdout) == (0, True)
    assert "3일" in text_of(home, FIRST)


@pytest.mark.usefixtures("one_law")
@pytest.mark.slow
def test_with_no_path_the_manifest_is_fetched_once_and_again_on_refresh(command, home, web):
    assert command("ingest").code == 0
    web.pages[LAW_PAGE] = mirror_law(words="달빛도 지킨다.")
    assert ("unchanged" in command("ingest").out, len(web.asked(LAW_PAGE))) == (True, 1)
    assert "updated" in command("ingest", "--refresh").out

    web.pages[LAW_PAGE] = "<html>점검 중입니다</html>"
    code, _, err = command("ingest", "--refresh", "--strict")
    assert (code, "the cached copy is used" in err) == (1, True)
    assert "달빛" in text_of(home, "별빛법||제1조")


@pytest.mark.usefixtures("one_law")
def test_a_refused_key_is_explained_and_never_shown_or_stored(command, home, web, monkeypatch):
    monkeypatch.setenv("JUNBEOP_DRF_KEY", KEY)
    refusal = (
        f"<Response><result>사용자 정보 검증에 실패하였습니다</result><msg>{KEY}</msg></Response>"
    )
    web.pages["/DRF/lawSearch.do"] = Reply(refusal)
    code, out, err = command("ingest")
    assert (code, "사용자 정보 검증" in err, KEY in out + err) == (1, True, False)
    assert not any(KEY.encode() in file.read_bytes() for file in home.rglob("*") if file.is_file())


def test_with_the_sites_down_it_fails_and_names_the_alternatives(command, web):
    web.close()
    code, _, err = command("ingest")
    assert (code, err.count("junbeop ingest PATH"), "--sample" in err) == (1, 4, True)
    code, out, _ = command("ingest", "--json")
    assert (code, len(json.loads(out)["failures"])) == (1, 4)


def test_a_probe_reports_each_site_and_indexes_nothing(command, web, home):
    web.pages["/legalize-kr/main/kr/금융소비자보호에관한법률/법률.md"] = mirror_law()
    result = command("ingest", "--probe")
    assert result.code == 1
    assert "the mirror: reachable, understood" in result.out
    assert result.out.count("NOT understood") == 3
    assert not (home / "index").exists()
