/** Fills a database with rooms that fell asleep a minute ago. `creator` is SQL, in which `n` counts the rooms. */
export function insertSleepingRooms(driver, { count, creator = "'address ' || n" }) {
  const sql = `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${count})
    INSERT INTO rooms (code, is_parked, record, slept_at, size, first_creator)
    SELECT 'room ' || n, 1, '', ${Date.now() - 60_000} - n, 256, ${creator} FROM numbers`;
  return driver.batch([{ sql }]);
}
