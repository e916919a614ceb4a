// The lists, papers and reasons that have reached the browser. See viewer_data.py.

class Content {
  constructor() {
    Object.assign(this, { lists: new Map(), papers: new Map(), reasons: new Map() });
  }

  add({ lists, papers, reasons }) {
    for (const list of lists) if (!this.lists.has(list.key)) this.lists.set(list.key, list);
    for (const paper of papers) this.papers.set(paper.position, paper);
    for (const reason of reasons) this.reasons.set(`${reason.paper} ${reason.list}`, reason);
  }

  reason(list, position) {
    return this.reasons.get(`${position} ${list.key}`);
  }

  title(position) {
    const paper = this.papers.get(position);
    return plainText(paper.title ?? []) || `Paper ${paper.id}`;
  }

  /** Whether a paper can be shown in a list, with what puts it there. */
  isReady(list, position) {
    const paper = this.papers.get(position);
    if (!paper || !list.topic) return Boolean(paper);
    const pieces = [...(paper.title ?? []), ...(paper.abstract ?? [])];
    return pieces.some((piece) => markOf(piece, list)) || Boolean(this.reason(list, position));
  }
}

// A piece is plain text, or an array of text and then the topics that it mentions. See mentions.py.
const textOf = (piece) => (typeof piece === "string" ? piece : piece[0]);
const plainText = (pieces) => pieces.map(textOf).join("");

/** "own" if a piece mentions the list's topic, "inherited" if it mentions one under it, or else null. */
function markOf(piece, list) {
  if (typeof piece === "string" || !list.topic) return null;
  const topics = piece.slice(1);
  if (topics.includes(list.topic.number)) return "own";
  list.descendants ??= new Set(list.under);
  return topics.some((topic) => list.descendants.has(topic)) ? "inherited" : null;
}
