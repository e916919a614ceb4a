"""The main topic, and the phrases that Wikipedia lacks."""

from dataclasses import replace

from tests.graph.small import graph_of, named_edges, titles, wiki
from topicscope.core.graph.main_topic import field_scores


def main_title(graph):
    return graph.topics[graph.main_topic].title


def test_the_query_outweighs_frequency():
    papers = [["Migraine", "Triptan"], ["Migraine"], ["Migraine"]]
    assert main_title(graph_of(papers)) == "Migraine"
    assert main_title(graph_of(papers, query="triptans")) == "Triptan"


def test_a_query_finds_its_topic_through_a_redirect():
    pages = wiki(
        {"Aspirin": [], "Myocardial infarction": []}, redirects={"Heart attack": "Myocardial infarction"}
    )
    papers = [["Aspirin", "Myocardial infarction"], ["Aspirin"], ["Aspirin"]]
    assert main_title(graph_of(papers, pages, "heart attacks")) == "Myocardial infarction"


def test_a_word_of_the_fields_name_yields_to_the_name():
    assert main_title(graph_of([["Climate", "Climate change"]] * 3 + [["Climate"]] * 2)) == "Climate change"


def test_what_the_titles_name_outweighs_what_the_abstracts_mention():
    papers = [["Fairness", "Machine learning"]] * 3 + [["Machine learning"]]
    assert main_title(graph_of(papers, headlined=["Fairness"])) == "Fairness"


def test_a_category_can_be_the_main_topic():
    pages = wiki({"Graph coloring algorithm": ["Graph algorithms"], "Spanning tree": ["Graph algorithms"]})
    graph = graph_of([["Graph coloring algorithm"], ["Spanning tree"]], pages, "graph algorithms")
    assert (main_title(graph), graph.topics[graph.main_topic].kind) == ("Graph algorithms", "category")


def test_a_phrase_as_main_topic_is_extended_by_the_papers_that_it_holds():
    papers = [["Gaussian splatting", "Rasterisation"]] * 2 + [["Gaussian splatting"]] * 3 + [["Lidar"]]
    graph = graph_of(papers, wiki({"Rasterisation": [], "Lidar": []}), phrases=["Gaussian splatting"])
    assert named_edges(graph, graph.extension_edges) == {("Gaussian splatting", "Rasterisation")}


def test_a_broader_field_never_hangs_under_the_main_topic():
    pages = wiki(
        {
            "Dark matter": ["Cosmology"],
            "Category:Cosmology": ["Astrophysics"],
            "Category:Astrophysics": ["Physics"],
        },
        links={"Dark matter": ["Physics", "Axion"]},
    )
    graph = graph_of([["Dark matter", "Physics"], ["Dark matter", "Axion"], ["Dark matter"]], pages)
    assert named_edges(graph, graph.extension_edges) == {("Dark matter", "Axion")}


def test_phrases_alone_form_a_hierarchy_by_subsumption():
    papers = (
        [["Splatting", "Avatar", "Head tracking"]] * 5 + [["Splatting", "Avatar"]] * 3 + [["Splatting"]] * 30
    )
    graph = graph_of(papers, phrases=papers[0])
    assert named_edges(graph) == {("Splatting", "Avatar"), ("Avatar", "Head tracking")}
    assert graph.extension_edges == set(graph.edges)


def test_a_phrase_is_not_placed_under_a_topic_that_holds_its_papers_by_chance():
    papers = [["Splatting", "Avatar", "Head tracking"]] * 2 + [["Splatting", "Avatar"], ["Splatting"]] * 9
    assert ("Splatting", "Head tracking") in named_edges(graph_of(papers, phrases=papers[0]))


def test_a_phrase_goes_under_the_topic_in_its_name():
    papers = [["Splatting", "Rendering", "Deferred rendering"]] * 2 + [
        ["Splatting", "Rendering"],
        ["Splatting"],
    ] * 9
    assert ("Rendering", "Deferred rendering") in named_edges(
        graph_of(papers, phrases=["Deferred rendering"])
    )


def test_a_word_that_is_only_part_of_a_larger_topic_merges_into_it():
    papers = [["Anomaly detection", "Anomaly"], ["Anomaly detection"]]
    assert titles(graph_of(papers, phrases=["Anomaly"])) == {"Anomaly detection"}


def test_a_finished_graph_keeps_its_main_topic_only_if_that_was_extended():
    graph = graph_of([["Migraine", "Triptan"], ["Migraine"]])
    assert field_scores(replace(graph, main_topic=1)).argmax() == 1
    assert field_scores(replace(graph, main_topic=1, extension_edges=frozenset())).argmax() == 0
