from pages.widgets.frame import page

with page("Explore"):
    pass
