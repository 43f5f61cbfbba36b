import pytest

from cardroom.protocol.wire.codec import RELEASES, codec_for


@pytest.fixture(params=list(RELEASES))
def codec(request):
    return codec_for(request.param)
