from ldk.paths import ASSETS


def test_the_whole_player_is_within_64_kilobytes():
    assert (ASSETS / "scripts" / "player.js").stat().st_size <= 64_000
