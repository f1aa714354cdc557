// Offers this device's time and zone to a kiosk that has none.
const form = document.querySelector("#clock");

// A browser may know a zone by an older name than the kiosk does.
function nameInBrowser(timeZone) {
  try {
    return new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
  } catch {
    return "";
  }
}

form.hidden = false;
form.addEventListener("submit", () => {
  const zones = form.dataset.zones.trim().split(" ");
  const own = nameInBrowser(undefined);
  form.elements.zone.value = zones.includes(own) ? own : (zones.find((zone) => nameInBrowser(zone) === own) ?? "");
  form.elements.time.value = Date.now();
});
