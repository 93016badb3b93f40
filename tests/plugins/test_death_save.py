import pytest

from convalesce import Refused


@pytest.fixture
def down(rip):
    game = rip()
    game.run("damage", "Rip", 30)
    return game


def test_it_is_due_at_the_last_wound_and_no_earlier(rip):
    game = rip()
    game.run("damage", "Rip", 15)
    game.expect("Rip", death_save="none")
    with pytest.raises(Refused, match="No death save is due"):
        game.run("death-save", "Rip")
    game.run("wound", "Rip")
    game.expect("Rip", death_save="due", dead=False)


@pytest.mark.parametrize("command", [("advance", "1h"), ("downtime", "1d"), ("heal", "Rip", 5)])
def test_skips_and_healing_wait_for_someone_to_look(down, command):
    with pytest.raises(Refused, match="Rip"):
        down.run(*command)


def test_no_rule_heals_in_a_skip_that_goes_through(down):
    down.run("plugins", "enable", "minor_wounds")
    down.run("option", "major_wounds.week", "campaign")
    down.run("set", "Rip", physique=89)
    down.run("downtime", "10w", through=True)
    down.expect("Rip", health=0, major_wounds=2, death_save="due")


def test_on_0_they_wake_with_less_maximum_health(down):
    down.run("death-save", "Rip", dice=[0, 4, 6, 3])
    down.run("advance", "9min")
    down.expect("Rip", death_save="unconscious", max_health=12)
    down.run("advance", "1min")
    down.expect("Rip", death_save="none", dead=False)
    down.run("damage", "Rip", 1)
    down.expect("Rip", death_save="due")


@pytest.mark.parametrize("face", [1, 2])
def test_the_countdown_starts_when_someone_looks(down, face):
    down.skip("1h")
    down.run("death-save", "Rip", dice=[face, 2])
    down.run("turn")
    down.run("damage", "Rip", 1)
    down.expect("Rip", death_save="dying", dead=False)
    down.run("turn")
    down.expect("Rip", dead=True)
    assert down.time == 3600 + 2 * 10


def test_healing_stops_the_countdown(down):
    down.run("death-save", "Rip", dice=[1, 1])
    down.run("heal", "Rip", 1)
    down.skip("1h")
    down.expect("Rip", death_save="none", dead=False, health=1)


@pytest.mark.parametrize("face", [3, 4])
def test_a_coma_lasts_until_the_gm_ends_it(down, face):
    down.run("death-save", "Rip", dice=[face])
    down.run("downtime", "1w", through=True)
    down.expect("Rip", death_save="coma")
    down.run("set", "Rip", death_save="none")
    down.expect("Rip", death_save="none")


@pytest.mark.parametrize("face", [5, 9])
def test_otherwise_they_are_dead(down, face):
    down.run("death-save", "Rip", dice=[face])
    down.expect("Rip", dead=True, death_save="none")
    down.run("revive", "Rip")
    down.expect("Rip", dead=False, death_save="none")


def test_the_fallen_neither_panic_nor_calm_down(down):
    assert not {"save", "panic", "rest-save"} & {a["command"] for a in down.card("Rip")["actions"]}
    for command in "panic", "rest-save":
        with pytest.raises(Refused, match="Rip is unconscious"):
            down.run(command, "Rip")
    down.run("save", "Rip", "body", dice=[99])
    down.expect("Rip", stress=2)


def test_correcting_the_wound_away_ends_the_wait(down):
    down.run("set", "Rip", major_wounds=1)
    down.expect("Rip", death_save="none")


@pytest.mark.parametrize(("healed", "state"), [(True, "none"), (False, "due")])
def test_the_plugins_return_kills_nobody(down, healed, state):
    down.run("death-save", "Rip", dice=[1, 1])
    down.run("plugins", "disable", "death_save")
    if healed:
        down.run("heal", "Rip", 1)
    down.skip("1h")
    down.run("plugins", "enable", "death_save")
    down.expect("Rip", dead=False, death_save=state)
