"""The language of a title or abstract, told by its commonest words."""

ENGLISH = "English"
OTHER = "another language"

# Each list leaves out words that English abstracts use too.
_COMMON_WORDS = {
    language: frozenset(words.split())
    for language, words in {
        ENGLISH: "the and of with that this are which from for to were we is in on by an",
        "French": "le la les des du de et une un dans pour sur est sont nous que qui avec au aux chez",
        "German": "der die das und den von zur zum für mit auf ist wir eine ein bei nicht des im wurden",
        "Spanish": "el la los las del de y en una un para con por que se es sobre",
        "Portuguese": "os da dos das de e em um uma para com por que não na ao foi sobre",
        "Italian": "il la le gli della delle del dei di e una un che con sono nel nella",
        "Dutch": "de het een en van voor zijn op bij dat niet naar",
        "Indonesian": "dan yang di pada terhadap dalam untuk dengan ini dari sebagai",
        "Turkish": "ve bir bu ile için olarak üzerine olan",
        "Polish": "w z na się oraz jest nie dla przez",
        "Swedish": "och att av för på är som till en",
    }.items()
}
_OPENING = 400
_FEWEST_COMMON_WORDS = 2  # One may be a name or a loan, as in "El Niño" and "de novo".
_WORDS_OF_A_SENTENCE = 25


def language_of(text: str) -> str:
    """A language's English name, or OTHER. A text too short to tell counts as English.

    >>> language_of("Die Wirkung der Hitze auf Korallen"), language_of("El Niño effects")
    ('German', 'English')
    """
    text = text[:_OPENING]
    if " the " in text and (" of " in text or " and " in text):
        return ENGLISH
    if not text.isascii() and sum(letter > "\u036f" and letter.isalpha() for letter in text) > len(text) / 3:
        return OTHER
    words = text.lower().split()
    hits = {language: len(common.intersection(words)) for language, common in _COMMON_WORDS.items()}
    likeliest = max(hits, key=hits.__getitem__)
    if hits[likeliest] >= _FEWEST_COMMON_WORDS:
        return likeliest
    return OTHER if len(words) > _WORDS_OF_A_SENTENCE and not hits[ENGLISH] else ENGLISH
