def test_a_point_at_each_days_end_up_to_the_maximum(ana):
    game = ana(blow=3)
    game.skip("23h59m")
    game.expect("Ana", health=17)
    game.skip("1m")
    game.expect("Ana", health=18)
    game.skip("1w")
    game.expect("Ana", health=20)
    assert game.log == "+1 Health. (×2)"


def test_a_major_wound_stops_it_unless_that_plugin_is_off(ana):
    game = ana(blow=10)
    game.skip("2d")
    game.expect("Ana", health=10)
    game.run("plugins", "disable", "major_wounds")
    game.skip("2d")
    game.expect("Ana", health=12)


def test_the_rate_is_an_option(ana):
    game = ana(blow=9, options={"minor_wounds.per_day": 4})
    game.skip("2d")
    game.expect("Ana", health=19)
    assert "[minor_wounds.per_day=4]" in game.log
