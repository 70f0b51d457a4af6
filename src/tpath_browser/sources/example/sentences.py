"""The course example's words, ids and logits in each language."""

from dataclasses import dataclass

from tpath_browser.analysis.heads import Probe
from tpath_browser.model.provenance import ILLUSTRATIVE, Provenance

# Cho et al., arXiv 2408.04619: GPT-2's five best tokens after the English sentence.
PUBLISHED = Provenance("published", "Transformer Explainer")
PUBLISHED_LOGITS = (-135.91, -136.68, -137.12, -137.65, -137.67)
PUBLISHED_SHARES = (0.5467, 0.2087, 0.1209, 0.0626, 0.0611)
PUBLISHED_TEMPERATURE, PUBLISHED_TOP_K = 0.8, 5
PUBLISHED_RANGES = {"dot": (-25.3, 7.4), "scaled": (-3.0, 3.0)}  # its attention legends

# Invented, so that a filter has something to cut and every position has a guess.
TAIL_LOGITS = (-137.9, -138.05, -138.3, -138.5, -138.8, -139.1, -139.5)
LOGITS_BY_POSITION = (
    (-31.2, -31.5, -31.9, -32.1, -32.6, -33.0, -33.8),
    (-92.4, -92.9, -93.1, -93.8, -94.0, -94.7, -95.6),
    (-71.3, -72.6, -73.2, -73.6, -74.1, -74.9, -75.4),
    (-108.6, -109.1, -109.4, -109.9, -110.3, -110.8, -111.5),
    (-97.1, -99.0, -99.7, -100.2, -100.9, -101.3, -101.8),
    PUBLISHED_LOGITS + TAIL_LOGITS,
)


@dataclass(frozen=True)
class Sentence:
    tokens: tuple[str, ...]
    arcs: tuple[tuple[int, int], ...]  # grammatical links, as (later, earlier) positions
    candidates: tuple[tuple[str, ...], ...]  # after each position, best first
    ids: dict[str, int]
    id_provenance: Provenance

    @property
    def text(self) -> str:
        return "".join(self.tokens)

    @property
    def probe(self) -> Probe:
        continues = [at > 0 and token[0] != " " for at, token in enumerate(self.tokens)]
        return Probe([self.ids[token] for token in self.tokens], continues, self.arcs)


def _pieces(text: str) -> tuple[str, ...]:
    """A piece that starts with "-" goes on from the one before it; any other starts a word."""
    return tuple(word[1:] if word[0] == "-" else " " + word for word in text.split())


def _english() -> Sentence:
    tokens = _pieces("-Data visualization em -powers users to")
    candidates = (
        "is from and science analysis types visualization",
        "is tools and can helps makes em",
        "-powers -ulates -power -bra -anc -body -its",
        "you users people us the teams students",
        "to with by and of in who",
        "visualize create see make easily quickly explore find understand analyze build compare",
    )
    gpt2_ids = (
        *(6601, 32704, 795, 30132, 2985, 284, 318, 422, 290, 3783, 3781, 3858, 4899, 460, 5419),
        *(1838, 15968, 6477, 16057, 1192, 2618, 896, 345, 661, 514, 262, 3466, 2444, 351, 416),
        *(286, 287, 508, 38350, 2251, 766, 787, 3538, 2952, 7301, 1064, 1833, 16602, 1382, 8996),
    )
    rows = tuple(map(_pieces, candidates))
    ids = dict(zip(_vocabulary(tokens, rows), gpt2_ids, strict=True))
    return Sentence(tokens, ((1, 0), (3, 1), (4, 3), (5, 3)), rows, ids, PUBLISHED)


def _arabic() -> Sentence:
    tokens = _pieces("-تصوير البيانات يمكّن المستخدم -ين من")
    candidates = (
        "الفيديو الأفلام المشاهد البيانات الطبيعة الوثائق القلب",
        "هو يساعد في أداة يمكّن يجعل من",
        "الباحث المستخدم القارئ من الطالب الناس الفريق",
        "من -ين العادي أن الجديد في -ات",
        "من أيضاً في جميعاً الجدد أن اليوم",
        "التصوّر الإنشاء الرؤية الصنع الفهم المقارنة الاستكشاف التحليل البحث التعلّم القراءة التفسير",
    )
    rows = tuple(map(_pieces, candidates))
    vocabulary = _vocabulary(tokens, rows)
    invented = (4012, 1877, 9354, 2630, 755, 310, *range(1013, 50_000, 397))
    ids = dict(zip(vocabulary, invented, strict=False))
    return Sentence(tokens, ((1, 0), (2, 0), (3, 2), (5, 2)), rows, ids, ILLUSTRATIVE)


def _vocabulary(tokens: tuple[str, ...], rows: tuple[tuple[str, ...], ...]) -> list[str]:
    """Each piece once, in the order of first use."""
    return list(dict.fromkeys([*tokens, *(piece for row in rows for piece in row)]))


SENTENCES = {"en": _english(), "ar": _arabic()}
