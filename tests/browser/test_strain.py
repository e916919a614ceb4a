"""Six tabs map, annotate and train at once."""

import json
import re

import psutil
from playwright.sync_api import expect

from tests.browser.annotating import label_by_keyboard, open_board
from tests.browser.steps import button, summary_topics, upload
from topicscope.core.example import example_papers, example_provider
from topicscope.core.library.collections import list_collections, save_collection, stored_map
from topicscope.core.library.label import Label
from topicscope.core.library.labels import change_label, list_tasks
from topicscope.core.library.models import model_names
from topicscope.core.pipeline import build_map
from topicscope.core.settings import save_settings


def test_six_tabs_keep_to_their_own_work(new_tab, shared_profile, dashboard, example_map):
    save_settings(wikipedia="none")
    names, shared_id = [topic.title for topic in summary_topics(example_map)], save_collection(example_map)
    for half in (example_papers()[:30], example_papers()[30:]):
        earlier = build_map(half, example_provider())
        label = Label("Earlier", tuple(topic.title for topic in summary_topics(earlier)[:8]), "finished")
        change_label(save_collection(earlier), "Earlier", lambda _, label=label: label)
    mapping, training = ([new_tab(profile=shared_profile) for _ in range(2)] for _ in range(2))
    annotating = [new_tab() for _ in range(2)]
    uploads = [example_papers()[: 50 + number] for number in range(2)]
    for number, tab in enumerate(mapping):
        tab.goto(dashboard.url)
        records = [
            {"id": paper.id, "title": paper.title, "abstract": paper.abstract} for paper in uploads[number]
        ]
        upload(tab, f"upload {number}.json", json.dumps(records).encode())
    for number, tab in enumerate(annotating):
        open_board(tab, dashboard, f"Tab {number}", task=shared_id)
    for tab in training:
        tab.goto(f"{dashboard.url}/train")

    starts = [*(button(tab, "Train") for tab in training), *(button(tab, "Map 5") for tab in mapping)]
    for start in starts:
        expect(start).to_be_enabled()
    for start in starts:
        start.dispatch_event("click")
    for number, tab in enumerate(annotating):
        label_by_keyboard(tab, names[number : number + 8])

    for number, tab in enumerate(mapping):
        expect(tab.get_by_role("heading", name=f"upload {number}")).to_be_visible()
    for number, tab in enumerate(annotating):
        expect(tab.get_by_label("Your sequence").locator("li span")).to_have_text(names[number : number + 8])
    for tab in training:
        expect(tab).to_have_url(re.compile("model=Model"))
    saved = {entry.name: entry.id for entry in list_collections()}
    for number, papers in enumerate(uploads):
        assert [one.id for one in stored_map(saved[f"upload {number}"]).papers] == [one.id for one in papers]
    task = next(task for task in list_tasks() if task.id == shared_id)
    assert [list(task.label_by(f"Tab {n}").sequence) for n in range(2)] == [
        names[n : n + 8] for n in range(2)
    ]
    assert sorted(model_names()) == ["Model 1", "Model 2"]
    assert psutil.Process(dashboard.process.pid).memory_info().rss < 1e9
