"""Places, as a question names one and as a table's heading covers several."""

import re

_WITHIN = {
    "국내": "광역시 수도권 지방 시내 시외 근거리",
    "수도권": "서울 경기도 수원 성남 판교 용인",
    "광역시": "부산 대구 인천 광주 대전 울산",
    "지방": """세종 제주 서귀포 강원 충북 충남 전북 전남 경북 경남 춘천 원주 강릉 속초 평창 청주
        천안 전주 군산 목포 여수 순천 포항 경주 구미 안동 창원 김해 진주 거제 통영""",
    "해외": "아시아 미주 유럽 오세아니아 중동 아프리카",
    "아시아": "일본 중국 대만 타이베이 홍콩 마카오 동남아 뭄바이 델리",
    "일본": "도쿄 동경 오사카 교토 후쿠오카 나고야 삿포로",
    "중국": "베이징 북경 상하이 상해",
    "동남아": """싱가포르 베트남 하노이 호치민 호찌민 다낭 태국 방콕 인도네시아 자카르타 말레이시아
        쿠알라룸푸르 필리핀 마닐라 캄보디아""",
    "미주": "북미 남미 브라질 멕시코",
    "북미": "미국 캐나다 토론토 밴쿠버",
    "미국": """뉴욕 보스턴 시카고 워싱턴 샌프란시스코 실리콘밸리 로스앤젤레스 LA 시애틀 라스베이거스
        라스베가스 하와이""",
    "유럽": """영국 런던 프랑스 파리 독일 프랑크푸르트 베를린 뮌헨 스위스 취리히 제네바 네덜란드
        암스테르담 이탈리아 밀라노 로마 스페인 마드리드 룩셈부르크""",
    "오세아니아": "호주 시드니 멜버른 뉴질랜드",
    "중동": "두바이 아부다비 사우디 리야드",
}
_ALSO = {"국외": "해외", "외국": "해외", "싱가폴": "싱가포르", "맨해튼": "뉴욕", "여의도": "서울"}
_ABOVE = {name: region for region, names in _WITHIN.items() for name in names.split()}
_PLACE = re.compile(
    rf"(?<![가-힣A-Za-z])({'|'.join([*_WITHIN, *_ABOVE, *_ALSO])})(?!인|공항|[A-Za-z])[과와의]?"
)
OTHERS = re.compile(r"그 ?(?:밖|외)의?|기타|이외의?")
_FILLER = re.compile(rf"{OTHERS.pattern}|(?:전 ?)?지역|및")


def places_in(text: str) -> list[list[str]]:
    """Each with the regions around it, unless it is only the region of another."""
    chains = [[_ALSO.get(name, name)] for name in _PLACE.findall(text)]
    for chain in chains:
        while chain[-1] in _ABOVE:
            chain.append(_ABOVE[chain[-1]])
    return [chain for chain in chains if not any(chain[0] in other[1:] for other in chains)]


def without_places(text: str) -> str:
    return _FILLER.sub("", _PLACE.sub("", text))


def around(headings: list[str], question: str) -> set[int] | None:
    """The headings nearest around the places in a question; None if it has none."""
    covers = [{chain[0] for chain in places_in(heading)} for heading in headings]
    rest = {n for n, heading in enumerate(headings) if OTHERS.search(heading) and not covers[n]}
    asked = places_in(question)
    abroad = [chain for chain in asked if chain[-1] == "해외"]  # one leaves from home
    fits: set[int] = set()
    for chain in asked if "국내" in question else abroad or asked:
        nearest = ({n for n, cover in enumerate(covers) if name in cover} for name in chain)
        fits |= next(filter(None, nearest), set() if chain[0] in _WITHIN else rest)
    return fits if asked else None
