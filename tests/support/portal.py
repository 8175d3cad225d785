"""금융위's portal of replies, as pages for a loopback server."""

import json
from html import escape

FOLDER = "/fsc_new/replyCase/"
MANIFEST = 'fsc = [{ name = "법령해석" }, { name = "비조치의견서" }]'
_PAGES = {"법령해석": "Lawreq", "비조치의견서": "Opinion"}


def reply(number="290001", **fields):
    return {
        "구분": "법령해석",
        "분야": "자본시장",
        "번호": number,
        "제목": "별빛 안내의 허용 여부",
        "처리구분": "완료",
        "회신일": "2021-05-06",
        "첨부파일": "",
        "질의요지": "□ 당사는 예시법 제1조에도 불구하고 별빛 안내가 언제나 허용된다고 봅니다.",
        "회답": "□ 별빛 안내는 할 수 있습니다.\nㅇ 다만, 밤에는 할 수 없습니다.",
        "이유": "□ 「예시법」 제1조제2항은 밤의 안내를 금지합니다.",
    } | fields


def reply_page(row, key=7):
    def cell(name):
        paragraphs = "".join(f"<p>{escape(line)}</p>" for line in row[name].split("\n"))
        return f"<tr><th>{name}</th><td>{paragraphs}</td></tr>"

    page = _PAGES[row["구분"]]
    rows = "".join(map(cell, ("처리구분", "회신일", "첨부파일", "질의요지", "회답", "이유")))
    return (
        f'<html><meta charset="utf-8"><body><h3>{row["구분"]}</h3>'
        f"<a onclick=\"urlCopy('{page}Detail.do?stNo=11&{page.lower()}Idx={key}')\">URL 복사</a>"
        f'<table><tr><td class="subject">{escape(row["제목"])}</td></tr>{rows}</table></html>'
    )


def portal(rows):
    pages = {}
    for kind, page in _PAGES.items():
        name = page.lower()
        listed = [
            {f"{name}Idx": key, f"{name}Number": row["번호"], "title": row["제목"]}
            | {"category": row["분야"], "status": row["처리구분"]}
            for key, row in enumerate(rows)
            if row["구분"] == kind
        ]
        pages[f"{FOLDER}selectReplyCase{page}List.do"] = lambda form, listed=listed: json.dumps(
            {"recordsTotal": len(listed), "data": listed[int(form["start"]) :][:100]}
        )
        pages[f"{FOLDER}{page}Detail.do"] = lambda query, name=name: reply_page(
            rows[int(query[f"{name}Idx"])], query[f"{name}Idx"]
        )
    return pages
