"""Everything that is not Streamlit. Data flows one way: papers, linking, graph, summary, render."""
