"""A fictional Act with the oddities that claims trip over, indexed once a run with the sample."""

import atexit
import shutil
import tempfile
from datetime import date
from functools import cache
from pathlib import Path

from data.citations.citer import Citer
from data.index.generation import Index
from data.index.location import Location
from data.ingest.inputs import find_inputs
from data.ingest.pipeline import ingest
from data.parse.documents import Hints
from tests.support.sample_library import SAMPLE
from workflow.search.searcher import Searcher

AS_OF = date(2026, 9, 1)

_ACT = """---
제목: 가상 금고업법
법령구분: 법률
공포일자: {promulgated}
공포번호: '{number}'
시행일자: {promulgated}
---
##### 제1조 (대여계약의 해제)
소형금고, 중형금고 또는 대형금고의 대여계약을 맺은 이용자는 \
다음 각 호의 구분에 따른 기간 내에 계약을 해제할 수 있다.
  1\\. 소형금고: 대여계약에 따라 열쇠를 받은 날부터 5일
  2\\. 중형금고: 열쇠를 받은 날부터 10일
  3\\. 대형금고: 열쇠를 받은 날부터 20일
##### 제2조 (분실 신고)
금고업자는 열쇠의 분실을 접수한 날부터 3영업일 이내에 자물쇠를 교체하여야 한다.
##### 제3조 (귀금속 보관의 보고)
금고업자는 5천만원의 범위에서 대통령령으로 정하는 금액 이상의 귀금속을 보관하는 경우에는 \
그 사실을 30일 이내에 금융위원회에 보고하여야 한다.
##### 제4조 (지급준비금)
금고업자는 보관료 수입의 100분의 {reserve} 이상(휴업 중인 경우에는 100분의 5 이상)을 \
지급준비금으로 적립하여야 한다.{mark}
##### 제5조 (금고감독위원)
금고감독위원의 3분의 2 이상은 외부인사이어야 한다.
##### 제6조 (개봉의 금지)
금고업자는 이용자의 동의를 받지 아니하고는 금고를 개봉하여서는 아니 된다.
##### 제7조 (도난 배상의 시효)
도난에 따른 배상청구권은 도난을 안 날부터 1년간 또는 도난이 있었던 날부터 4년간 행사하지 \
아니하면 소멸한다.
##### 제8조 (입증책임)
금고의 파손에 관하여 다툼이 있는 경우에는 금고업자가 과실이 없음을 증명하여야 한다.
##### 제9조 (영업정지)
금융위원회는 금고업자가 이 법을 위반한 경우에는 6개월 이내의 영업정지를 명할 수 있다.
##### 제10조 (출입기록)
금고업자는 출입기록을 계약이 종료한 날부터 7년간 보존하여야 한다. 다만, 폐업한 경우에는 \
그러하지 아니하다.
##### 제11조 (점검보고서)
① 금고업자는 6개월간의 점검 결과(이하 "점검보고서"라 한다)를 40일 이내로서 대통령령으로 \
정하는 기간 이내에 제출하여야 한다.
② 최초로 등록한 금고업자는 등록한 날부터 8일 이내에 점검보고서를 제출하여야 한다.
##### 제12조 (경비원의 해임)
① 경비원은 이사 중에서 뽑은 경비위원이 감독한다. 이 경우 경비원의 해임은 위원 총수의 \
4분의 3 이상이 찬성하여야 한다.
② 금고업자는 17세 미만인 사람을 경비원으로 채용하려면 보호자의 동의를 받아야 한다.
"""
_DECREE = """---
제목: 가상 금고업법 시행령
법령구분: 대통령령
공포일자: 2020-01-01
시행일자: 2020-01-01
---
##### 제1조 (보고의 기준금액)
법 제3조에서 "대통령령으로 정하는 금액"이란 1천만원을 말한다.
"""
_FILES = {
    "old.md": _ACT.format(promulgated="2020-01-01", number=1, reserve=20, mark=""),
    "new.md": _ACT.format(promulgated="2025-07-01", number=2, reserve=30, mark=" <개정 2025.7.1>"),
    "decree.md": _DECREE,
}


@cache
def vault_searcher():
    home = Path(tempfile.mkdtemp(prefix="junbeop-check-"))
    atexit.register(shutil.rmtree, home, ignore_errors=True)
    (home / "laws").mkdir()
    for name, text in _FILES.items():
        (home / "laws" / name).write_text(text, encoding="utf-8")
    location = Location(home / "index")
    assert not ingest(find_inputs([SAMPLE, home / "laws"], Hints()), location).failures
    generation = Index(location).current()
    return Searcher(generation, Citer(generation.library))
