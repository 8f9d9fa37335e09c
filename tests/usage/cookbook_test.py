"""Runs the `sh` blocks of the docs in order. A `text` block right after one is what it must print."""

import re

from installation import ROOT, UsageTest

RECIPE = re.compile(r"^```sh\n(.*?)^```\n(?:\s*```text\n(.*?)^```)?", re.MULTILINE | re.DOTALL)


def words(text: str) -> list[list[str]]:
    return [line.split() for line in text.splitlines()]


class Cookbook(UsageTest):
    def test_every_recipe_prints_what_the_page_says(self) -> None:
        recipes = RECIPE.findall((ROOT / "docs/cookbook.md").read_text())
        self.assertTrue(recipes)
        for script, expected in recipes:
            with self.subTest(script):
                self.assertEqual(words(self.shell(script)), words(expected))
