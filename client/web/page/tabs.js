// Gives each open tab another of the profile's keys, so that two tabs are two players, and a tab
// that is reloaded or opened again is the same player. Web Locks would do it, but an http page has
// none.
import { tabValue } from "./dom.js";

const OBJECTION_MS = 150;

/**
 * Claims the number that this tab had, or else the lowest to which no other tab objects.
 * @returns {Promise<number>}
 */
export function claimKeyNumber() {
  const channel = new BroadcastChannel("carom-keys");
  const claim = { number: Number(tabValue("key")) || 1, since: 0, tab: Math.random() };
  const taken = new Set();
  let isSettled = false;
  let timer = 0;

  return new Promise((resolve) => {
    function announce() {
      claim.since = Date.now();
      tabValue("key", String(claim.number));
      channel.postMessage(claim);
      window.clearTimeout(timer);
      timer = window.setTimeout(() => {
        isSettled = true;
        resolve(claim.number);
      }, OBJECTION_MS);
    }

    function giveWay() {
      taken.add(claim.number);
      for (claim.number = 1; taken.has(claim.number); ) claim.number++;
      announce();
      if (isSettled) location.reload(); // the other tab was too busy to object in time
    }

    // The older of two claims stands.
    channel.onmessage = (/** @type {MessageEvent<typeof claim>} */ { data: other }) => {
      if (other.number !== claim.number) return;
      if ((other.since - claim.since || other.tab - claim.tab) < 0) giveWay();
      else channel.postMessage(claim);
    };
    announce();
  });
}
