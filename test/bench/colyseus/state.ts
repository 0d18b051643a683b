// What our clients are sent, as @colyseus/schema state: the same tables, layers, events and input acks.

import { schema, t } from '@colyseus/schema';
import { requireMode } from '../../../shared/engine/mode/mode.ts';
import { INPUT_ACK } from '../../../shared/engine/net/input-queue.ts';
import { schemaOf } from '../../../shared/engine/world/rules.ts';
import { viewOf } from '../../../shared/engine/world/schema.ts';
import { TILE_PIXELS } from '../../../shared/engine/world/units.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { chooseFieldTypes } from './field-types.ts';

/** Events go round a ring in the state. As messages they would cost every client a second packet. */
const EVENT_RING = 32;
const CELL_TYPES = { u8: 'uint8', i8: 'int8', u16: 'uint16', i16: 'int16', i32: 'int32' };
const EVENT_TYPES = {
  kind: 'uint8',
  age: 'uint8',
  subject: 'number',
  seat: 'int8',
  x: 'int16',
  y: 'int16',
  value: 'number',
};

const entries = (items, entryOf) => Object.fromEntries(items.map(entryOf));
const define = (name, types) =>
  schema(
    entries(Object.entries(types), ([field, type]) => [field, t[type]()]),
    name,
  );

/** Compiled, so that it is as quick as the assignments that a game would spell out for each of its kinds. */
function compileCopy({ fields }) {
  return new Function('to', 'from', fields.map(({ name }) => `to.${name} = from.${name};`).join('\n'));
}

export function defineState(workload) {
  const view = viewOf(schemaOf(requireMode(MODES, workload.mode).rules));
  const types = chooseFieldTypes(workload, view.tables);
  types[INPUT_ACK.name] = { applied: 'number', heard: 'number', margin: 'number' };
  const tables = [...view.tables, INPUT_ACK].map((spec) => ({
    name: spec.name,
    Entity: define(spec.name, types[spec.name]),
    copy: compileCopy(spec),
  }));
  const Event = define('Event', EVENT_TYPES);
  const State = schema(
    {
      clock: t.number(),
      hash: t.int32(),
      eventCount: t.uint8(),
      events: t.array(Event),
      ...entries(tables, ({ name, Entity }) => [`${name}Table`, t.map(Entity)]),
      ...entries(view.layers, ({ name, type }) => [`${name}Layer`, t.array(CELL_TYPES[type])]),
    },
    'State',
  );
  return { view, tables, Event, State };
}

/** The entities are also kept by their numbers, since the state's own keys are strings. */
function syncTable({ Entity, copy, map, byId }, rows) {
  for (const row of rows) {
    let entity = byId.get(row.id);
    if (!entity) {
      entity = new Entity();
      byId.set(row.id, entity);
      map.set(String(row.id), entity);
    }
    copy(entity, row);
  }
  if (byId.size === rows.length) return;
  const alive = new Set(rows.map(({ id }) => id));
  for (const id of byId.keys()) {
    if (alive.has(id)) continue;
    byId.delete(id);
    map.delete(String(id));
  }
}

export function createState({ view, tables, Event, State }) {
  const state = new State();
  const copies = tables.map((table) => ({ ...table, map: state[`${table.name}Table`], byId: new Map() }));
  const layers = view.layers.map(({ name }) => ({ name, values: state[`${name}Layer`] }));
  state.eventCount = 0;
  for (let count = 0; count < EVENT_RING; count++) state.events.push(new Event());

  return {
    state,
    /** Call it for each new match. */
    loadLayers(world) {
      for (const { name, values } of layers) {
        world.layers[name].cells.forEach((value, index) => {
          if (index === values.length) values.push(value);
          else if (values[index] !== value) values[index] = value;
        });
      }
    },
    /** Call it once for each patch. It copies only the cells in the journal. Colyseus finds the fields that have changed. */
    sync(world, acks, events) {
      for (const table of copies) syncTable(table, world.tables[table.name] ?? acks);
      for (const { name, values } of layers) {
        const { journal, cells } = world.layers[name];
        if (journal.size === 0) continue;
        for (const [index, before] of journal) if (cells[index] !== before) values[index] = cells[index];
        journal.clear();
      }
      for (const { name, tick, subject, seat, x, y, value } of events) {
        const event = state.events[state.eventCount % EVENT_RING];
        state.eventCount = (state.eventCount + 1) % 256;
        event.kind = view.events.findIndex((spec) => spec.name === name);
        event.age = world.tick - tick;
        event.subject = subject;
        event.seat = seat;
        event.x = x * TILE_PIXELS;
        event.y = y * TILE_PIXELS;
        event.value = value;
      }
    },
  };
}
