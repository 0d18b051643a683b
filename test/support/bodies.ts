import { fromFixed, positionOf, velocityOf } from '../../shared/engine/math/fixed.ts';
import { cross, dot, scale } from '../../shared/engine/math/vec2.ts';
import { step } from '../../shared/engine/world/step.ts';
import { clearJournal } from '../../shared/engine/world/world.ts';
import { toBodySpace } from '../../shared/physics/bodies/body.ts';
import { geometryOf, hasPixel } from '../../shared/physics/bodies/shapes.ts';
import { toPixel } from '../../shared/physics/terrain/collision.ts';

/** Steps a scene under these laws alone, and calls `each` after every tick. */
export function run(world, laws, ticks, each = () => {}) {
  for (let tick = 0; tick < ticks; tick++) {
    clearJournal(world);
    step({ laws }, world, []);
    each();
  }
}

export function pointMass(massKg, position, velocity) {
  const momentum = scale(velocity, massKg);
  return { ...momentum, angular: cross(position, momentum), energy: dot(momentum, velocity) / 2 };
}

/** Momentum, angular momentum about the origin, and kinetic energy. */
export function conserved(body) {
  const mass = fromFixed(body.mass);
  const spin = fromFixed(body.spin);
  const inertia = mass * geometryOf(body).inertiaPerKg;
  const own = pointMass(mass, positionOf(body), velocityOf(body));
  return { ...own, angular: own.angular + inertia * spin, energy: own.energy + (inertia * spin * spin) / 2 };
}

export function total(...parts) {
  const sum = (key) => parts.reduce((all, part) => all + part[key], 0);
  return { x: sum('x'), y: sum('y'), angular: sum('angular'), energy: sum('energy') };
}

export function bodyContains(body, point) {
  const local = toBodySpace(body, point);
  return hasPixel(geometryOf(body), toPixel(local.x), toPixel(local.y));
}
