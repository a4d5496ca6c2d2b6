// Runs before the first paint, so that a chosen theme never flashes the other. It is a classic script, so it has no imports.
try {
  document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("tryout:theme") ?? '"auto"');
} catch {
  // Without storage there is no choice to apply.
}
