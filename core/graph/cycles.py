"""Step 4: a hierarchy has no cycles."""

from .draft import Changes, Draft


def break_cycles(draft: Draft) -> tuple[Draft, Changes]:
    """Remove each edge that leads a depth-first search back onto its own path.

    The search starts from the roots. A cycle that no root reaches is entered at its topic with the
    most children, which is likely the broadest.
    """
    children = draft.children()
    has_parent = {child for _, child in draft.edges}
    seen: set[str] = set()
    back_edges = []
    for start in sorted(children, key=lambda name: (name in has_parent, -len(children[name]), name)):
        if start in seen:
            continue
        seen.add(start)
        path = {start: iter(children[start])}
        while path:
            parent = next(reversed(path))
            child = next(path[parent], None)
            if child is None:
                del path[parent]
            elif child in path:
                back_edges.append((parent, child))
            elif child not in seen:
                seen.add(child)
                path[child] = iter(children[child])
    changes = [f"Removed {parent} → {child}, which closed a cycle." for parent, child in back_edges]
    return Draft(draft.nodes, draft.edges.difference(back_edges)), changes
