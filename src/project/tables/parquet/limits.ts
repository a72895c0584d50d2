export const MOST_BYTES = 500 * 2 ** 20;
export const MOST_VALUES = 20_000_000;
/** Decoded, a footer takes many times its length. */
export const MOST_FOOTER_BYTES = 16 * 2 ** 20;

/** The decoder's exit code for a file with too many bytes or values. Node itself uses none above 14. */
export const TOO_LARGE = 20;
