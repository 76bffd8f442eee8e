import os
import socket
import tracemalloc
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from bot.web.server import PageServer
from protocol.errors import WarroomError
from protocol.message import Notice


def request(url, path, method="GET", body=None, **headers):
    address = urlsplit(url)
    with closing(HTTPConnection(address.netloc, timeout=20)) as connection:
        connection.request(method, path.replace("~", address.path), body, headers)
        return connection.getresponse().status


@pytest.mark.parametrize(
    ("path", "method", "headers", "status"),
    [
        ("~", "GET", {}, 200),
        ("/", "GET", {}, 404),
        ("/feed", "GET", {}, 404),
        ("~../server.py", "GET", {}, 404),
        ("~feed", "GET", {"Host": "rebound.example"}, 403),
        ("~feed", "GET", {"Origin": "https://other.example"}, 403),
        ("~decline", "POST", {"Origin": "https://other.example"}, 403),
        ("~decline", "POST", {"Origin": "null"}, 403),
        ("~decline", "POST", {}, 403),
    ],
)
def test_only_the_page_itself_is_served(path, method, headers, status):
    with PageServer() as server:
        assert server.url.startswith("http://127.0.0.1:")
        assert request(server.url, path, method, **headers) == status


def test_a_port_in_use_is_named():
    with PageServer() as first, pytest.raises(WarroomError, match="Cannot serve on port"):
        PageServer(urlsplit(first.url).port)


def test_a_stalled_browser_holds_up_nothing_and_has_nothing_kept_for_it(coached):
    address = urlsplit(coached.url)
    with socket.socket() as stalled, closing(HTTPConnection(address.netloc, timeout=20)) as reader:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        stalled.connect((address.hostname, address.port))
        stalled.sendall(
            f"GET {address.path}feed HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n".encode()
        )
        reader.request("GET", f"{address.path}feed")
        feed, news = reader.getresponse(), Notice(os.urandom(1000).hex() * 250)
        coached.step()

        tracemalloc.start()
        for _ in range(60):  # 30 MB, far more than the sockets can hold.
            coached.room.send(news)
            coached.step()
        heard = 0
        while heard < 60:
            heard += news.text.encode() in feed.readline()
        kept, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()

    assert len(coached.room.summary.tick_ms) == 61
    assert kept < 3_000_000
