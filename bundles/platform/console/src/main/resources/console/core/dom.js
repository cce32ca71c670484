// Builds and updates elements. A string only ever becomes text or an attribute's value.

const SVG = "http://www.w3.org/2000/svg";
const HANDLERS = ["onclick", "onsubmit", "oninput", "onchange"];

/** An HTML element such as `h("a.plain#home", {href}, "text", child)`. Attributes are optional. */
export function h(selector, ...contents) {
  return build((tag) => document.createElement(tag), selector, contents);
}

/** The same for SVG. */
export function s(selector, ...contents) {
  return build((tag) => document.createElementNS(SVG, tag), selector, contents);
}

/** Gives a parent these children, but keeps focus, selection and what was typed. */
export function patch(parent, ...children) {
  const fresh = nodes(children);
  fresh.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) {
      parent.append(node);
    } else if (old.nodeName === node.nodeName && old.dataset?.key === node.dataset?.key) {
      update(old, node);
    } else {
      old.replaceWith(node);
    }
  });
  [...parent.childNodes].slice(fresh.length).forEach((old) => old.remove());
}

/** A page that is one function of its data. */
export function livePage(view) {
  const element = h("div.page");
  return { element, render: (argument) => patch(element, view(argument)) };
}

function build(create, selector, contents) {
  const [tag, ...marks] = selector.split(/(?=[.#])/);
  const element = create(tag);
  const attributes = contents[0]?.constructor === Object ? contents.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (HANDLERS.includes(name)) {
      element[name] = value;
    } else if (value !== false && value != null) {
      element.setAttribute(name, value);
    }
  }
  for (const mark of marks) {
    if (mark.startsWith("#")) {
      element.id = mark.slice(1);
    } else {
      element.classList.add(mark.slice(1));
    }
  }
  element.append(...nodes(contents));
  return element;
}

/** What is left out keeps its place, so that its coming and going moves no sibling. */
function nodes(children) {
  return children
    .flat(Infinity)
    .map((child) =>
      child instanceof Node ? child : new Text(child === false ? "" : (child ?? "")),
    );
}

function update(old, fresh) {
  if (old instanceof Text) {
    if (old.data !== fresh.data) {
      old.data = fresh.data;
    }
    return;
  }
  old
    .getAttributeNames()
    .filter((name) => !fresh.hasAttribute(name))
    .forEach((name) => old.removeAttribute(name));
  [...fresh.attributes]
    .filter(({ name, value }) => old.getAttribute(name) !== value)
    .forEach(({ name, value }) => old.setAttribute(name, value));
  HANDLERS.forEach((name) => (old[name] = fresh[name]));
  patch(old, [...fresh.childNodes]);
}
