import pytest

from convalesce import Refused


def test_rolls_use_the_lowered_value_which_time_does_not_restore(ana):
    game = ana(blow=2)
    game.run("lose", "Ana", "physique", 15)
    game.run("rest", "Ana", for_="8h", dice=[30])
    assert "Physique 25: 30, failure" in game.log
    game.skip("4w")
    game.expect("Ana", physique=25, body=40)


def test_losses_stop_at_zero_and_come_back_up_to_the_original(ana):
    game = ana()
    game.run("lose", "Ana", "body", 30)
    game.run("lose", "Ana", "body", 30)
    game.expect("Ana", body=0, lost_body=40)
    game.run("restore", "Ana", "body", 99)
    game.expect("Ana", body=40)


def test_a_correction_past_the_original_forgets_it(ana):
    game = ana()
    game.run("lose", "Ana", "body", 5)
    game.run("set", "Ana", body=50)
    game.run("set", "Ana", body=20)
    game.run("restore", "Ana", "body", 99)
    game.expect("Ana", body=20)


@pytest.mark.parametrize(("recovery", "dice", "body"), [(3, [], 33), ("1d5", [5, 2], 32)])
def test_weekly_recovery(ana, recovery, dice, body):
    game = ana(options={"stat_loss.weekly_recovery": recovery})
    game.run("lose", "Ana", "physique", 2)
    game.run("lose", "Ana", "body", 10)
    game.skip("1w", dice=dice)
    game.expect("Ana", physique=40, body=body)


def test_restore_names_the_plugin_that_it_lacks(ana):
    with pytest.raises(Refused, match="No plugin that is on restores willpower"):
        ana().run("restore", "Ana", "willpower", 1)
