"""Prompts of an exact number of tokens, none of them recorded and no two with the same start."""

import itertools
import random

WORDS = """the old river ran past a small town where children played and people sold bread fish
milk in every street while birds sang over green fields until night came with rain wind""".split()
ARABIC = [  # 33 tokens each
    "قراءة الكتب تفتح للطالب باب العلم",
    "ذهب الطالب إلى المكتبة في هذا اليوم",
    "يتعلم النموذج من النصوص التي نكتبها",
]
_counter = itertools.count()


def english(tokens: int) -> str:
    """Each word is one token, and so is the number that comes first."""
    number = next(_counter)
    return " ".join([str(number), *random.Random(number).choices(WORDS, k=tokens - 1)])
