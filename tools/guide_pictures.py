"""Draw the pictures in docs/images/ again. Run from the repository's root: python -m tools.guide_pictures"""

from pathlib import Path

from PIL import Image

from cardroom.api import SIZE
from gofish_plugin.board.scene import draw
from gofish_plugin.preview import as_image, write_preview
from tests import plugins
from tests.gofish_plugin.board.screens import screens

FOLDER = Path("docs/images")
SEED = 69  # a match with an early catch and book, which the near seat wins
PICTURES = {"lobby": "staking", "your-turn": "picked", "lesson": "lesson 2", "result": "you won"}


def main() -> None:
    english, examples = plugins.languages().pick("en"), screens()
    FOLDER.mkdir(exist_ok=True)
    for name, screen in PICTURES.items():
        image = as_image(draw(*examples[screen], english, age=60).picture)
        image.resize((2 * SIZE, 2 * SIZE), Image.Resampling.NEAREST).save(
            FOLDER / f"{name}.png", optimize=True
        )
    write_preview(FOLDER / "match.gif", players=4, seed=SEED, language=english)


if __name__ == "__main__":
    main()
