"""Reading an actor's fields, whatever stored them."""

import pytest

from convalesce.sheets import Document, Unreadable


def holding(value):
    return Document({"system": {"field": value}})


@pytest.mark.parametrize(
    ("stored", "number"),
    [(7, 7), (7.0, 7), (" 7 ", 7), ("+7", 7), ("-7", -7), ("7,0", 7), ("", None), (None, None)],
)
def test_a_number_may_be_stored_as_text(stored, number):
    assert holding(stored).number("system.field") == number


@pytest.mark.parametrize("stored", [2.5, "1d6", "1,000", "7/12", True, [7], {"value": 7}, 10**30])
def test_anything_else_is_not_guessed_at(stored):
    with pytest.raises(Unreadable) as caught:
        holding(stored).number("system.field")
    assert (caught.value.path, caught.value.value) == ("system.field", stored)


def test_a_required_number_cannot_be_blank():
    with pytest.raises(Unreadable):
        holding(" ").require("system.field")


def test_switches():
    stored = [True, "true", "TRUE", 1, False, "false", 0, "", None]
    assert [holding(each).switch("system.field") for each in stored] == [True] * 4 + [False] * 5
    with pytest.raises(Unreadable):
        holding("maybe").switch("system.field")


def test_before_foundry_10_the_root_was_data():
    old = Document({"data": {"hp": 3}, "items": [{"type": "gear", "data": {"weight": 2}}, None]})
    assert old.number("system.hp") == 3
    assert [item.number("system.weight") for item in old.items("gear")] == [2]


def test_a_status_comes_from_an_effect_that_is_on_in_either_layout():
    effects = [
        {"statuses": ["prone"]},
        {"statuses": ["sleep"], "disabled": True},
        {"flags": {"core": {"statusId": "dead"}}},
    ]
    actor = Document({"effects": effects})
    assert [actor.has_status(each) for each in ("prone", "sleep", "dead")] == [True, False, True]


def test_a_name_is_one_short_line():
    assert Document({"name": " Ana\n\x1b[2J  Lee "}).name == "Ana [2J Lee"
    assert len(Document({"name": "A" * 1000}).name) == 200
