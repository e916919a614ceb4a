// The browser's side of connection.py. Other components use the global `topicScopeOutbox`:
//   send(channel, action)   queues any JSON for Python's `receive_actions`, and returns its id
//   pending(channel)        the actions that Python has not yet handled, as [{ id, action }]
// The window's event "topicscope-outbox" says that the pending actions have changed.

const CHECK_EVERY_MS = 500;
const SLOW_SAVE_MS = 2000;
const STORAGE_KEY = "topicscope-outbox";

// Streamlit has no interface for its connection, but states it on the page's root element.
const appState = () => document.querySelector("[data-test-connection-state]")?.dataset ?? {};
const isConnected = () => appState().testConnectionState === "CONNECTED";
const isIdle = () => isConnected() && appState().testScriptState === "notRunning";

/** Streamlit's dialog blames the internet, and covers a map that can still be read and edited. */
function closeConnectionDialog() {
  for (const title of isConnected() ? [] : document.querySelectorAll("[role=dialog] h2"))
    if (title.textContent === "Connection error") title.parentElement.querySelector("[aria-label=Close]")?.click();
}

/** Actions wait here, across reloads too, until Python's receipt names them. */
class Outbox {
  letters = JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "[]");
  senders = new Map();

  send(channel, action) {
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    this.keep([...this.letters, { id, channel, action, time: Date.now() }]);
    this.post(channel);
    return id;
  }

  pending(channel) {
    return this.letters.filter((letter) => letter.channel === channel);
  }

  post(channel) {
    const letters = this.pending(channel);
    if (letters.length && isConnected()) this.senders.get(channel)?.("letters", letters);
  }

  acknowledge(ids) {
    const rest = this.letters.filter(({ id }) => !ids.includes(id));
    if (rest.length < this.letters.length) this.keep(rest);
  }

  keep(letters) {
    this.letters = letters;
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(letters));
    dispatchEvent(new Event("topicscope-outbox"));
  }
}

/** Repeats what the server has missed, and tells the user what is not saved. */
class Watch {
  wasIdle = false;
  wasCut = false;

  constructor(outbox) {
    this.outbox = outbox;
    this.banner = Object.assign(document.createElement("p"), { className: "ts-connection", role: "status" });
    document.body.append(this.banner);
    setInterval(() => this.check(), CHECK_EVERY_MS);
    new MutationObserver(() => this.connectionChanged()).observe(document.body, {
      subtree: true,
      attributeFilter: ["data-test-connection-state"],
    });
    // A run that starts and ends between two checks must not pass for idleness.
    new MutationObserver(() => (this.wasIdle = false)).observe(document.body, {
      subtree: true,
      attributeFilter: ["data-test-script-state"],
    });
    new MutationObserver(closeConnectionDialog).observe(document.body, { subtree: true, childList: true });
    addEventListener("topicscope-outbox", () => this.showBanner());
    addEventListener("beforeunload", (event) => outbox.letters.length && !isConnected() && event.preventDefault());
  }

  connectionChanged() {
    // A restarted server knows nothing of this page, such as the files behind its download buttons.
    if (this.wasCut && isConnected()) this.redraw?.();
    this.wasCut = !isConnected();
    this.showBanner();
  }

  /** What is still amiss after two checks with no run going on was lost on the way. */
  check() {
    const address = new URLSearchParams(location.search).toString();
    // On the way to another page the address changes first. A redraw then would bring the old page back.
    const isLost = this.wasIdle && isIdle() && address === this.checkedAddress;
    [this.wasIdle, this.checkedAddress] = [isIdle(), address];
    this.showBanner();
    if (!isLost) return;
    for (const channel of this.outbox.senders.keys()) this.outbox.post(channel);
    if (this.drawnAddress === undefined || this.drawnAddress === address) this.redrawnFor = undefined;
    else if (this.redrawnFor !== address) {
      this.redrawnFor = address;
      dispatchEvent(new PopStateEvent("popstate"));
    }
  }

  showBanner() {
    const { letters } = this.outbox;
    const unsaved = letters.length === 1 ? "1 change is not saved yet" : `${letters.length} changes are not saved yet`;
    const elsewhere = letters.some(({ channel }) => !this.outbox.senders.has(channel));
    let text = "";
    if (!isConnected())
      text = letters.length
        ? `No connection to TopicScope. ${unsaved}. Keep this tab open until TopicScope is back.`
        : "No connection to TopicScope. If it was stopped, start it again, and this page will go on.";
    else if (letters.some(({ time }) => Date.now() - time > SLOW_SAVE_MS))
      text = elsewhere && isIdle() ? `${unsaved}. Go back to the page where you made it.` : `${unsaved}. Saving…`;
    if (this.banner.textContent !== text) this.banner.textContent = text;
  }
}

const outbox = (globalThis.topicScopeOutbox ??= new Outbox());
const watch = (globalThis.topicScopeWatch ??= new Watch(outbox));

// Each role may return what undoes it, which Streamlit calls when the element leaves the page.
const ROLES = {
  watch({ setStateValue }) {
    watch.redraw = () => setStateValue("redraw", Date.now());
  },
  address({ data }) {
    const drawn = (watch.drawnAddress = new URLSearchParams(data.parameters).toString());
    return () => watch.drawnAddress === drawn && (watch.drawnAddress = undefined);
  },
  // A state value would be sent again to a restarted server, and its actions would be repeated.
  sender({ data, setTriggerValue }) {
    outbox.senders.set(data.channel, setTriggerValue);
    return () => outbox.senders.get(data.channel) === setTriggerValue && outbox.senders.delete(data.channel);
  },
  receipt({ data }) {
    outbox.acknowledge(data.ids);
  },
};

export default (component) => ROLES[component.data.role](component);
