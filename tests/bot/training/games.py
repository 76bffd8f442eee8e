"""Made-up games to train on."""

from random import Random

from tests.bot.replay.games import MadeUp, at


def game(seed):
    """Terran plays Hellions or Widow Mines, and wins with the larger army."""
    random, made_up = Random(seed), MadeUp(minutes=5)
    them = made_up.them
    for kind, second in (("BARRACKS", 40), ("COMMANDCENTER", 100), ("FACTORY", 130)):
        loop = at(0, second) + seed
        them.builds(kind, loop, loop + 1000, pos=them.hall.pos._replace(x=130 + second // 10))
    them.has(("HELLION", "WIDOWMINE")[seed % 2], 24, born=at(3, random.randrange(30)))
    them.has("MEDIVAC", born=at(4))
    them.shows(at(3), at(6), army=1000)
    return made_up
