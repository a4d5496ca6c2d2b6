/** A play button followed by a cursor. */
export function Logo({ size = 24 }: { size?: number }) {
  return (
    <svg viewBox="0 0 32 32" width={size} height={size} aria-hidden="true" stroke-linejoin="round">
      <rect width="32" height="32" rx="8" fill="#0b7a6b" />
      <path d="M8 9.5v13l10-6.5z" fill="#fff" stroke="#fff" stroke-width="2" />
      <path d="M19.5 22.5H25" stroke="#ffd479" stroke-width="2.5" stroke-linecap="round" />
    </svg>
  );
}
