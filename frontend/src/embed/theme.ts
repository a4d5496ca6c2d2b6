/** Gives a widget the theme that its element asks for, or else that of the page around it, also after a switch. */
export function followTheme(host: HTMLElement, container: HTMLElement): void {
  function apply() {
    const asked = host.getAttribute("theme");
    container.dataset.theme = asked === "light" || asked === "dark" ? asked : hasLightText(host) ? "dark" : "light";
  }
  const observer = new MutationObserver(apply);
  for (const element of [document.documentElement, document.body, host])
    observer.observe(element, { attributes: true });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", apply);
  apply();
}

// The system's preference says nothing of a page that ignores it. A canvas reads a colour in any notation.
function hasLightText(host: HTMLElement): boolean {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  if (!canvas) return false;
  canvas.fillStyle = getComputedStyle(host.parentElement ?? host).color;
  canvas.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = canvas.getImageData(0, 0, 1, 1).data;
  return red + green + blue > 3 * 140;
}
