// Joins the three elements of map_view.py, which reach the browser in any order: the viewer's code, a
// scene, and the host. Only the host changes on most reruns, and it is small.

const ARRIVAL = "topicscope-arrival";
const CHANNEL = "map";
const REPORT_EVERY_MS = 150; // a held arrow key makes a few reruns, not fifty
const scenes = (globalThis.topicScopeScenes ??= new Map());

export default function (component) {
  const cleanUp = component.data instanceof Uint8Array ? receiveScene(component) : host(component);
  // Streamlit also cleans up after a call that newer data overtook, though the element stays on the page.
  return () => component.parentElement.isConnected || cleanUp();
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

/** Whether the browser's address has these parameters. Null stands for one that is absent. */
function isAt(parameters) {
  const address = new URLSearchParams(location.search);
  return Object.entries(parameters).every(([name, value]) => address.get(name) === value);
}

/** Change the address without adding a step to the history. Streamlit reads it again on "popstate". */
function replaceInAddress(parameters) {
  if (isAt(parameters)) return;
  const address = new URL(location);
  for (const [name, value] of Object.entries(parameters)) {
    if (value === null) address.searchParams.delete(name);
    else address.searchParams.set(name, value);
  }
  history.replaceState(history.state, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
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
    if (data.subject !== this.subject) {
      this.viewer?.destroy();
      Object.assign(this, { subject: data.subject, viewer: null, view: null, unreported: null });
    }
    const send = data.compact ? null : (message) => this.send(message);
    this.viewer ??= new TopicScopeViewer(parentElement, { compact: data.compact, send });
    this.scene = id;
    const unsaved = (globalThis.topicScopeOutbox?.pending(CHANNEL) ?? [])
      .filter(({ action }) => action.about?.collection === data.about?.collection)
      .map(({ action }) => action.message);
    const [view, listing] = [this.newView(data), data.extras.listing?.key];
    // Controls under the map can fill its panel, which may then be off the screen.
    const isNews = (listing && listing !== this.listing) || (view.selected && view.selected !== this.viewer.selected);
    if (isNews && this.viewer.scene === scene) this.viewer.element.scrollIntoView({ block: "nearest" });
    this.listing = listing;
    this.viewer.update(scene, view, { ...data.extras, unsaved });
  }

  /** Python's reading of the address, if it is news to the viewer. It lags behind the user, so it may be stale. */
  newView({ view, address }) {
    const isStale = this.view && (this.unreported || !isAt(address));
    if (isStale || Object.keys(view).every((name) => view[name] === this.view?.[name])) return {};
    this.view = view;
    return view;
  }

  /** The view goes into the address. Only the newest request matters. All else changes stored data. */
  send(message) {
    const { data, setStateValue } = this.component;
    if (message.type === "view") {
      this.view = this.unreported = message;
      if (!this.pause) this.report();
    } else if (message.type === "request") {
      this.request = { id: Math.random(), scene: this.scene, message };
      setStateValue("request", this.request);
    } else {
      topicScopeOutbox.send(CHANNEL, { about: data.about, message });
      this.show();
    }
  }

  report() {
    this.pause = this.unreported && setTimeout(() => this.report(), REPORT_EVERY_MS);
    if (!this.unreported) return;
    const { size, selected, mode } = this.unreported;
    this.unreported = null;
    replaceInAddress({ size: String(size), topic: selected, mode: mode === "map" ? null : mode });
    // The run for a new address carries no widget states, and may have cut short one that did.
    const { data, setStateValue } = this.component;
    if (this.request && this.request.id !== data.answered) setStateValue("request", this.request);
  }

  destroy() {
    clearTimeout(this.pause);
    removeEventListener(ARRIVAL, this.show);
    this.viewer?.destroy();
    this.viewer = null;
  }
}
