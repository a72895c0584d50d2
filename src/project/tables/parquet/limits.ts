export const MOST_BYTES = 500 * 2 ** 20;
export const MOST_VALUES = 20_000_000;

/** The decoder's exit code for a file past either. Node itself uses none above 14. */
export const TOO_LARGE = 20;
