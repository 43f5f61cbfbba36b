import doctest
from pathlib import Path


def test_the_examples_on_the_rules_page_run():
    result = doctest.testfile(str(Path(__file__).parents[3] / "docs/rules.md"), module_relative=False)
    assert result.attempted > 10
    assert result.failed == 0
