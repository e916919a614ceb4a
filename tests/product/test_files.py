import pytest

from topicscope.core.errors import TopicScopeError
from topicscope.core.files import check_output, write_output, write_whole


def mode(path):
    return path.stat().st_mode & 0o777


def test_outputs_get_ordinary_permissions_and_stored_data_does_not(tmp_path):
    (tmp_path / "ordinary").touch()
    write_output(tmp_path / "map.svg", b"map")
    write_whole(tmp_path / "settings.json", b"key")
    assert mode(tmp_path / "map.svg") == mode(tmp_path / "ordinary")
    assert mode(tmp_path / "settings.json") == 0o600


def test_an_output_keeps_the_permissions_that_it_had(tmp_path):
    (out := tmp_path / "map.svg").touch()
    out.chmod(0o640)
    write_output(out, b"map")
    assert (out.read_bytes(), mode(out)) == (b"map", 0o640)


def test_an_input_is_not_overwritten_under_any_name(tmp_path):
    (folder := tmp_path / "exports").mkdir()
    (mine := folder / "mine.csv").touch()
    (tmp_path / "link").symlink_to(mine)
    for out in (mine, tmp_path / "link", folder / ".." / "exports" / "mine.csv"):
        for inputs in ([None, mine], [[tmp_path / "absent", mine]], [folder]):
            with pytest.raises(TopicScopeError, match="would overwrite"):
                check_output(out, *inputs)
    check_output(folder / "new.csv", folder, mine)
    check_output(None, mine)
