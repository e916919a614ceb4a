"""Importing and exporting labels."""

from functools import partial

import streamlit as st

from topicscope.core.library.label_files import export_labels, import_labels
from topicscope.core.library.labels import Task

from ..results import keep_result
from ..text import caption


def files_menu(tasks: list[Task], annotator: str) -> None:
    with st.popover("Files", icon=":material/folder_open:", key="files", on_change="rerun"):
        with st.form("import_labels", clear_on_submit=True, border=False, width=380):
            prompt = "Topic graph files, labelled or not, or a zip"
            st.file_uploader(prompt, accept_multiple_files=True, key="label_files")
            st.form_submit_button("Import", on_click=_import)
        mine = [task for task in tasks if task.label_by(annotator).status == "finished"]
        content = partial(export_labels, mine)
        st.download_button("Export labels", content, "labels.zip", on_click="ignore", disabled=not mine)
        caption("Everyone's finished labels of the collections that you have finished.")


def _import() -> None:
    if uploads := st.session_state.label_files:
        with keep_result("label_import") as lines:
            lines += import_labels([(upload.name, upload.getvalue()) for upload in uploads])
        st.session_state.files = False
