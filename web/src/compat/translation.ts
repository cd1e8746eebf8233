// A browser's translator swaps each text node for nodes of its own. Preact would go on updating the node that it made,
// and the page would freeze. So once a translator is seen at work, every text gets an element to itself, which is
// replaced whole when the text changes. Until then the page has no such elements.
import { type ComponentChildren, Fragment, h, options, type VNode } from "preact";

const HOLDER = "x-text";
/** These can hold no element, or none that would show. */
const TEXT_ONLY = new Set([HOLDER, "option", "textarea", "title", "text", "tspan"]);
/** Names are in <bdi>; codes, commands and glyphs are in the others. */
const VERBATIM_TAGS = new Set(["bdi", "code", "kbd", "pre"]);
const VERBATIM_CLASS = /(^| )(mono|room-code|avatar|logo)( |$)/;

let translated = false;

const isText = (child: ComponentChildren) => typeof child === "string" || typeof child === "number";

/** Joins neighbouring texts, so that they are translated as one phrase. Other children keep their index and state. */
function holdTexts(children: ComponentChildren): ComponentChildren {
  const list: ComponentChildren[] = Array.isArray(children) ? children : [children];
  let phrase = "";
  return list.map((child, index) => {
    if (!isText(child)) return Array.isArray(child) ? holdTexts(child) : child;
    phrase += child;
    if (isText(list[index + 1])) return null;
    const text = phrase;
    phrase = "";
    return text.trim() ? h(HOLDER, { key: `${index} ${text}` }, text) : text;
  });
}

function adapt({ type, props }: VNode<{ class?: string; translate?: boolean }>) {
  if (typeof type === "string") {
    if (VERBATIM_TAGS.has(type) || VERBATIM_CLASS.test(props.class ?? "")) {
      props.translate = false;
    }
    if (translated && !TEXT_ONLY.has(type)) props.children = holdTexts(props.children);
  } else if (translated && type === Fragment) {
    props.children = holdTexts(props.children);
  }
}

function undo(changes: MutationRecord[]) {
  for (const { target, addedNodes, removedNodes, nextSibling } of changes.reverse()) {
    for (const node of addedNodes) node.parentNode?.removeChild(node);
    for (const node of removedNodes) target.insertBefore(node, nextSibling?.parentNode === target ? nextSibling : null);
  }
}

/** Calls draw, which renders the whole page into root, now and once more if the page is ever translated. */
export function drawTranslatably(root: Element, draw: () => void): void {
  const next = options.vnode;
  options.vnode = (vnode) => {
    adapt(vnode);
    next?.(vnode);
  };
  draw();

  function notice(changes: MutationRecord[]) {
    if (!changes.some(({ removedNodes }) => [...removedNodes].some((node) => node instanceof Text))) return;
    observer.disconnect();
    undo(changes);
    translated = true;
    draw();
  }
  const observer = new MutationObserver(notice);
  observer.observe(root, { childList: true, subtree: true });

  // Preact's own changes are taken off the observer's list, which leaves those of others.
  options.debounceRendering = (update) =>
    queueMicrotask(() => {
      notice(observer.takeRecords());
      try {
        update();
      } finally {
        observer.takeRecords();
      }
    });
}
