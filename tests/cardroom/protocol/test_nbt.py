from cardroom.api import Span
from cardroom.protocol.wire.nbt import component


def test_text_is_modified_utf8_under_a_root_with_no_name():
    surrogates = b"\xed\xa0\xbd\xed\xb0\x9f"
    assert component((Span("\N{FISH}"),)) == b"\x0a" + b"\x08\0\4text\0\6" + surrogates + b"\0"
