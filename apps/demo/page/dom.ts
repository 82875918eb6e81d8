/** Children that are strings become text nodes, so nothing that was said is ever parsed. */
export function element(tag: string, className: string, ...children: (Node | string)[]): Element {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

export function find<T extends Element>(root: ParentNode, selector: string, type: new () => T): T {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/** Sets the text only if it has changed, so that a screen reader does not announce it again. */
export function setText(node: Element, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

const NEAR_END_PX = 40;

/** Replaces only the children that differ, and keeps the newest in sight. */
export function setLog(log: Element, children: readonly Element[]): void {
  const follows = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END_PX;
  const grew = children.length > log.children.length;
  for (const [index, child] of children.entries()) {
    const old = log.children[index];
    if (!old) log.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  }
  while (log.children.length > children.length) log.lastElementChild?.remove();
  if (follows || grew) log.scrollTop = log.scrollHeight;
}
