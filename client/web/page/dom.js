// Access to what index.html holds.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`index.html has no #${id}`);
  return found;
}

/** @param {string} name Of a meta tag. */
export function setting(name) {
  return document.querySelector(`meta[name="${name}"]`)?.getAttribute("content") ?? "";
}

/**
 * What lasts for a tab's reloads. Where the browser forbids storage, nothing does.
 * @param {string} key
 * @param {string} [value] To set it to.
 */
export function tabValue(key, value) {
  try {
    if (value !== undefined) sessionStorage.setItem(`carom-${key}`, value);
    return sessionStorage.getItem(`carom-${key}`) ?? "";
  } catch {
    return "";
  }
}
