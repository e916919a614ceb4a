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
    return Boolean(marking(paper, list)) || Boolean(this.reason(list, position));
  }
}

// A piece is plain text, or an array of text and then the topics that it mentions. See mentions.py.
const textOf = (piece) => (typeof piece === "string" ? piece : piece[0]);
const plainText = (pieces) => pieces.map(textOf).join("");

const mentions = (piece, topics) => typeof piece !== "string" && piece.slice(1).some((topic) => topics.has(topic));

/** What to mark in a paper: the mentions of the list's topic or, where it has none, of the topics under it. */
function marking(paper, list) {
  if (!list.topic) return null;
  const pieces = [...(paper.title ?? []), ...(paper.abstract ?? [])];
  list.markings ??= [
    { topics: new Set([list.topic.number]), style: {} },
    { topics: new Set(list.under), style: { class: "inherited", title: "A topic under this one" } },
  ];
  return list.markings.find(({ topics }) => pieces.some((piece) => mentions(piece, topics)));
}
