"""A fictional firm whose tables come in each common layout."""

from data.ingest.inputs import find_inputs
from data.ingest.pipeline import ingest
from data.parse.documents import Hints

RULEBOOK = """\
별빛증권 전결 및 여비규정
제1조(전결권자) 업무별 전결권자는 별표 1 및 별표 2와 같다.
제2조(여비) 출장 여비는 별표 3에 따른다.
제4조(보관) 품의서는 5년간 보관한다.
[별표 1] 전결권자
업무 | 구분 | 팀장 | 본부장 | 대표이사
비품 구입 | 400만원 이하 | ○ | |
비품 구입 | 400만원 초과 4천만원 미만 | | ○ |
비품 구입 | 4천만원 이상 | | | ○
기부금 | 100만원 이하 | | ○ |
기부금 | 100만원 초과 | | ○ | ○
비고: 금액은 부가가치세를 포함한다.
[별표 2] 영업 결재권한
(단위: 만원)
업무 | 지점장 | 담당 상무 | 사장
광고비 집행 | 200 | 2,000 | 그 초과
수수료 할인 | 30% 이하 | 60% 이하 | 60% 초과
[별표 3] 여비 한도
(단위: 천원)
항목 | 사원~대리 | 과장~부장 | 임원
국내 숙박비 | 80 | 105 | 150
아시아 숙박비 | 170 | 210 | 300
그 밖의 해외 숙박비 | 220 | 280 | 400
"""


def ingest_firm(folder, location):
    (folder / "규정.txt").write_text(RULEBOOK)
    return ingest(find_inputs([folder / "규정.txt"], Hints()), location)
