"""The small Arabic model in the page, against transformers on the same folder."""

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from tests.browser.driving import follow, link_of, problem, run, token_ids
from tpath_browser.build.models.prepare import ARABIC_MODEL

SENTENCES = """
    ذهب الطالب إلى | قرأت المعلمة هذه | لا أستطيع أن | في ذلك اليوم كانت السماء | هل تعرف أين |
    قال الملك لوزيره: | جلست الأم مع أولادها في | أريد أن أشرب كوبا من | كان يا ما كان في قديم |
    بعد ثلاثة | السلام عليكم ورحمة | لم يكن في المدينة | إن العلم نور و | خرج الصياد إلى البحر فلم |
    هؤلاء هم الطلاب | الحاسوب آلة تعالج البيانات | عاصمة مصر هي | من جد وجد، ومن | ما أجمل |
    ولد الكاتب سنة ١٩٢٠ في | سأل الولد أباه: «متى | لَمَّا وَصَلَ المُسَافِرُ إِلَى | كتـــب الشاعر قصيدة |
    ﺫﻫﺐ ﺍﻟﺮﺟﻞ ﺇﻟﻰ | هذا کتاب جمیل | \u200fأين\u200b وضعت | تعلمت لغة Python في | نعم |
    على الرغم من | وفي صباح اليوم التالي استيقظت الفتاة مبكرة، وفتحت النافذة، ونظرت إلى
""".split("|")
GUESSES = """rows => rows.map(row => [+row.dataset.candidateId, +row.dataset.modelProbability])"""


def test_its_probabilities_are_those_of_transformers(shared):
    tokenizer = AutoTokenizer.from_pretrained(ARABIC_MODEL)
    model = AutoModelForCausalLM.from_pretrained(ARABIC_MODEL, dtype=torch.float32)
    page, errors = shared("lang=ar"), []
    for sentence in map(str.strip, SENTENCES):
        run(page, sentence)
        ids = tokenizer(sentence).input_ids
        assert token_ids(page) == ids
        with torch.no_grad():
            theirs = model(torch.tensor([ids])).logits[0, -1].softmax(-1)
        ours = dict(page.eval_on_selector_all("#path [data-candidate-id]", GUESSES))
        assert list(ours) == theirs.topk(5).indices.tolist()
        errors += [abs(share - theirs[token].item()) for token, share in ours.items()]
    assert len(errors) == 5 * 30
    assert 100 * max(errors) < 0.01  # percentage points


def test_arabic_opens_on_it_with_no_button(shared):
    page = shared("lang=ar")
    assert "النموذج العربي الصغير" in page.inner_text(".guesses-card [data-provenance=measured]")
    assert page.locator("[data-action=load-model]:visible").count() == 0
    assert "الملكة" in page.inner_text("#path .sentence")


def test_the_tokens_stage_names_what_was_normalised(shared):
    page = shared("lang=en&model=arabic&open=tokens")
    run(page, "فی البَيت")
    said = " ".join(page.inner_text("#path .respelling").split())
    assert "U+06CC became ي" in said
    assert "U+064E was dropped" in said
    run(page, "َ ُ")
    assert "Nothing is left" in problem(page)


def test_a_sentence_goes_along_to_another_source_and_back(shared):
    page, text = shared("lang=ar"), "رجعت البنت من"
    page.fill("#prompt", text)
    for source in (
        "[data-source=model]:not([data-model])",
        "[data-source=course]",
        "[data-model=arabic]",
    ):
        page.click(".source-name")
        page.click(f"#sources {source}")
    assert page.input_value("#prompt") == text
    follow(page, f"lang=ar&text={text}")
    page.locator(".needs .offer button[data-set*='model=arabic']").click()
    page.wait_for_function("location.hash.includes('model=arabic')")
    assert link_of(page)["text"] == text


def test_the_prose_follows_the_model(shared):
    page = shared("lang=en&section=tokenizer")
    assert "50,257" in _prose(page)
    follow(page, "lang=en&model=arabic&section=tokenizer")
    assert "8,192" in _prose(page)


def _prose(page):
    return " ".join(page.locator("[data-section=tokenizer] > p:visible").all_inner_texts())


def test_the_cost_of_own_sentences_fetches_chatgpts_tokenizer_only_then(visit):
    page = visit("lang=en&section=tokenizer")
    card = page.locator("[data-panel='lesson.cost.two_sentences']")
    fetched = "performance.getEntriesByType('resource').some(file => file.name.includes('o200k'))"
    card.scroll_into_view_if_needed()
    counts = card.locator(".count").all_inner_texts()
    assert (counts[0], counts[4], page.evaluate(fetched)) == ("33 tokens", "9 tokens", False)
    card.locator("[data-key=english]").fill("Hello world")
    card.locator(".count >> nth=5").filter(has_text="2 tokens").wait_for()
    assert page.evaluate(fetched)
