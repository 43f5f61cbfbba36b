"""examples/webhook, installed by pip beside Go Fish and removed again."""

import os
import re
import shutil
import subprocess

from examples.webhook.tests.conftest import Endpoint
from tests.clients.server import ServerProcess
from tests.clients.strict import Client
from tests.clients.strict.routines import PUBLIC_TABLES, QUICK, play_match, take_seat
from tests.owner.support import ROOT
from tests.owner.test_install import NO_DOWNLOADS, PIP


def test_it_installs_posts_a_match_and_can_be_removed(site, tmp_path):
    install = "install", *NO_DOWNLOADS, "--target", site.folder, "./examples/webhook"
    subprocess.run([*PIP, *install], cwd=ROOT, check=True)
    data = tmp_path / "data"
    with ServerProcess(data, settings=QUICK, env=site.env) as server:
        server.wait_for_output("The webhook has no address")
    assert "Webhook 1.0.0" in server.wait_for_output(re.compile("Plugins: GoFish .*"))[0]
    own = data / "plugins/webhook.yml"
    assert os.name != "posix" or own.stat().st_mode & 0o077 == 0

    with Endpoint() as endpoint:
        endpoint.answers.append("drip")  # which no timeout ends, so the stop has to leave it behind
        own.write_text(own.read_text().replace('""', endpoint.url))
        with server, Client(server.port, "Ann_1") as ann:
            take_seat(server, ann, PUBLIC_TABLES[0], 0)
            ann.command("gofish alone 1")
            scores = play_match([ann]).partition("Books: ")[2]
            assert endpoint.wait_for_post().body["content"].replace("\\", "").endswith(f"Books: {scores}")
            stats = ann.command("gofish stats")
        assert "The plugin Webhook is still busy" in server.output
        assert endpoint.token not in server.output + (data / "logs/server.log").read_text()

    shutil.rmtree(site.folder)  # pip does not uninstall from a --target
    with ServerProcess(data, env=site.env) as server, Client(server.port, "Ann_1") as ann:
        assert ann.command("gofish stats") == stats
    assert "Webhook" not in server.output
    assert server.audit().returncode == 0
