from data.korean.parties import parties_in, party


def test_an_office_name_and_the_laws_are_one_party():
    assert parties_in("금감원장에게 운용사가") == {party("금융감독원"), party("집합투자업자")}


def test_a_name_inside_another_word_is_nobody():
    assert not parties_in("투자자정보와 회사채")


def test_a_narrower_party_overlaps_the_wider_but_not_its_sibling():
    assert party("일반금융소비자").overlaps(party("고객"))
    assert not party("일반투자자").overlaps(party("전문투자자"))
