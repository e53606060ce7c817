import assert from "node:assert/strict";
import test from "node:test";
import { LabelMap } from "../../static/js/views/label-map.js";

// 0 0 1
// 1 2 0    The run of ones spans two rows, and label 3 has no pixel.
const SIZE = { width: 3, height: 2 };
const FIELDS = { ...SIZE, count: 4, labels: { values: [0, 1, 2, 0], lengths: [2, 2, 1, 1] } };

test("runs expand to one label a pixel, in raster order", () => {
  assert.deepEqual(new LabelMap(FIELDS).labels, Uint32Array.of(0, 0, 1, 1, 2, 0));
});

test("an area adds up all the runs of its label, however often it is read", () => {
  const map = new LabelMap(FIELDS);
  assert.deepEqual([...map.areas, ...map.areas], [3, 2, 1, 0, 3, 2, 1, 0]);
});

test("a table paints each label into the given pixels", () => {
  const pixels = new Uint32Array(6);
  new LabelMap(FIELDS).expand(pixels, [7, 0xff0000ff, 9, 5]);
  assert.deepEqual([...pixels], [7, 7, 0xff0000ff, 0xff0000ff, 9, 7]);
});

test("a point has the label of the pixel that holds it", () => {
  const map = new LabelMap(FIELDS);
  assert.equal(map.labelAt(0, 0), 0);
  assert.equal(map.labelAt(1.99, 0.99), 0);
  assert.equal(map.labelAt(2, 0), 1);
  assert.equal(map.labelAt(1.5, 1), 2);
});

test("a point outside the map has no label", () => {
  const map = new LabelMap(FIELDS);
  for (const outside of [-0.01, 3, Number.NaN]) assert.equal(map.labelAt(outside, 0), null);
  for (const outside of [-0.01, 2, Number.NaN]) assert.equal(map.labelAt(0, outside), null);
});

test("enlarging turns each pixel into a square", () => {
  const large = new LabelMap(FIELDS).enlarged(2);
  assert.deepEqual([large.width, large.height], [6, 4]);
  assert.equal(large.labels.join(""), ["000011", "000011", "112200", "112200"].join(""));
  assert.deepEqual([...large.areas], [12, 8, 4, 0]);
});

test("enlarging keeps colours and identities, and enlarges the edges too", () => {
  const edges = new LabelMap({ ...SIZE, count: 2, labels: { values: [0, 1], lengths: [5, 1] } });
  const colours = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
  const large = new LabelMap({ ...FIELDS, colours, ids: [40, 30, 20, 10], edges }).enlarged(2);
  assert.deepEqual(large.colours, colours);
  assert.deepEqual(large.ids, [40, 30, 20, 10]);
  assert.equal(large.edges.labels.join(""), ["000000", "000000", "000011", "000011"].join(""));
});

test("a map is resized by nearest neighbour, to any size", () => {
  const labels = { values: [0, 1, 2], lengths: [2, 2, 4] };
  const map = new LabelMap({ width: 4, height: 2, count: 3, labels });
  assert.deepEqual([...map.resized(2, 2).labels], [0, 1, 2, 2]);
  assert.deepEqual([...map.resized(6, 1).labels], [2, 2, 2, 2, 2, 2]);
  assert.deepEqual([...map.resized(6, 4).labels.slice(6, 13)], [0, 0, 0, 1, 1, 1, 2]);
});
