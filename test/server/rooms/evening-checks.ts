// What must hold all through an evening. Each check is written from the rules, and calls none of the server's code.
import assert from 'node:assert/strict';

const isSeated = ({ seat }) => seat >= 0;
const isHere = ({ bot, away }) => !bot && !away;
const memberOf = (room, id) => room.members.find((member) => member.id === id);
const waiting = (room) => room.queue.filter((id) => isHere(memberOf(room, id)));
const assertDistinct = (values, message) => assert.equal(new Set(values).size, values.length, message);

export function checkSeats(room) {
  const seats = room.members.filter(isSeated).map(({ seat }) => seat);
  assertDistinct(
    room.members.map(({ id }) => id),
    'Someone is listed twice.',
  );
  assertDistinct(seats, 'A seat has two people.');
  assert.ok(Math.max(-1, ...seats) < room.seats.max, 'Someone has a seat that does not exist.');
  assertDistinct(room.queue, 'Someone is in the queue twice.');
  for (const id of room.queue) assert.equal(memberOf(room, id)?.seat, -1, 'Someone both waits and sits.');
}

export function checkHost(room) {
  if (room.members.some(isHere)) assert.equal(memberOf(room, room.host)?.bot, 0, 'There is no host.');
}

export function checkTeams(room, hasTeams) {
  const isBetweenModes = room.playlist !== null && room.playlist.next !== room.mode;
  assert.ok(!isBetweenModes || room.phase === 'results', "The match is not the cup's.");
  const teams = room.members.filter(isSeated).map(({ team }) => team);
  for (const team of teams) assert.ok(hasTeams ? [1, 2].includes(team) : team === 0, `A team is ${team}.`);
  const isOneSided = hasTeams && teams.length === room.seats.max && new Set(teams).size === 1;
  assert.ok(!isOneSided, 'One side has every seat.');
}

/** `before` is the previous `room` message, if nothing can have happened unseen since. */
export function checkQueue(room, before) {
  const seatedPeople = room.members.filter((member) => isSeated(member) && !member.bot);
  if (waiting(room).length > 0)
    assert.equal(seatedPeople.length, room.seats.max, "Someone waits while a seat is free or a bot's.");
  if (!before) return;
  const stillWaiting = waiting(before).filter((id) => waiting(room).includes(id));
  for (const { id } of seatedPeople.filter((member) => !(memberOf(before, member.id)?.seat >= 0))) {
    const ahead = before.queue.slice(0, before.queue.includes(id) ? before.queue.indexOf(id) : undefined);
    assert.ok(!ahead.some((other) => stillWaiting.includes(other)), 'Someone in the queue was passed over.');
  }
  const order = waiting(room).filter((id) => stillWaiting.includes(id));
  assert.deepEqual(order, stillWaiting, 'The queue has changed its order.');
}

/** Returns whether anyone had to get up for the first in the queue. */
export function checkRotation(room, before) {
  if (before?.phase !== 'play' || room.phase !== 'results') return false;
  const [first] = waiting(before).filter((id) => memberOf(room, id) && isHere(memberOf(room, id)));
  const isDue = ({ bot, left, played, outcome }) =>
    !bot && !left && played >= 0.5 && (room.rotation === 'turns' || outcome !== 'won');
  const due = room.result.ranking.filter((row) => isDue(row) && memberOf(room, row.member)?.seat >= 0);
  if (room.queue.includes(first)) assert.deepEqual(due, [], 'The first in the queue was given no turn.');
  return first !== undefined && !room.queue.includes(first);
}

/** `ticks` says for each tick of the match who had each seat, since when, and with what score. */
export function checkRows({ ranking, teams }, ticks) {
  const stays = new Map();
  for (const { seat, since, member, team, score } of ticks.flat()) {
    const key = `${seat} ${since}`;
    assert.equal(stays.get(key)?.member ?? member, member, "Someone has taken over another's score.");
    stays.set(key, { member, seat, team, score });
  }
  const lines = (rows) =>
    rows.map(({ member, seat, team, score }) => [member, seat, team, score].join()).sort();
  assert.deepEqual(lines(ranking), lines([...stays.values()]), 'The rows are not the participants.');
  const stayers = ranking.filter(({ left }) => !left).map(({ member }) => member);
  assertDistinct(stayers, 'Someone had two seats at the end.');
  for (const { bonus } of teams) assert.equal(bonus, 0, "The rows do not add up to the team's total.");
}

/** A rival is a seat's last holder, unless they left and their stand-in did not come first either. */
function pointsOf({ ranking, winners }, row) {
  if (row.left || row.played < 0.5) return 0;
  const scores = ranking.filter((other) => other !== row && !other.left).map(({ score }) => score);
  const standIns = winners.filter((seat) => !ranking.some((other) => other.seat === seat && !other.left));
  scores.push(...standIns.map(() => (row.outcome === 'drew' ? row.score : Infinity)));
  if (row.team || scores.length === 0) return { won: 10, drew: 5, lost: 0 }[row.outcome];
  const count = (sign) => scores.filter((score) => Math.sign(row.score - score) === sign).length;
  return Math.round((10 * count(1) + 5 * count(0)) / scores.length);
}

/** `results` are all that have reached their end so far, and `remembered` the ids of people who were not removed. */
export function checkCup({ played, matches, table }, results, remembered) {
  assert.ok(played <= matches && played <= results.length, 'The cup has counted too many matches.');
  const sums = new Map();
  for (const result of results.slice(results.length - played)) {
    for (const row of result.ranking)
      sums.set(row.member, (sums.get(row.member) ?? 0) + pointsOf(result, row));
  }
  for (const { member, points } of table)
    assert.equal(points, sums.get(member), 'The cup is not the sum of the results.');
  for (const id of remembered.filter((each) => sums.has(each)))
    assert.ok(
      table.some(({ member }) => member === id),
      'Someone has lost their place in the cup.',
    );
  const average = (row) => row.points / Math.max(1, row.played);
  for (const row of table)
    assert.equal(row.place, 1 + table.filter((other) => average(other) > average(row)).length);
}
