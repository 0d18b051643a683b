import { expect, test } from 'vitest';
import { defineKind, field, SEAT } from '../../../../shared/engine/world/entities.ts';
import { defineEvent } from '../../../../shared/engine/world/events.ts';
import { defineLayer } from '../../../../shared/engine/world/layer.ts';
import { defineLaw, defineRules } from '../../../../shared/engine/world/rules.ts';

const SAND = defineLayer('sand', 'predicted');
const HEAT = defineLayer('heat', 'private');
const CRAB = defineKind('crab', { x: field.predicted() });
const GULL = defineKind('gull', { x: field.shown() });
const PINCH = defineEvent('pinch', 'predicted');

const law = (name, needs, visibility = 'predicted') => defineLaw(name, visibility, needs, () => {});
const rulesOf = (spec) =>
  defineRules({ name: 'beach', version: 1, laws: [], join() {}, leave() {}, ...spec });

test('rules collect what their laws need, once each and in order of first need', () => {
  const laws = [law('walk', [SEAT, CRAB, SAND, PINCH]), law('bake', [HEAT, SAND, CRAB], 'shown')];
  expect(rulesOf({ laws, needs: [GULL] })).toMatchObject({
    layers: [SAND, HEAT],
    kinds: [GULL, CRAB],
    events: [PINCH],
  });
});

test('the named parts come first, in the order given', () => {
  const { layers, kinds } = rulesOf({
    needs: [SAND, HEAT, CRAB, GULL],
    order: { layers: ['heat'], kinds: ['gull', 'crab'] },
  });
  expect([layers, kinds]).toEqual([
    [HEAT, SAND],
    [GULL, CRAB],
  ]);
});

test('rules can stream a layer that a law declares whole', () => {
  const { layers } = rulesOf({ laws: [law('dig', [SAND])], streamed: [SAND], areasOfInterest: () => [] });
  expect(layers).toEqual([{ ...SAND, streamed: true }]);
});

test.each([
  ['two laws are named "walk"', { laws: [law('walk', []), law('walk', [])] }],
  ['the predicted law "walk" needs "heat", which is private', { laws: [law('walk', [HEAT])] }],
  [
    'the predicted law "walk" needs "egg", which is private',
    { laws: [law('walk', [defineKind('egg', { age: field.private() })])] },
  ],
  [
    'the law "walk" needs something that is not a layer, a kind or an event',
    { laws: [law('walk', [undefined])] },
  ],
  [
    'two different kinds are named "crab"',
    { laws: [law('walk', [CRAB])], needs: [{ ...GULL, name: 'crab' }] },
  ],
  ['two different kinds are named "seat"', { needs: [{ ...GULL, name: 'seat' }] }],
  ['two different layers are named "sand"', { needs: [SAND, defineLayer('sand', 'shown')] }],
  ['two different events are named "pinch"', { needs: [PINCH, defineEvent('pinch', 'shown')] }],
  ['"wet sand" is not a valid name for layers', { needs: [defineLayer('wet sand', 'shown')] }],
  ['the kind "crab" cannot have a field named "id"', { needs: [defineKind('crab', { id: field.shown() })] }],
  ['the order of kinds names "gull", which nothing needs', { needs: [CRAB], order: { kinds: ['gull'] } }],
  ['the layer "sand" is streamed, but no function says', { streamed: [SAND] }],
  [
    'the cells of the streamed layer "air" do not divide a chunk',
    { streamed: [defineLayer('air', 'shown', { tilesPerCell: 5 })] },
  ],
])('defining rules fails where %s', (fault, spec) => {
  expect(() => rulesOf(spec)).toThrow(`In the rules "beach", ${fault}`);
});
