from engine.catalog import GAMES
from tests.loopback.screen import controls, text


async def test_help_names_every_command(club, ann):
    page = text(await club.command(ann, "help"))

    assert [command.name for command in club.env.bot.tree.get_commands() if f"`/{command.name}`" not in page] == [
        "help"
    ]


async def test_each_games_rules_tell_the_printed_ones_from_ours(club, ann):
    index = await club.command(ann, "rules")
    assert len(controls(index, "rules")) == len(GAMES)

    for button in controls(index, "rules"):
        printed = await club.tap(ann, index, button)
        assert "The printed rules" in text(printed)
        assert "What Parlour decides" in text(await club.press(ann, printed, "Parlour's rulings"))


async def test_rules_are_those_of_the_askers_game_unless_they_choose(club, ann):
    await club.open("gofish", [ann])

    assert "Go Fish" in text(await club.command(ann, "rules"))
    assert "Old Maid" in text(await club.command(ann, "rules", game="oldmaid"))
