// Elements are built from text nodes, never from HTML, so that a word stays a word.
const byId = (id) => document.getElementById(id);
function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}
