import { chunkSpans } from '../../shared/engine/world/layer.ts';

/** The first field or cell in which two worlds differ, among the parts of `schema` that `counts`. */
export function firstDifference(schema, a, b, counts = (_part) => true) {
  for (const { name, fields } of schema.tables) {
    const counted = fields.filter(counts);
    if (counted.length === 0) continue;
    const [rowsA, rowsB] = [a.tables[name], b.tables[name]];
    if (rowsA.length !== rowsB.length) return `${name} has ${rowsA.length} and ${rowsB.length} entities`;
    for (const [i, row] of rowsA.entries()) {
      const key = ['id', ...counted.map((field) => field.name)].find(
        (field) => !Object.is(row[field], rowsB[i][field]),
      );
      if (key) return `${name} ${row.id}: ${key} is ${row[key]} and ${rowsB[i][key]}`;
    }
  }
  const held = [a.heldChunks, b.heldChunks].filter(Boolean);
  const common = [...(held[0] ?? [])].filter((chunk) => held.every((chunks) => chunks.has(chunk)));
  for (const { name, streamed } of schema.layers.filter(counts)) {
    const [layer, { cells }] = [a.layers[name], b.layers[name]];
    const spans =
      streamed && held.length > 0
        ? common.flatMap((chunk) => chunkSpans(a, layer, chunk))
        : [[0, cells.length]];
    for (const [start, end] of spans) {
      const bytes = (array) =>
        Buffer.from(
          array.buffer,
          array.byteOffset + start * array.BYTES_PER_ELEMENT,
          (end - start) * array.BYTES_PER_ELEMENT,
        );
      if (bytes(layer.cells).equals(bytes(cells))) continue;
      const i = cells.findIndex((value, index) => index >= start && value !== layer.cells[index]);
      return `${name}[${i}] is ${layer.cells[i]} and ${cells[i]}`;
    }
  }
  return undefined;
}
