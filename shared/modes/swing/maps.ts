import { sin } from '../../engine/math/scalar.ts';
import { vec } from '../../engine/math/vec2.ts';
import type { BuiltInMap } from '../../engine/mode/mode.ts';
import {
  above,
  below,
  box,
  curve,
  ellipse,
  fill,
  mirrored,
  stroke,
  union,
} from '../../physics/terrain/paint.ts';
import { defineMap, globes, islands, leaf, leaves, place, rings, route, spikes } from './map-parts.ts';

/**
 * Gently downhill under an unbroken roof of leaves, so that every throw upward catches and every fall is soft.
 * The one brook comes just after a checkpoint.
 */
const WILLOWS = defineMap(
  'willows',
  [328, 52],
  (canvas) => {
    const roof = (x: number): number => 17 + 0.045 * x;
    fill(canvas, leaves(roof));
    const bank = curve([0, -22], [8, 0], [230, 0], [236, 20], [248, 20], [254, 0], [318, 0], [328, -22]);
    // The lawn has no hollow in which a ball could come to rest.
    fill(
      canvas,
      below((x) => roof(x) + 14.5 + 0.35 * sin(x / 8) + bank(x)),
    );
  },
  [
    ...route(
      [16, 28],
      [66, 27.5, 0, 6.5],
      [122, 30, 0, 6.5],
      [178, 32.5, 0, 6.5],
      [226, 34.5, 0, 6.5],
      [300, 38, 0, 6.5],
    ),
    ...rings([150, 33, -10], [276, 38, -10]),
  ],
);

/** Islands at an even beat over soft hills, with the first pond only after the second checkpoint. */
const MEADOW = defineMap(
  'meadow',
  [416, 56],
  (canvas) => {
    const hills = curve(
      [0, 22],
      [12, 37],
      [45, 40],
      [75, 35],
      [105, 41],
      [140, 36],
      [160, 39],
      [172, 58],
      [184, 58],
      [198, 38],
      [225, 34],
      [250, 41],
      [268, 38],
      [280, 58],
      [304, 58],
      [318, 38],
      [345, 35],
      [372, 41],
      [400, 39],
      [416, 20],
    );
    fill(canvas, below(hills));
    fill(
      canvas,
      islands(
        [29, 16, 7],
        [48, 17, 5],
        [67, 15, 6],
        [88, 16, 8],
        [109, 18, 5],
        [128, 16, 6],
        [148, 15, 6],
        [165, 19, 5],
        [180, 18, 7],
        [201, 16, 5],
        [221, 13, 8],
        [242, 16, 5],
        [262, 17, 6],
        [282, 19, 6],
        [299, 18, 5],
        [318, 16, 6],
        [340, 14, 8],
        [361, 17, 5],
        [381, 16, 7],
        [399, 17, 5],
      ),
    );
  },
  [
    ...route(
      [20, 27],
      [88, 30, 0, 12],
      [148, 28, 0, 12],
      [221, 27, 0, 12],
      [262, 30, 0, 12],
      [340, 28, 0, 12],
      [392, 30, 0, 13],
    ),
    ...rings([58, 28, -15], [117, 30, -20], [189, 30, -25], [291, 31, -25], [352, 29, -15]),
    ...place('star', [128, 25], [242, 24]),
    ...place('cloud', [99, 12], [210, 9], [309, 12]),
  ],
);

/** Out along an upper gallery, down the well, and home over the underground lake. */
const GROTTO = defineMap(
  'grotto',
  [256, 96],
  (canvas) => {
    const rough = (x: number): number => 0.5 * sin(x * 0.45) + 0.25 * sin(x * 1.1);
    const roof = curve([10, 10], [45, 6], [80, 13], [115, 7], [150, 14], [190, 6], [235, 9]);
    const floor = curve([10, 31], [50, 35], [82, 33], [115, 38], [150, 34], [185, 33], [212, 40]);
    const vault = curve([10, 60], [45, 57], [80, 63], [115, 55], [150, 62], [185, 57], [212, 52]);
    const bed = curve(
      [8, 82],
      [38, 84],
      [52, 99],
      [72, 99],
      [84, 86],
      [96, 99],
      [138, 99],
      [152, 85],
      [166, 99],
      [184, 99],
      [204, 86],
      [246, 78],
    );
    const ceiling = above((x) => roof(x) + rough(x));
    fill(canvas, ceiling, below(bed), box(0, 0, 6, 96), box(250, 0, 6, 96));
    fill(canvas, (x) => (x < 212 ? [floor(x), vault(x) + rough(x)] : []), ellipse(vec(211, 46), 8, 6.4));
    fill(canvas, ellipse(vec(4, 20), 5, 16), ellipse(vec(4, 72), 5, 16));
    const arc = (across: number): number => 39 * Math.sqrt(Math.max(0, 1 - across * across));
    fill(canvas, (x) => (x > 226 ? [0, 46 - arc((x - 226) / 24)] : []));
    fill(canvas, (x) => (x > 218 ? [46 + arc((x - 218) / 32), 96] : []));
    fill(canvas, spikes(5, 4, [38, 15], [62, 17], [104, 17], [126, 18], [172, 18], [204, 16]));
    fill(canvas, spikes(53, 4, [190, 66], [172, 69], [132, 69], [116, 67], [101, 70], [62, 69], [44, 66]));
  },
  [
    ...route(
      [17, 20],
      [80, 23, 0, 11],
      [150, 24, 0, 11],
      [234, 46, 90, 16],
      [152, 73, 180, 12],
      [84, 74, 180, 12],
      [22, 71, 180, 12],
    ),
    ...rings([50, 25, -15], [115, 27, -20], [188, 22, 10], [216, 63, 170], [123, 78, 200], [54, 77, 195]),
    ...place('boulder', [96, 25], [166, 27], [200, 74]),
    ...place('star', [140, 19], [72, 70]),
  ],
);

/** Open water, where most of what can be hooked moves. */
const BAY = defineMap(
  'bay',
  [416, 56],
  (canvas) => {
    const shore = curve([0, 24], [10, 41], [34, 43], [52, 60], [364, 60], [382, 42], [404, 41], [416, 22]);
    fill(canvas, below(shore));
    fill(canvas, spikes(58, 9, [104, 41], [196, 40], [290, 41]));
    fill(
      canvas,
      islands(
        [28, 17, 7],
        [108, 17, 8],
        [136, 8, 7],
        [156, 7, 6],
        [176, 8, 6],
        [200, 16, 8],
        [294, 17, 8],
        [336, 8, 6],
        [388, 17, 8],
      ),
    );
  },
  [
    ...route([19, 28], [102, 31, 0, 12], [194, 30, 0, 12], [288, 31, 0, 12], [392, 31, 0, 13]),
    ...place(
      'sails',
      [50, 20],
      [70, 19],
      [88, 20],
      [224, 20],
      [246, 21],
      [270, 19],
      [316, 20],
      [356, 20],
      [372, 18],
    ),
    ...place('log', [136, 21], [176, 21], [336, 21]),
    ...place('star', [123, 19], [156, 22], [236, 15], [259, 15]),
    ...rings([60, 33, -25], [146, 33, -25], [212, 32, -25], [256, 34, -25], [326, 33, -25]),
  ],
);

/** Straight up, from bean to bean. Reeling in is the engine. */
const BEANSTALK = defineMap(
  'beanstalk',
  [72, 264],
  (canvas) => {
    const middleAt = (y: number): number => 36 + 7 * sin(y / 16);
    const stalkAt = (y: number, side: number): number => middleAt(y) + side * 20;
    for (const side of [-1, 1]) {
      const stalk = Array.from({ length: 62 }, (_, i) => vec(stalkAt(12 + i * 4, side), 12 + i * 4));
      fill(canvas, stroke(stalk, 2.4));
    }
    for (let rung = 0; rung < 22; rung++) {
      const [y, side] = [236 - rung * 10, rung % 2 ? 1 : -1];
      const bean = ellipse(vec(middleAt(y) - side * 5.5, y - 1), 1.2, 1.7);
      fill(canvas, leaf(vec(stalkAt(y, side), y), -side * 11), bean);
    }
    fill(canvas, below(curve([0, 250], [36, 256], [72, 250])), islands([42, 5, 9]));
  },
  [
    ...route([38, 245], [33, 191, -90, 19], [40, 141, -90, 19], [32, 91, -90, 19], [42, 20, -90, 19]),
    ...rings([42, 220, -100], [29, 170, -85], [42, 120, -95], [29, 70, -85], [40, 40, -85]),
  ],
);

/** Downhill all the way: two ski jumps, a field of bumpers, and a leap over the plunge pool. */
const FALLS = defineMap(
  'falls',
  [400, 136],
  (canvas) => {
    const slope = curve(
      [0, 10],
      [8, 27],
      [18, 28],
      [66, 56],
      [86, 48],
      [98, 68],
      [122, 68],
      [172, 98],
      [192, 90],
      [204, 112],
      [236, 112],
      [268, 126],
      [286, 119],
      [298, 140],
      [344, 140],
      [360, 121],
      [388, 122],
      [400, 100],
    );
    fill(canvas, below(slope));
    fill(
      canvas,
      islands(
        [26, 7, 6],
        [47, 19, 6],
        [70, 28, 7],
        [96, 31, 6],
        [118, 42, 8],
        [142, 52, 5],
        [164, 66, 6],
        [186, 68, 7],
        [212, 76, 6],
        [238, 87, 7],
        [262, 97, 6],
        [286, 96, 7],
        [308, 101, 5],
        [327, 102, 6],
        [347, 100, 5],
        [372, 98, 8],
      ),
    );
  },
  [
    ...route(
      [16, 17],
      [70, 43, 10, 13],
      [118, 57, 10, 13],
      [186, 81, 0, 12],
      [286, 109, 0, 12],
      [376, 111, 0, 13],
    ),
    ...rings([44, 35, 25], [86, 42, -15], [152, 77, 25], [202, 88, 15], [252, 109, 5], [317, 115, -25]),
    ...place('bumper', [134, 68], [143, 74], [163, 88], [214, 103], [224, 97], [229, 106], [240, 103]),
    ...place('boulder', [103, 52], [272, 112]),
  ],
);

/** A figure of eight round two moons, with nothing below but the sea. */
const MOONS = defineMap(
  'moons',
  [192, 104],
  (canvas) => {
    const pebbles = globes(
      [96, 39, 3],
      [78, 30, 2.2],
      [66, 15, 2.6],
      [50, 15, 2.2],
      [34, 23, 2.4],
      [25, 36, 2],
      [22, 52, 2.4],
      [31, 66, 2],
    );
    fill(canvas, mirrored(192, union(globes([62, 54, 15]), pebbles)));
  },
  [
    ...route(
      [54, 78],
      [96, 54, -35, 16],
      [130, 28, 0, 12],
      [157, 48, 90, 13],
      [130, 81, 180, 12],
      [96, 54, -145, 16],
      [62, 28, 180, 12],
      [35, 48, 90, 13],
      [64, 81, 0, 12],
    ),
    ...rings([84, 70, -55], [109, 43, -40], [108, 70, -125], [83, 43, -140]),
    ...place('cloud', [96, 12]),
  ],
);

export const MAPS: readonly BuiltInMap[] = [WILLOWS, MEADOW, GROTTO, BAY, FALLS, BEANSTALK, MOONS];
