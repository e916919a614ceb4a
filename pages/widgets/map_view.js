// Joins the three elements of map_view.py, which reach the browser in any order: the viewer's code, a
// scene, and the host. Only the host changes on most reruns, and it is small.

const ARRIVAL = "topicscope-arrival";
const REPORT_DELAY_MS = 120; // held arrow keys make one rerun, not fifty
const scenes = (globalThis.topicScopeScenes ??= new Map());

export default function (component) {
  return component.data instanceof Uint8Array ? receiveScene(component) : host(component);
}

/** The data is a line with the host's key and the scene's id, and then the scene. */
function receiveScene({ data, parentElement: owner }) {
  const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));
  const lineEnd = data.indexOf("\n".charCodeAt(0));
  const [key, id] = parse(data.subarray(0, lineEnd));
  const scene = scenes.get(key)?.id === id ? scenes.get(key).scene : parse(data.subarray(lineEnd));
  scenes.set(key, { id, scene, owner });
  dispatchEvent(new Event(ARRIVAL));
  return () => scenes.get(key)?.owner === owner && scenes.delete(key);
}

function host(component) {
  const mount = (component.parentElement.mount ??= new Mount());
  mount.component = component;
  mount.show();
  return () => {
    mount.destroy();
    delete component.parentElement.mount;
  };
}

class Mount {
  constructor() {
    this.show = this.show.bind(this);
    addEventListener(ARRIVAL, this.show);
  }

  show() {
    const { parentElement, data } = this.component;
    const { id, scene } = scenes.get(data.key) ?? {};
    if (!globalThis.TopicScopeViewer || id !== data.scene) return;
    this.viewer ??= new TopicScopeViewer(parentElement, {
      compact: data.compact,
      report: (view) => this.report(view),
      act: (action, topic, paper) => this.component.setTriggerValue("action", { action, topic, paper }),
    });
    // Python's copy of the state lags behind the user's, so it counts only when Python has changed it.
    const state = data.turn === this.turn ? {} : { size: data.size, selected: data.selected, rest: null };
    Object.assign(this, { turn: data.turn, scene: id });
    this.viewer.update(scene, state, data.extras);
  }

  report(view) {
    const { turn, scene } = this;
    clearTimeout(this.reporting);
    const send = () => this.component.setStateValue("view", { ...view, turn, scene });
    this.reporting = setTimeout(send, view.size === this.component.data.size ? 0 : REPORT_DELAY_MS);
  }

  destroy() {
    clearTimeout(this.reporting);
    removeEventListener(ARRIVAL, this.show);
    this.viewer?.destroy();
  }
}
