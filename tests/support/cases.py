"""Fictional judgments and decisions."""

from data.cases.judgments import judgment_from_markdown


def judgment(
    reasons="기록을 살핀다.",
    *,
    number="2099다1",
    court="대법원",
    decided="2030-05-06",
    order="상고를 기각한다.",
    below="별빛고법 2029. 1. 2. 선고 2098나7 판결",
    summary="",
):
    below = f"【원심판결】 {below}\n" if below else ""
    body = (
        f"# 손해배상\n{summary}\n## 판례내용\n{below}【주    문】\n{order}\n【이    유】\n{reasons}"
    )
    front = {"사건번호": number, "법원명": court, "선고일자": decided, "사건명": "손해배상"}
    return judgment_from_markdown({**front, "판례일련번호": "123"}, body)


def decision(
    number="제2030-7호", *, subject="선물 임의매매", amount="3,000,000", day="2030. 4. 5."
):
    return f"""\
금융분쟁조정위원회
조 정 결 정 서
결정일자 : {day}
조정번호 : {number}
1. 안 건 명 : {subject}
2. 당 사 자
신 청 인 : 갑
피신청인 : 별빛증권
3. 주 문
피신청인은 신청인에게 {amount}원을 지급하라.
4. 신청취지
손해 전부를 배상하라.
5. 이 유
가. 사실관계
직원이 주문 없이 매매하였다.
나. 당사자의 주장
(1) 신청인의 주장
회사가 전부 배상하여야 한다.
다. 위원회의 판단
같은 취지의 선례가 있다.
(조정번호 제2029-1호)
피신청인의 책임을 30%로 제한한다.
라. 결 론
이에 주문과 같이 결정한다.
"""


def spans(provision):
    """(role, words) for every paragraph."""
    return [
        (child.role, provision.text[child.start : child.end])
        for part in provision.clauses
        for child in part.children
    ]


def role_of(provision, words):
    (role,) = {role for role, text in spans(provision) if words in text}
    return role


def assert_covered(provision):
    """Every character but the separators is in exactly one clause, which has a role."""
    position = 0
    for *_, clause in provision.paths():
        assert clause.role
        assert not provision.text[position : clause.start].strip()
        assert position <= clause.start < clause.end
        position = clause.end
    assert position == len(provision.text)
