import os
import subprocess
import sys

KEPT = ("PATH", "SYSTEMROOT")  # So that no variable of ours does the work.


def test_opening_the_models_leaves_no_device_id_in_the_home_folder(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    bare = {name: os.environ[name] for name in KEPT if name in os.environ}
    code = "from actors.opponent.classifier_models import load_classifiers; load_classifiers()"
    subprocess.run([sys.executable, "-c", code], env=bare | {"HOME": str(home)}, check=True)
    assert not list(home.rglob("*"))
