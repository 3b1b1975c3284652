/** Makes a CRC that starts at zero and takes the highest bit first, which zlib's does not. */
function checksumOf(width: number, polynomial: number): (bytes: Buffer) => number {
  // A narrower sum is worked out in the top bits of 32.
  const unused = 32 - width;
  const table = Int32Array.from({ length: 256 }, (_entry, byte) => {
    let remainder = byte << 24;
    for (let bit = 0; bit < 8; bit++) {
      const overflows = remainder < 0;
      remainder <<= 1;
      if (overflows) remainder ^= polynomial << unused;
    }
    return remainder;
  });
  return (bytes) => {
    let sum = 0;
    for (let at = 0; at < bytes.length; at++)
      sum = (sum << 8) ^ (table[(sum >>> 24) ^ (bytes[at] ?? 0)] ?? 0);
    return sum >>> unused;
  };
}

export const flacChecksum: (bytes: Buffer) => number = checksumOf(16, 0x8005);
export const oggChecksum: (bytes: Buffer) => number = checksumOf(32, 0x04c11db7);
