/**
 * Handles `touchmove` where the page reads drags itself. Even with `touch-action: none`, Chromium starts a fling
 * after a quick swipe, and swallows the next tap as the one that stops it.
 */
export const preventFling = (event: TouchEvent): void => event.preventDefault();
