"""Small fictional rulebooks on disk, and shortcuts to ingest and read them."""

from data.index.generation import Index
from data.index.location import Location
from data.ingest.inputs import find_inputs
from data.ingest.pipeline import ingest
from data.korean.dates import today
from data.parse.documents import Hints

TOPICS = ["선물", "골프", "강연", "출장", "광고", "녹취", "대출", "경품", "휴가", "문서"]


def rulebook(folder, title="가상증권 윤리규정", articles=10, days=3, filename=None):
    lines = [
        f"제{number}조({topic}) 임직원은 {topic}에 관한 사항을 {days if number == 1 else 7}일 "
        "이내에 준법감시인에게 보고하여야 한다."
        for number, topic in enumerate(TOPICS[:articles], 1)
    ]
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / (filename or f"{title}.txt")
    path.write_text("\n".join([title, "", *lines]), "utf-8")
    return path


def ingest_paths(home, *paths, hints=None, **options):
    location = home if isinstance(home, Location) else Location(home)
    return ingest(find_inputs(paths, hints or Hints()), location, **options)


def current(home):
    return Index(Location(home)).current()


def text_of(home, evidence_id):
    return current(home).library.in_force(evidence_id, today()).text
