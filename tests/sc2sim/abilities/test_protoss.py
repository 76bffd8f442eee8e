"""What a burnysc2 bot observes of Protoss abilities."""

import pytest

from tests.sc2sim.abilities.stage import scene

SHADE = "ADEPTPHASESHIFT_ADEPTPHASESHIFT"


@scene("Protoss")
async def test_an_adept_follows_its_shade_which_cannot_be_hurt_unless_it_is_cancelled(bot):
    adept = await bot.add("ADEPT")
    books = bot.supply_used, bot.supply_army, bot.army_count
    await bot.cast(adept, SHADE, bot.at(12), then=3)
    (shade,) = bot.of("ADEPTPHASESHIFT")
    await bot.add("MARINE", bot.at(13), enemy=True)
    await bot.pass_time(3)
    assert (bot.supply_used, bot.supply_army, bot.army_count) == books
    assert bot.timer(shade) == (160 - 135, 160)
    assert bot.fresh(shade).shield_health_percentage == 1
    assert bot.fresh(adept).distance_to(bot.at()) < 1

    await bot.pass_time(1.2)
    assert bot.fresh(adept).distance_to(bot.at(12)) < 1
    assert not bot.of("ADEPTPHASESHIFT")
    assert not await bot.can(adept, SHADE)

    await bot.pass_time(5)
    await bot.cast(adept, SHADE, bot.at(), then=3)
    assert await bot.can(adept, "CANCEL_ADEPTPHASESHIFT")
    await bot.cast(adept, "CANCEL", then=5)
    assert bot.fresh(adept).distance_to(bot.at(12)) < 2


@scene("Protoss", refused=["EFFECT_BLINK_STALKER: NotSupported"])
async def test_hallucinations_are_harmless_and_frail_and_count_for_nothing(bot):
    def books():
        score = bot.state.score
        return bot.supply_used, bot.supply_workers, score.used_minerals_army, score.score

    sentry = await bot.add("SENTRY", bot.at(-12))
    before = books()
    await bot.cast(sentry, "HALLUCINATION_STALKER")
    await bot.cast(sentry, "HALLUCINATION_PROBE")
    stalker, other = bot.of("STALKER")
    assert (stalker.is_hallucination, len(bot.of("PROBE")), books()) == (True, 4, before)
    assert stalker.buff_duration_max == 963
    await bot.cast(other, "EFFECT_BLINK_STALKER", bot.at())

    await bot.cast(stalker, "MOVE", bot.at(-4), then=3)
    marine = await bot.add("MARINE", enemy=True)
    while bot.fresh(stalker).shield == 80:
        await bot.wait(4)
    assert bot.fresh(stalker).shield == 80 - 2 * 6
    await bot.pass_time(9)
    assert stalker.tag not in bot.units.tags
    assert (bot.fresh(marine).health, bot.state.score.lost_minerals_army) == (45, 0)

    await bot.client.debug_kill_unit(marine)
    await bot.pass_time(32)
    assert not bot.units.filter(lambda unit: unit.is_hallucination)


@scene("Protoss")
async def test_an_enemys_hallucination_looks_real_until_it_is_detected(bot):
    await bot.add("OVERLORD", bot.at(-9))
    await bot.cast(await bot.add("SENTRY", enemy=True), "HALLUCINATION_ORACLE")
    (oracle,) = bot.of("ORACLE")
    assert (oracle.is_hallucination, bot.timer(oracle)) == (False, (0, 0))

    await bot.add("OBSERVER", bot.at(-9))
    assert bot.fresh(oracle).is_hallucination


@scene("Protoss")
async def test_a_recall_stuns_and_then_brings_home_and_all_nexuses_share_its_cooldown(bot):
    nexus, second = bot.townhalls.first, await bot.add("NEXUS", bot.at(0, 10))
    near, far = await bot.add("ZEALOT"), await bot.add("ZEALOT", bot.at(5))
    await bot.cast(nexus, "EFFECT_MASSRECALL_NEXUS", bot.at())
    await bot.cast(near, "MOVE", bot.at(-9), then=3)
    assert bot.fresh(near).distance_to(bot.at()) < 1

    await bot.pass_time(0.7)
    assert bot.fresh(near).distance_to(nexus.position) < 6
    assert bot.fresh(far).distance_to(bot.at(5)) < 1
    assert not await bot.can(second, "EFFECT_MASSRECALL_NEXUS")


@scene("Protoss")
async def test_a_mothership_recalls_cloaks_and_slows(bot):
    mothership, probe = await bot.add("MOTHERSHIP"), await bot.add("PROBE", bot.start_location)
    await bot.cast(mothership, "EFFECT_MASSRECALL_STRATEGICRECALL", probe.position, then=2)
    assert bot.fresh(probe).distance_to(mothership.position) < 4
    assert bot.fresh(probe).is_cloaked
    assert not bot.fresh(mothership).is_cloaked

    await bot.add("OBSERVER", bot.at(10, -4))
    overlord = await bot.add("OVERLORD", bot.at(10), enemy=True)
    await bot.cast(mothership, "EFFECT_TIMEWARP", bot.at(9))
    assert list(bot.effects()) == ["TEMPORALFIELDGROWINGBUBBLECREATEPERSISTENT"]
    await bot.cast(mothership, "MOVE", bot.at(-20), then=2)
    assert list(bot.effects()) == ["TEMPORALFIELDAFTERBUBBLECREATEPERSISTENT"]
    await bot.cast(overlord, "MOVE", bot.at(10, 9), then=1)
    assert bot.has(overlord, "TEMPORALFIELD")
    assert bot.fresh(overlord).distance_to(overlord.position) == pytest.approx(0.45, abs=0.05)
    await bot.pass_time(2)
    assert not bot.fresh(probe).is_cloaked


@scene("Protoss")
async def test_a_graviton_beam_shows_as_a_buff_and_can_be_cancelled(bot):
    phoenix, drone = await bot.add("PHOENIX"), await bot.add("DRONE", bot.at(3), enemy=True)
    await bot.cast(phoenix, "GRAVITONBEAM_GRAVITONBEAM", drone, then=1)
    assert bot.has(drone, "GRAVITONBEAM")
    assert bot.fresh(drone).is_flying

    await bot.cast(phoenix, "CANCEL_GRAVITONBEAM")
    assert not bot.fresh(drone).is_flying


@scene("Protoss")
async def test_an_oracle_reveals_from_afar_and_its_ward_freezes(bot):
    oracle, templar = await bot.add("ORACLE"), await bot.add("DARKTEMPLAR", bot.at(8), enemy=True)
    assert not templar.can_be_attacked
    await bot.cast(oracle, "ORACLEREVELATION_ORACLEREVELATION", templar.position)
    await bot.cast(oracle, "BUILD_STASISTRAP", bot.at(-5))
    await bot.cast(oracle, "MOVE", bot.at(-20), then=5)
    assert bot.fresh(templar).can_be_attacked
    assert bot.of("ORACLESTASISTRAP").first.is_cloaked

    await bot.cast(templar, "MOVE", bot.at(-9), then=4)
    frozen = bot.fresh(templar)
    await bot.add("STALKER", bot.at(-6))
    await bot.pass_time(3)
    assert bot.has(templar, "ORACLESTASISTRAPTARGET")
    assert (bot.fresh(templar).position, bot.fresh(templar).shield) == (frozen.position, 80)
    assert not bot.of("ORACLESTASISTRAP")


@scene("Protoss")
async def test_chrono_boost_runs_down_and_an_overcharged_battery_spends_nothing(bot):
    nexus = bot.townhalls.first
    yard = nexus.position.towards(bot.at(), 7)
    await bot.client.debug_set_unit_value(nexus, 1, 200)
    await bot.add("PYLON", yard)
    battery, archon = await bot.add("SHIELDBATTERY", yard), await bot.add("ARCHON", yard)
    await bot.cast(nexus, "EFFECT_CHRONOBOOSTENERGYCOST", nexus, then=5)
    assert bot.timer(nexus) == (448 - 112, 448)

    await bot.cast(nexus, "BATTERYOVERCHARGE_BATTERYOVERCHARGE", battery)
    await bot.client.debug_set_unit_value(archon, 3, 1)
    await bot.pass_time(4)
    assert bot.fresh(archon).shield > 4 * 50.4 + 40
    assert bot.fresh(battery).energy == battery.energy_max
    await bot.pass_time(12)
    assert bot.timer(nexus) == (0, 0)


@scene("Protoss")
async def test_shields_fields_storms_and_novas_are_seen(bot):
    await bot.add("OBSERVER")
    sentry = await bot.add("SENTRY", bot.at(-6), enemy=True)
    templar = await bot.add("HIGHTEMPLAR", bot.at(0, -8))
    disruptor = await bot.add("DISRUPTOR", bot.at(0, 6), enemy=True)
    await bot.cast(sentry, "GUARDIANSHIELD_GUARDIANSHIELD")
    await bot.cast(sentry, "FORCEFIELD_FORCEFIELD", bot.at(-3))
    await bot.cast(templar, "PSISTORM_PSISTORM", bot.at(2))
    await bot.cast(disruptor, "EFFECT_PURIFICATIONNOVA", bot.at())

    assert {name: (e.positions, e.is_enemy) for name, e in bot.effects().items()} == {
        "GUARDIANSHIELDPERSISTENT": ({bot.fresh(sentry).position}, True),
        "FORCEFIELD": ({bot.at(-3)}, True),
        "PSISTORMPERSISTENT": ({bot.at(2)}, False),
    }
    await bot.wait(10)
    assert bot.timer(bot.of("DISRUPTORPHASED").first) == (37, 47)


@scene("Protoss")
async def test_a_prism_right_clicks_a_unit_in_and_lets_it_out_by_its_picture(bot):
    prism, zealot = await bot.add("WARPPRISM"), await bot.add("ZEALOT", bot.at(5))
    await bot.cast(prism, "SMART", zealot)
    assert bot.fresh(prism).passengers_tags == {zealot.tag}

    await bot.click_on_passenger(prism, 0)
    assert bot.fresh(zealot).distance_to(bot.at()) < 1
