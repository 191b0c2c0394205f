import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from quizmaster.errors import BadInputError
from quizmaster.table import address
from quizmaster.table.address import LOOPBACK, Address, parse_address
from quizmaster.table.limits import Allowance


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", Address()),
        ("8000", Address("", 8000)),
        (":8000", Address("", 8000)),
        ("127.0.0.1:0", Address(LOOPBACK)),
        ("localhost", Address(LOOPBACK)),
        ("192.168.1.20:80", Address("192.168.1.20", 80)),
        ("[::1]:9", Address("::1", 9)),
        ("[::1]", Address("::1")),
    ],
)
def test_addresses(text, expected):
    assert parse_address(text) == expected


@pytest.mark.parametrize("text", ["tv.example:80", "127.0.0.1:65536", "127.0.0.1:-1", "1.2:x", "²"])
def test_bad_addresses(text):
    with pytest.raises(BadInputError, match="--table alone"):
        parse_address(text)


@given(st.text("0123456789.:[]ab ", max_size=20))
@example("127.0.0.1:8000")
@example(":0")
def test_any_text_is_an_address_or_a_clear_refusal(text):
    try:
        parsed = parse_address(text)
    except BadInputError:
        return
    assert parse_address(str(parsed)) == parsed


@pytest.mark.parametrize(
    ("interfaces", "expected"),
    [
        ({"docker0": "172.17.0.1", "wlan0": "10.0.0.7", "tun0": "10.0.0.2"}, "10.0.0.7"),
        ({"virbr0": "192.168.122.1", "en0": "172.20.10.2"}, "172.20.10.2"),
        ({"eth0": "10.1.2.3", "wlan0": "192.168.1.20"}, "192.168.1.20"),
        ({"lo": LOOPBACK, "eth0": "203.0.113.9", "eth1": "169.254.3.4"}, None),
    ],
)
def test_the_home_network_is_chosen_from_the_interfaces(monkeypatch, interfaces, expected):
    monkeypatch.setattr(address, "_interfaces", lambda: list(interfaces.items()))
    assert address.home_address() == expected


def test_a_busy_port_is_passed_over_or_explained():
    with address.listen(LOOPBACK, [0]) as other:
        busy = other.getsockname()[1]
        with address.listen(LOOPBACK, [busy, 0]) as ours:
            assert ours.getsockname()[1] != busy
        with pytest.raises(BadInputError, match="Close the other program"):
            address.listen(LOOPBACK, [busy])


def test_an_allowance_holds_for_each_and_for_all_and_comes_back():
    now = [0.0]
    allowance = Allowance(each=2, in_all=3, seconds=60, clock=lambda: now[0])
    allowance.use("a")
    now[0] = 10
    allowance.use("a")
    assert (allowance.wait("a"), allowance.wait("b")) == (50, 0)
    allowance.use("b")
    assert allowance.wait("c") == 50
    now[0] = 60
    assert (allowance.wait("a"), allowance.wait("c")) == (0, 0)
