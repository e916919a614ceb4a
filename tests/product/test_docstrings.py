import doctest
import pkgutil
from importlib import import_module

import topicscope.core


def test_examples_in_docstrings_run():
    modules = pkgutil.walk_packages(topicscope.core.__path__, "topicscope.core.")
    results = [doctest.testmod(import_module(module.name)) for module in modules]
    assert sum(result.attempted for result in results) > 10
    assert not sum(result.failed for result in results)
