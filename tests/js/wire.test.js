import assert from "node:assert/strict";
import test from "node:test";
import { packFrame, unpackAnswer } from "../../static/js/transport/wire.js";

const hex = (digits) => Buffer.from(digits.replaceAll(" ", ""), "hex");

/** The answer to frame 258, laid out as docs/live.md says, with its arrays given in hex. */
function answer(header, ...arrays) {
  const json = JSON.stringify(header);
  const text = Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)));
  const prefix = hex("02010000 00000000");
  prefix.writeUInt32LE(text.length, 4);
  return new Uint8Array(Buffer.concat([prefix, text, ...arrays.map(hex)])).buffer;
}

test("a frame is its number, its header's length, its header and its file", () => {
  const message = packFrame(0x01020304, { k: 5 }, Uint8Array.of(0xff, 0xd8).buffer);
  assert.deepEqual(Buffer.from(message), hex("04030201 07000000 7b226b223a357d ffd8"));
});

test("a header's length counts bytes, and a frame needs no file", () => {
  const message = packFrame(2 ** 32 - 1, { a: "σ" });
  assert.deepEqual(Buffer.from(message), hex("ffffffff 0a000000 7b2261223a22cf83227d"));
});

test("a text answer is JSON", () => {
  assert.deepEqual(unpackAnswer('{"type":"dropped","frame":7}'), { type: "dropped", frame: 7 });
});

test("a result's arrays are 1, 2 or 4 bytes wide, and each is padded to 4 bytes", () => {
  const arrays = [
    ["values", 1, 3],
    ["lengths", 2, 3],
    ["colours", 1, 6],
    ["ids", 4, 2],
  ];
  const { map, ...rest } = unpackAnswer(
    answer(
      { width: 100, height: 3, count: 2, arrays, stopped: "finished", parameters: { k: 5 } },
      "00 01 00 00",
      "0101 2800 0300 0000",
      "ff0000 0080ff 0000",
      "07000000 00000100",
    ),
  );
  assert.deepEqual(rest, { type: "result", frame: 258, stopped: "finished", parameters: { k: 5 } });
  assert.deepEqual([map.width, map.height, map.count], [100, 3, 2]);
  assert.deepEqual([...map.runs.values], [0, 1, 0]);
  assert.deepEqual([...map.runs.lengths], [257, 40, 3]);
  assert.deepEqual([...map.colours], [255, 0, 0, 0, 128, 255]);
  assert.deepEqual([...map.ids], [7, 65536]);
  assert.equal(map.edges, undefined);
});

test("an edge detector's pixels come as a second map", () => {
  const arrays = [
    ["values", 1, 1],
    ["lengths", 1, 1],
    ["edge_values", 1, 3],
    ["edge_lengths", 1, 3],
  ];
  const header = { width: 2, height: 2, count: 1, arrays };
  const { map } = unpackAnswer(answer(header, "00000000", "04000000", "00010000", "01020100"));
  assert.deepEqual([...map.labels], [0, 0, 0, 0]);
  assert.deepEqual([...map.edges.labels], [0, 1, 1, 0]);
  assert.deepEqual([...map.edges.areas], [2, 2]);
});
