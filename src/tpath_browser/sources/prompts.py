"""The prompts that the lesson and the lab use, by the language that a model knows."""

import unicodedata
from collections import Counter
from typing import NamedTuple


class Prompts(NamedTuple):
    opening: str
    repeats: str  # for induction heads
    story: str  # whose next word turns on who is meant
    rivals: tuple[str, str]  # the story's right next word, and the wrong one
    agreement: str  # whose last word must agree with a far one
    others: tuple[str, ...]  # only in the menu
    looked_at: str = ""  # the page opens at the head that attends most to this word of `opening`

    @property
    def of_the_lesson(self) -> tuple[str, ...]:
        return (self.opening, self.repeats, self.story, self.agreement)


PROMPTS = {
    "en": Prompts(
        opening="Data visualization empowers users to",
        repeats="List: apple tiger cloud violin spoon river apple tiger cloud violin spoon",
        story="When Mary and John went to the store, John gave a drink to",
        rivals=(" Mary", " John"),
        agreement="I think the keys to the old cabinet are",
        others=("تصوير البيانات يمكّن المستخدمين من", "واحد اثنان ثلاثة واحد اثنان"),
    ),
    "ar": Prompts(
        opening="عند الفجر عادت الملكة إلى",
        repeats="قمر باب نهر قلم جبل سيف قمر باب نهر قلم جبل",
        story="بعد قليل جلست الفتاة في",
        rivals=(" غرفتها", " غرفته"),
        agreement="هذه هي المدينة الكبيرة التي",
        others=("عند الفجر عاد الملك إلى", "هذا هو البيت", "هذه هي المدينة"),
        looked_at="الملكة",
    ),
}


def script_language(text: str) -> str | None:
    """The language of PROMPTS in whose script most of the text's letters are, if in either."""
    scripts = Counter(unicodedata.name(c, "").partition(" ")[0] for c in text if c.isalpha())
    commonest = max(scripts, key=scripts.__getitem__, default="")
    return {"ARABIC": "ar", "LATIN": "en"}.get(commonest)
