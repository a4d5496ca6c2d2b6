const steps: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** Moves the focus among a container's items with the arrow keys, Home and End, and returns the item reached. */
export function moveFocus(event: KeyboardEvent, itemSelector: string): HTMLElement | undefined {
  const items = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>(itemSelector)];
  const step = steps[event.key];
  let next: HTMLElement | undefined;
  if (step) next = items.at((items.indexOf(event.target as HTMLElement) + step) % items.length);
  else if (event.key === "Home") next = items[0];
  else if (event.key === "End") next = items.at(-1);
  if (!next) return undefined;
  event.preventDefault();
  next.focus();
  return next;
}
