"""The plugin in docs/plugins.md installs, and passes the tests on that page."""

import re
import subprocess
import sys

from tests.cardroom.config.support import write
from tests.owner.support import ROOT, success
from tests.owner.test_install import NO_DOWNLOADS, PIP

GUIDE = (ROOT / "docs/plugins.md").read_text("utf-8")


def test_its_files_make_a_working_plugin(site, tmp_path):
    source, data = tmp_path / "source", tmp_path / "data"
    files = re.findall(r"(?s)```\w+\n# (\S+)\n(.*?)```", GUIDE)
    assert 2 * len(files) == GUIDE.count("```")
    for name, text in files:
        write(source / name, text)
    subprocess.run([*PIP, "install", *NO_DOWNLOADS, "--target", site.folder, source], check=True)

    write(data / "plugins/cheers.yml", dict(files)["cheers/settings.yml"])
    assert "cheers.yml" in success("check", "--data", data, env=site.env)
    assert "Hooray!" in success("texts", "--data", data, env=site.env)
    pytest = sys.executable, "-m", "pytest", "-q"
    done = subprocess.run(pytest, cwd=source, env=site.env, capture_output=True, text=True)
    assert f"\n{GUIDE.count('def test_')} passed" in done.stdout, done.stdout
