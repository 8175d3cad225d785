from msgspec.structs import replace

from data.korean.dates import today
from data.vocabulary.plain_words import _rows, plain_words, was_passed_over
from tests.support.rulebooks import current

MAKING_GOOD = "자본시장과금융투자업에관한법률||제55조"


def test_every_row_was_written_from_the_text_that_the_corpus_has(corpus_home):
    library = current(corpus_home).library
    provisions = {id_: library.in_force(id_, today()) for id_ in _rows()}
    assert [id_ for id_, found in provisions.items() if not (found and plain_words(found))] == []


def test_words_survive_another_copy_and_lapse_with_an_amendment(corpus_home):
    article = current(corpus_home).library.in_force(MAKING_GOOD, today())
    copy = replace(article, text=article.text.replace(" ", "  ") + " <개정 2030. 1. 1.>")
    amended = replace(article, text=article.text.replace("아니 된다", "된다"))
    assert plain_words(copy) == plain_words(article) != []
    assert (plain_words(amended), was_passed_over(amended)) == ([], False)
