import json

from tests.loopback.screen import text


async def erase(club, person):
    question = await club.press(person, await club.command(person, "privacy"), "Delete my data")
    return await club.press(person, question, "confirm")


async def test_a_person_is_sent_their_own_data_and_nobody_elses(club, ann, ben):
    await (await club.start("oldmaid", [ann, ben])).finish()

    answer = await club.press(ann, await club.command(ann, "privacy"), "Send me my data")

    sent = club.env.backend.cdn.get(answer["attachments"][0]["url"]).decode()
    assert answer["private"]
    assert json.loads(sent)["results"]
    assert "GuestA" in sent
    assert "GuestB" not in sent
    assert str(ben.id) not in sent


async def test_nothing_is_deleted_without_the_confirmation(club, ann, ben):
    await (await club.start("oldmaid", [ann, ben])).finish()

    question = await club.press(ann, await club.command(ann, "privacy"), "Delete my data")
    await club.press(ann, question, "Keep it")

    assert len(await club.results()) == 2


async def test_deletion_leaves_no_id_or_name_in_results_old_games_or_open_ones(club, ann, ben, tmp_path):
    first = await club.start("oldmaid", [ann, ben])
    await first.finish()
    second = await club.sit_at(await first.press(ann, "rematch"), [ann, ben])
    await second.press(ann, "start")

    assert "Your data is deleted." in text(await erase(club, ann))

    assert "GuestA" not in text(second.public)
    await second.finish()
    assert {result.user for result in await club.results()} == {str(ben.id)}
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("parlour.db*"))
    assert b"GuestB" in stored
    assert not [trace for trace in (b"GuestA", str(ann.id).encode(), ann.id.to_bytes(8)) if trace in stored]
    assert "Player" not in text(await second.press(ben, "rematch"))


async def test_an_old_games_snapshot_goes_after_30_days_and_its_results_stay(club, ann, ben):
    table = await club.start("oldmaid", [ann, ben])
    await table.finish()

    await club.wait(29 * 24 * 3600)
    assert await table.stored()
    await club.wait(3 * 24 * 3600)

    assert "no longer exists" in text(await table.press(ann, "rematch"))
    assert len(await club.results()) == 2
