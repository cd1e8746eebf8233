-- What the scripts that write records share. They change `room`, then save it.

local function add_entry(room, id, data)
  local added = redis.pcall('XADD', LOG, stream_id(room.seq + 1), 'id', id, 'data', data)
  if type(added) == 'table' and string.find(added.err, 'equal or smaller', 1, true) then
    fail('damaged', 'its log runs past its head')
  elseif type(added) == 'table' then
    error(added)
  end
  room.seq, room.id = room.seq + 1, id
  room.bytes, room.logged = room.bytes + #data, room.logged + #data
end

-- A snapshot notes how many bytes had been logged, so that trimming can count
-- the entries it drops without reading them.
local function add_snapshot(room, data)
  redis.call('XADD', SNAPSHOTS, stream_id(room.seq), 'id', room.id, 'data', data, 'logged', room.logged)
  room.bytes = room.bytes + #data
end

-- add_receipts keeps the first receipt for a key: that answer has been given.
local function add_receipts(receipts)
  for i = 1, #receipts, 2 do
    if redis.call('HSETNX', RECEIPTS, 'key:' .. receipts[i], receipts[i + 1]) == 1 then
      local place = redis.call('HINCRBY', RECEIPTS, 'count', 1)
      redis.call('HSET', RECEIPTS, place, receipts[i])
      local oldest = place > MAX_RECEIPTS and redis.call('HGET', RECEIPTS, place - MAX_RECEIPTS)
      if oldest then
        redis.call('HDEL', RECEIPTS, place - MAX_RECEIPTS, 'key:' .. oldest)
      end
    end
  end
end

-- add_ballots empties the box without deleting its key. While a Cluster slot is
-- moving, a script may not make a key again, and would stop with it gone.
local function add_ballots(poll, votes)
  if redis.call('HGET', BALLOTS, 'poll') ~= poll then
    local fields = redis.call('HGETALL', BALLOTS)
    redis.call('HSET', BALLOTS, 'poll', poll)
    for i = 1, #fields, 2 do
      if fields[i] ~= 'poll' then
        redis.call('HDEL', BALLOTS, fields[i])
      end
    end
  end
  for i = 1, #votes, 2 do
    redis.call('HSET', BALLOTS, 'vote:' .. votes[i], votes[i + 1])
  end
end

local function save_room(room)
  redis.call('HSET', ROOM, 'format', FORMAT, 'seq', room.seq, 'id', room.id, 'first', room.first,
    'bytes', room.bytes, 'logged', room.logged, 'ballot_version', room.ballot_version)
end
