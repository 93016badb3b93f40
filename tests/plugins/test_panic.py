import pytest

from convalesce import Refused


@pytest.mark.parametrize(
    ("face", "stress", "success"), [(34, 8, True), (33, 8, True), (35, 9, False)]
)
def test_a_failed_save_adds_stress(rip, face, stress, success):
    game = rip(stress=8)
    assert game.run("save", "Rip", "fear", dice=[face])["success"] is success
    game.expect("Rip", stress=stress)
    assert "Panic" not in game.log


def test_a_critical_failure_calls_for_a_panic_check_at_the_new_stress(rip):
    game = rip(stress=8)
    assert game.run("save", "Rip", "sanity", dice=[55, 9]) == {"success": False, "critical": True}
    assert "row 9 of the book's Panic table" in game.log


@pytest.mark.parametrize(("edge", "success"), [("advantage", True), ("disadvantage", False)])
def test_a_save_may_have_an_edge(rip, edge, success):
    assert rip().run("save", "Rip", "body", dice=[80, 10], **{edge: True})["success"] is success


@pytest.mark.parametrize(("face", "row"), [(10, None), (9, 9), (1, 1)])
def test_a_d20_above_stress_keeps_calm(rip, face, row):
    game = rip(stress=9)
    assert game.run("panic", "Rip", dice=[face]) == {"panicked": row is not None, "row": row}
    game.expect("Rip", stress=9)


@pytest.mark.parametrize(("face", "stress"), [(24, 5), (20, 9), (29, 2), (30, 10)])
def test_a_rest_save_is_against_the_worst_save(rip, face, stress):
    game = rip(stress=9)
    game.run("rest-save", "Rip", dice=[face])
    game.expect("Rip", stress=stress)


def test_a_rest_save_reads_the_roll_that_is_kept(rip):
    game = rip(stress=9, min_stress=3)
    game.run("rest-save", "Rip", advantage=True, dice=[87, 12])
    game.expect("Rip", stress=7)
    game.run("rest-save", "Rip", dice=[19])
    game.expect("Rip", stress=3)


def test_at_20_stress_a_failed_fear_save_costs_a_point_of_fear(rip):
    game = rip(stress=20)
    game.run("save", "Rip", "fear", dice=[90])
    assert "Which stat pays?" in game.questions[0]
    game.run("answer", auto=True)
    game.expect("Rip", stress=20, fear=34, body=30)


@pytest.mark.parametrize(
    ("choice", "body", "told"),
    [("body", 28, "Body save falls by 2"), ("other", 30, "take 2 off a stat")],
)
def test_the_gm_chooses_what_excess_stress_lowers(rip, choice, body, told):
    game = rip(stress=19)
    game.run("stress", "Rip", 3)
    game.run("answer", choice=choice)
    game.expect("Rip", stress=20, body=body, fear=35, sanity=40)
    assert told in game.log


def test_a_failed_rest_is_a_failed_body_save(rip):
    game = rip()
    game.run("damage", "Rip", 3)
    game.run("rest", "Rip", for_="6h", dice=[30])
    game.expect("Rip", health=12, stress=3)


def test_each_wound_of_a_blow_has_its_row(rip):
    game = rip(max_wounds=3)
    game.run("damage", "Rip", 31, dice=[0, 7])
    assert "row 0 of the book's Wounds table.\nRead row 7 of" in game.log


def test_a_save_that_the_character_lacks_is_refused(rip):
    game = rip()
    game.run("add", "Cat", health=3)
    with pytest.raises(Refused, match="Cat has no Fear save"):
        game.run("save", "Cat", "fear")
    with pytest.raises(Refused, match="no save to roll"):
        game.run("rest-save", "Cat")


def test_with_the_sanity_plugin_there_is_one_sanity(new_game):
    game = new_game("mothership1", "sanity")
    game.run("add", "Rip", health=15, sanity=40)
    game.run("sanity", "Rip", "4")
    assert not game.run("save", "Rip", "sanity", dice=[37])["success"]
    game.expect("Rip", sanity=36, max_sanity=99)


@pytest.mark.parametrize("name", ["Bleeding", "Hémorragie"])
def test_bleeding_adds_up_and_passes_armour(rip, name):
    game = rip(armour=10, reduction=3)
    game.run("effect", "Rip", name, damage=1)
    game.run("effect", "Rip", name, damage=1)
    game.run("turn")
    game.expect("Rip", bleeding=2, health=13, armour=10)
    game.run("set", "Rip", bleeding="+3")
    game.expect("Rip", bleeding=5, effects=[name])
    game.run("set", "Rip", bleeding=0)
    game.expect("Rip", effects=[])
