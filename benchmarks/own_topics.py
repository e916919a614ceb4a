"""How well own topics agree with the groups that people made, with each source held out in turn.

python benchmarks/own_topics.py [--refit]
"""

import json
import sys
from dataclasses import asdict
from statistics import mean

from topicscope.core.analysis.topic_matching import WEIGHTS_PATH
from topicscope.core.commands.real_data import real_data
from topicscope.core.training.own_topics import fit, held_out_models, read_cases, scores


def main() -> None:
    cases = read_cases(real_data("themes"))
    by_name, by_examples = held_out_models(cases["name"]), held_out_models(cases["examples"])
    columns = {
        "name": scores(cases["name"], by_name),
        "1 to 5 papers": scores([case for case in cases["examples"] if not case.is_named], by_examples),
        "both": scores([case for case in cases["examples"] if case.is_named], by_examples),
    }
    print(f"{'Held-out F1':28}", *(f"{heading:>14}" for heading in columns))
    for collection in columns["name"]:
        print(f"{collection:28}", *(f"{column[collection]:14.3f}" for column in columns.values()))
    print(f"{'mean':28}", *(f"{mean(column.values()):14.3f}" for column in columns.values()))
    if "--refit" in sys.argv:
        models = {kind: asdict(fit(some)) for kind, some in cases.items()}
        WEIGHTS_PATH.write_text(json.dumps(models, indent=2) + "\n", "utf-8")


if __name__ == "__main__":
    main()
