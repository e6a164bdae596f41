// What every widget shares. A widget's last script ends with `export default mount(name, draw)`,
// where draw(frame, ui) returns a tree of h() nodes, and is called again after every change.

const SVG = "http://www.w3.org/2000/svg";
const ALPHABET = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** h("button.primary", {onclick}, "Guess"). Text is only ever text: nothing is parsed as HTML. */
function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const hasProps = rest[0]?.constructor === Object && !rest[0].isNode;
  const props = hasProps ? { ...rest.shift() } : {};
  props.class = [...classes, props.class].flat().filter(Boolean).join(" ") || null;
  // A child that is switched off keeps its place, so its neighbours keep their focus and text.
  const children = rest.flat(Infinity).map((c) => (c?.isNode ? c : c || c === 0 ? String(c) : ""));
  return { isNode: true, tag: tag || "div", props, children };
}

/** Makes an element's children match the nodes. A changed `key` makes a fresh element. */
function patch(parent, nodes) {
  nodes.forEach((node, index) => {
    let el = parent.childNodes[index];
    const isText = typeof node === "string";
    const fits = isText
      ? el?.nodeType === Node.TEXT_NODE
      : el?.localName === node.tag && el.hxProps.key === node.props.key;
    if (!fits) {
      const fresh = isText ? document.createTextNode("") : createElement(node.tag, parent);
      el ? el.replaceWith(fresh) : parent.append(fresh);
      el = fresh;
    }
    if (!isText) update(el, node);
    else if (el.data !== node) el.data = node;
  });
  while (parent.childNodes.length > nodes.length) parent.lastChild.remove();
}

function createElement(tag, parent) {
  const isSvg = tag === "svg" || parent.namespaceURI === SVG;
  const el = isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
  el.hxProps = {};
  return el;
}

function update(el, { props, children }) {
  const old = el.hxProps;
  el.hxProps = props;
  patch(el, children);
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (value === old[name] || name === "key" || name === "after") continue;
    if (name.startsWith("on")) el[name] = value ?? null;
    else if (name === "value" || name === "checked") el[name] = value ?? "";
    else if (value == null || (value === false && !name.startsWith("aria-"))) el.removeAttribute(name);
    else el.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
  }
  // `after` gets the element once the whole tree is drawn: to scroll it, or paint a canvas.
  if (props.after) queueMicrotask(() => props.after(el));
}

/**
 * draw's `ui` holds: act(name, details), which runs `_on_name` in Python and resolves to whether
 * it worked; local, for what only this page needs; redraw(); error; busy; and root.
 */
function mount(name, draw) {
  function render({ model, el }) {
    const root = createElement("div", el);
    root.className = `hx hx-${name} ${LOOK}`;
    root.tabIndex = -1;
    root.dataset.lmSuppressShortcuts = "true"; // Or JupyterLab takes the keys.
    root.onkeydown = (event) => {
      // Shortcuts aimed at the focused element ignore that attribute: X would cut the cell.
      if (!event.ctrlKey && !event.metaKey && event.key !== "Escape") event.stopPropagation();
      // JupyterLab cancels Enter's usual effect on a button or a text box inside a cell.
      const { target } = event;
      const isButton = target.localName === "button";
      if (event.key !== "Enter" || !(isButton || (target.localName === "input" && target.form))) return;
      event.preventDefault();
      if (!event.repeat) isButton ? target.click() : target.form.requestSubmit();
    };
    el.append(root);

    let frame = null;
    const waiting = new Map();
    const ui = { root, local: {}, error: "", busy: false, act, redraw };

    function redraw() {
      const hadFocus = root.contains(document.activeElement);
      root.ariaBusy = ui.busy = waiting.size > 0;
      patch(root, [frame ? draw(frame, ui) : asleep()]);
      const focused = document.activeElement;
      if (hadFocus && (!root.contains(focused) || focused === root || focused.disabled))
        (root.querySelector("[data-focus]:not(:disabled)") ?? root).focus({ preventScroll: true });
    }

    function asleep() {
      const advice = "Waiting for the kernel. If it has been restarted, run this cell again.";
      return h(".asleep", h("pre", model.get("_record")), h("p.quiet", ui.error || advice));
    }

    function act(action, details = {}) {
      const ticket = Math.random().toString(36);
      const noAnswer = setTimeout(() => {
        ui.error = "No answer yet: the kernel is busy. If it has been restarted, run this cell again.";
        redraw();
      }, 8000);
      const done = new Promise((resolve) => waiting.set(ticket, resolve));
      root.ariaBusy = ui.busy = true;
      model.send({ action, details, ticket });
      return done.finally(() => clearTimeout(noAnswer));
    }

    function receive(message) {
      const resolve = waiting.get(message.ticket);
      waiting.delete(message.ticket);
      frame = message.frame ?? frame;
      ui.error = message.error;
      redraw();
      resolve?.(!message.error);
    }

    model.on("msg:custom", receive);
    redraw();
    act("show");
    return () => model.off("msg:custom", receive);
  }
  return { render };
}

const number = (value) => value.toLocaleString("en");
const count = (value, noun, plural = `${noun}s`) => `${number(value)} ${value === 1 ? noun : plural}`;
const sentence = (text) => text[0].toUpperCase() + text.slice(1);

const button = (label, onclick, props = {}) => h("button", { type: "button", onclick, ...props }, label);

/** The one line that says what to do next, or what went wrong. */
const statusLine = (ui, text, tone) =>
  ui.error
    ? h("p.status.error", { role: "alert", key: "error" }, h("b", "⚠ "), ui.error)
    : h("p.status", { role: "status", class: tone }, text);

/** A text box and its button. If `submit(text)` resolves to false, the text comes back. */
function entryForm(label, action, submit, inputProps = {}) {
  async function onsubmit(event) {
    event.preventDefault();
    const input = event.currentTarget.querySelector("input");
    const text = input.value;
    input.value = "";
    input.focus({ preventScroll: true });
    if (!(await submit(text)) && !input.value) {
      input.value = text;
      input.select();
    }
  }
  const props = { "aria-label": label, autocomplete: "off", spellcheck: "false", "data-focus": true };
  return h("form.row", { onsubmit }, h("input.word", { ...props, ...inputProps }), h("button.primary", action));
}
