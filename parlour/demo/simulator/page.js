// Follows simcord's own script, and shares its names.
document.title = "Parlour demo";

// An update redraws a message's buttons, and one that is replaced between press and release gets no click.
// So updates wait for the release.
{
  const longestPress = 1000;
  const fetchNow = window.fetch;
  let released = Promise.resolve();
  addEventListener("pointerdown", () => {
    released = new Promise((resolve) => {
      for (const end of ["click", "pointercancel"]) addEventListener(end, () => setTimeout(resolve), { once: true, capture: true });
      setTimeout(resolve, longestPress);
    });
  }, { capture: true });
  window.fetch = async (...request) => {
    const response = await fetchNow(...request);
    if (request[0] === "/api/state") await released;
    return response;
  };
}
