// Half of Python's memory is zeros, which need be neither stored nor read back.
const BLOCK = 65_536;

// The whole size, the count of the blocks that hold anything, their places, and then those blocks.
export function withoutZeros(memory) {
  const places = [], blocks = [];
  for (let place = 0; place < memory.length; place += BLOCK) {
    const block = memory.subarray(place, place + BLOCK);
    if (block.some(Boolean)) places.push(place), blocks.push(block);
  }
  return new Blob([Uint32Array.of(memory.length, places.length, ...places), ...blocks]);
}

export function withZeros(stored) {
  const [size, count] = new Uint32Array(stored, 0, 2);
  const memory = new Uint8Array(size), blocks = new Uint8Array(stored, 4 * (2 + count));
  new Uint32Array(stored, 8, count).forEach((place, n) => {
    memory.set(blocks.subarray(n * BLOCK, (n + 1) * BLOCK), place);
  });
  return memory;
}
