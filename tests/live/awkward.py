"""Model-written pages of the kinds that make the real Wikipedia harder than a topical sample of it."""

import re
import zlib
from collections import Counter

from topicscope.core.wikipedia.pages import Page, normal_title

UPKEEP = "{{Upkeep}}"
"""Puts a page in hidden categories, one of which has a name that does not give it away."""
HIDDEN = ("Articles with unsourced statements", "Spoken science")

_ELECTRICAL = "[[Category:Electrical engineering]][[Category:Electric power conversion]]"
_TEXTS = {
    "Template:Upkeep": "".join(f"[[Category:{name}]]" for name in HIDDEN),
    **{f"Category:{name}": "__HIDDENCAT__" for name in HIDDEN},
    "Template:Dab": "__DISAMBIG__",
    "Kernel": "* [[Kernel (operating system)]]\n* [[Kernel (seed)]]\n* [[Kernel method]]\n{{Dab}}",
    "Kernel (seed)": "A '''kernel''' is the edible part of a [[nut]]. [[Category:Plant anatomy]]",
    "Transformer": "{{About|the electrical device||Transformer (disambiguation)}}\nA '''transformer''' passes "
    f"[[alternating current]] from one [[coil]] to another at a different [[voltage]]. {_ELECTRICAL}",
    "Transformer (disambiguation)": "* [[Transformer]]\n* [[Transformer (deep learning)]]\n{{Dab}}",
    "Transformers": "'''Transformers''' are toy robots. [[Category:Toy brands]][[Category:Media franchises]]",
    "State of the art": "The '''state of the art''' is what is known before a [[patent]] is filed. "
    "[[Category:Patent law]][[Category:English phrases]]",
    "State of the Art": "'''State of the Art''' is an [[album]]. [[Category:1999 albums]]",
    "Deep Learning": "'''Deep Learning''' is an [[episode]] of a cartoon. [[Category:2023 television episodes]]",
    "Random Forest": "'''Random Forest''' is a [[band]]. [[Category:English musical duos]]",
    **{
        word: f"'''{word}''' may be:\n* [[{word} (film)]]\n* [[{word} (band)]]\n{{{{Dab}}}}"
        for word in (
            "Cluster",
            "Clustering",
            "Network",
            "Model",
            "Feature",
            "Anomaly",
            "Topic",
            "Classification",
        )
    },
}
_LOOKALIKES = (
    "is a [[song]] by a [[rock band]]. [[Category:2009 songs]][[Category:Rock ballads]]",
    "is a [[thriller]] shot in one night. [[Category:2014 films]][[Category:Thriller films]]",
    "is the second [[album]] of a [[singer]]. [[Category:1987 albums]]",
    "was a [[racehorse]]. [[Category:Thoroughbred racehorses]]",
    "is a [[knot]] used by sailors. [[Category:Sailing rigs and rigging]]",
)


def awkward_pages(papers, existing_titles, least_papers=3):
    """The fixed pages, and one about something else for half of the papers' recurring phrases."""
    recurring = Counter(phrase for paper in papers for phrase in _phrases(paper.text))
    texts = {}
    for phrase in sorted(phrase for phrase, count in recurring.items() if count >= least_papers):
        luck = zlib.crc32(phrase.encode())
        if luck % 2:
            title = phrase.title() if luck % 3 == 0 else phrase.capitalize()
            texts[title] = f"'''{title}''' {_LOOKALIKES[luck % len(_LOOKALIKES)]} {UPKEEP}"
    taken = set(map(normal_title, existing_titles))
    return [Page(title, text) for title, text in (texts | _TEXTS).items() if title not in taken]


def _phrases(text):
    runs = [run.split() for run in re.findall(r"[a-z]{3,}(?: [a-z]{3,})*", text.lower())]
    return {" ".join(run[at : at + size]) for run in runs for size in (1, 2, 3) for at in range(len(run))}
