"""The parts of the Minestom check that need no Java. A new packet fails here until it is toured."""

import pytest

from cardroom.protocol.messages import Message
from cardroom.protocol.wire.outbound import ENCODERS
from cardroom.protocol.wire.version import version_of
from tests.clients.strict import Packet
from tools.minestom_check.coverage import gaps
from tools.minestom_check.judging import faults
from tools.minestom_check.minestom import Verdict
from tools.minestom_check.mistakes import Mistake, with_mistakes
from tools.minestom_check.samples import Sample
from tools.minestom_check.tour import PROTOCOL, Tour

TITLE = Packet(True, "play", "set_title_text", 0, b"")


def test_the_tour_meets_all_that_the_server_can_send(tmp_path, monkeypatch):
    recording = Tour(tmp_path).record()
    assert list(gaps(recording)) == []

    mixed = [each for connection in with_mistakes(recording.connections) for each in connection]
    real = {each for each in mixed if isinstance(each, Packet)}
    wrong = {each.packet for each in mixed if isinstance(each, Mistake)}
    assert {each.name for each in wrong} == {each.name for each in real}
    assert not wrong & real

    monkeypatch.setitem(version_of(PROTOCOL).data.play.clientbound, "fireworks", 999)
    monkeypatch.setitem(ENCODERS, type("Celebrate", (Message,), {}), None)
    new_packet, new_message = gaps(recording)
    assert "play packet fireworks" in new_packet
    assert "message Celebrate" in new_message


@pytest.mark.parametrize(
    ("sent", "verdict", "complaint"),
    [
        (TITLE, Verdict(False, "1 bytes are left over"), "refuses the play packet set_title_text"),
        (TITLE, Verdict(True, "SetTitleSubTitlePacket You win!"), "for its SetTitleSubTitlePacket"),
        (TITLE, Verdict(True, "SetTitleTextPacket ???"), "No reading of set_title_text"),
        (Mistake("a flaw", TITLE, ""), Verdict(True, "SetTitleTextPacket"), "missed a flaw"),
        (Mistake("a flaw", TITLE, "left over"), Verdict(False, "something else"), "missed a flaw"),
        (Sample(TITLE, "minecraft:cod,"), Verdict(True, "minecraft:salmon,"), "not read minecraft:cod"),
    ],
)
def test_a_wrong_verdict_is_a_fault(sent, verdict, complaint):
    sound = [TITLE], [Verdict(True, "SetTitleTextPacket You win!")]
    assert not any(complaint in fault for fault in faults(*sound))
    assert any(complaint in fault for fault in faults([sent], [verdict]))
