// Dice for every game but the Daily Tray.

/** Five fair dice from the browser's secure random numbers. */
export function fairRow() {
  const row = [];
  while (row.length < 5) {
    const [byte] = crypto.getRandomValues(new Uint8Array(1));
    // 256 is no multiple of 6: keeping the last four bytes would favour the low faces.
    if (byte < 252) row.push((byte % 6) + 1);
  }
  return row;
}
