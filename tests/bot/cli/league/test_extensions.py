from tests.actors.setup.samples import write_config


def test_an_extension_plays_on_every_worker_and_earns_trust(warroom, tmp_path):
    config = write_config(tmp_path / "mine")
    options = ("--games", 2, "--jobs", 2, "--max-minutes", 0.3, "--out", "out", "--json")

    report = warroom("league", "--config", config, *options).json

    assert [(each["role"], each["requests"]) for each in report["advisors"]] == [("raiding", 2)]
    assert (tmp_path / "out/arms/main/config/bell.py").is_file()
    trust = warroom("trust", "--data", "out/arms/main", "--json").json
    assert [each["name"] for each in trust if each["role"] == "raiding"] == ["raider"]
