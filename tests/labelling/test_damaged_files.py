import sqlite3

import pytest

from tests.labelling.zoo import ZOO, finish
from topicscope.core.files import home
from topicscope.core.library.collections import save_collection
from topicscope.core.library.models import choose_model, save_model
from topicscope.core.summary.model import Model, shipped_model

DAMAGE = {
    "cut in half": lambda content: content[: len(content) // 2],
    "cut in its header": lambda content: content[:50],
    "overwritten": lambda content: b"x" * len(content),
}


@pytest.fixture(autouse=True)
def library(isolated):
    finish(save_collection(ZOO), "A", ["Animal", "Owl"])
    save_model(Model("Mine", shipped_model().weights))
    choose_model("Mine")


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize(
    ("name", "command"),
    [("collections", "library list"), ("labels", "labels export --out {}"), ("models", "models list")],
)
def test_a_damaged_file_is_named_with_advice_that_works(cli, tmp_path, name, command, damage):
    path, arguments = home() / f"{name}.sqlite", [word.format(tmp_path / "out") for word in command.split()]
    path.write_bytes(damaged := DAMAGE[damage](path.read_bytes()))
    run = cli(*arguments)
    assert run.status == 1 and f"{path} is damaged" in run.err and "rename the file" in run.err
    assert "disk has room" not in run.err and path.read_bytes() == damaged
    path.rename(path.with_suffix(".old"))
    assert "damaged" not in cli(*arguments).err


@pytest.mark.parametrize("is_whole_file", [True, False])
def test_map_goes_on_without_a_damaged_model(cli, caplog, is_whole_file):
    path = home() / "models.sqlite"
    if is_whole_file:
        path.write_bytes(path.read_bytes()[:5000])
    else:
        with sqlite3.connect(path) as database:
            database.execute("UPDATE models SET model = '{'")
    run = cli("map", "--example")
    assert run.status == 0 and run.out
    assert f"No trained model is used. {path} is damaged" in caplog.text + run.err
