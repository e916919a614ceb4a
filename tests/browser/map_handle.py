"""Working the map in a Playwright tab, in the dashboard or in an exported page."""


def topic(tab, title):
    return tab.locator(f'[data-topic="{title}"]').locator("visible=true")


def paper_ids(tab):
    return tab.locator("[data-paper]").evaluate_all("items => items.map((item) => item.dataset.paper)")


def boxes(tab):
    """Each topic on screen once it has stopped gliding: title, fontSize, x, y, width and height."""
    return tab.locator(".viewer").evaluate(
        """async ({ viewer }) => {
            do await new Promise(requestAnimationFrame); while (viewer.isGliding);
            return viewer.boxes();
        }"""
    )


def drag_slider(tab, size):
    """Take the thumb with the mouse, and let go of it at `size`."""
    slider = tab.get_by_role("slider", name="Number of topics")
    slider.hover()
    track, largest = slider.bounding_box(), int(slider.get_attribute("max"))

    def at(value):
        along = (track["width"] - 16) * (value - 1) / (largest - 1)
        return track["x"] + 8 + along, track["y"] + track["height"] / 2

    tab.mouse.move(*at(int(slider.input_value())))
    tab.mouse.down()
    tab.mouse.move(*at(size), steps=5)
    tab.mouse.up()
