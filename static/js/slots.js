/** Finding and filling the elements that a template marks with `data-slot`. */

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} name
 * @param {new () => T} [_type]
 */
export function slot(root, name, _type) {
  return /** @type {T} */ (root.querySelector(`[data-slot="${name}"]`));
}

/**
 * @param {ParentNode} root
 * @param {Record<string, string>} texts by slot
 */
export function fill(root, texts) {
  for (const [name, text] of Object.entries(texts)) slot(root, name).textContent = text;
}

/**
 * A copy of the element inside a `<template>`.
 * @param {ParentNode} root
 * @param {string} name the template's slot
 */
export function cloneTemplate(root, name) {
  const { content } = slot(root, name, HTMLTemplateElement);
  return /** @type {HTMLElement} */ (document.importNode(content, true).firstElementChild);
}
