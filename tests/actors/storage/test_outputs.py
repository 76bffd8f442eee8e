import sys

import pytest

from actors.storage.locks import locked
from actors.storage.outputs import OutputError, check_output, replacing, text_kind, write_file
from protocol.errors import WarroomError

HTML_PAGE = text_kind("an HTML page", r"(?i)\s*<(!doctype )?html")


def test_a_write_that_is_interrupted_leaves_the_old_file_and_nothing_else(tmp_path):
    page = tmp_path / "page.html"
    write_file(page, b"old")

    def write_half():
        with replacing(page) as draft:
            draft.write_bytes(b"ne")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_half()
    assert {each.name: each.read_bytes() for each in tmp_path.iterdir()} == {"page.html": b"old"}


@pytest.mark.skipif(sys.platform == "win32", reason="links and modes are POSIX")
def test_a_link_stays_a_link_and_a_private_file_stays_private(tmp_path):
    real, link = tmp_path / "real.html", tmp_path / "link.html"
    real.touch(mode=0o600)
    link.symlink_to(real)
    write_file(link, b"new")
    assert (link.is_symlink(), real.read_bytes()) == (True, b"new")
    assert real.stat().st_mode & 0o777 == 0o600


def test_a_failed_write_names_the_file_and_the_cause(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(OutputError, match=r"Cannot write .*page\.html: \w"):
        write_file(tmp_path / "file" / "page.html", b"")


@pytest.mark.parametrize("content", [b"", b"<!DOCTYPE html>", b"\xef\xbb\xbf\r\n<html>"])
def test_a_page_may_replace_a_page(tmp_path, content):
    (tmp_path / "review.html").write_bytes(content)
    assert check_output(tmp_path / "review.html", HTML_PAGE) is None


@pytest.mark.parametrize("name", ["notes.txt", "ledger.html", "README"])
def test_a_page_never_replaces_a_file_of_another_kind(tmp_path, name):
    (tmp_path / name).write_bytes(b"SQLite format 3\0")
    with pytest.raises(OutputError, match="is not an HTML page"):
        check_output(tmp_path / name, HTML_PAGE)


def test_a_page_takes_neither_a_folder_nor_the_name_of_a_stored_file(tmp_path):
    with pytest.raises(OutputError, match="is not an HTML page"):
        check_output(tmp_path, HTML_PAGE)
    with pytest.raises(OutputError, match="is no name for an HTML page"):
        check_output(tmp_path / "ledger.sqlite", HTML_PAGE)


def test_a_lock_has_one_holder_whatever_its_file_holds(tmp_path):
    path = tmp_path / ".lock"
    path.write_bytes(b"\xffgarbage")
    with (
        locked(path, busy="first"),
        pytest.raises(WarroomError, match="second"),
        locked(path, busy="second"),
    ):
        pass
    with locked(path, busy="third"):
        pass
