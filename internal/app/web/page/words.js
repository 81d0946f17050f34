// Numbers and sentences, as they are read and shown.

/** The most digits that are shown whole. */
const mostDigits = 27;

/**
 * Returns a number with its thousands parted. A huge one keeps both ends, so that neighbours differ.
 * @param {string | bigint} number
 */
export function figure(number) {
  const whole = BigInt(number).toLocaleString("en");
  const digits = String(number).replace("-", "").length;
  if (digits <= mostDigits) return whole;
  const groups = whole.split(",");
  return `${groups.slice(0, 2)},…,${groups.slice(-2)} (${digits} digits)`;
}

/**
 * Reads a number such as 1,000, 1e9, 2^64 or 10^18 + 1.
 * @param {string} text
 */
export function parseGeneration(text) {
  const number = /^(-?)(\d{1,3}(?:[, _]\d{3})+|\d{1,999})(?:\s*([e^])\s*(\d{1,3}))?(?:\s*([+-])\s*(\d{1,999}))?$/i;
  const match = number.exec(text.trim());
  if (!match) throw new Error("give a whole number, such as 1000, 1e9, 2^64 or 10^18 + 1");
  const [, sign, digits, operator, exponent = "0", termSign = "", term = "0"] = match;
  const base = BigInt(digits.replace(/\D/g, ""));
  const power = operator === "^" ? base ** BigInt(exponent) : base * 10n ** BigInt(exponent);
  return (sign ? -power : power) + BigInt(termSign + term);
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
