-- Writes a whole room, for Create and Import.

-- The token makes the call safe to send twice: it tells this room from any other.
local over, token_field, token = take(), take(), take()

if redis.call('EXISTS', unpack(KEYS)) > 0 then
  if redis.pcall('HGET', ROOM, token_field) == token then
    redis.call('HINCRBY', ROOM, 'fence', 1)
    return {}
  elseif not may_replace(over) then
    fail('exists')
  end
end

-- A Cluster node that is giving this slot away lets a script delete a key but not
-- make it again. It refuses a key that is not there, so asking for one finds that
-- out while the old room is still whole.
if type(redis.pcall('EXISTS', ROOM .. ':absent')) == 'table' then
  return redis.error_reply("TRYAGAIN the room's Cluster slot is moving")
end

local room = { seq = tonumber(take()), id = take(), bytes = 0, logged = 0, expires = 0 }
local snapshots, entries, receipts = take_list(2), take_list(2), take_list(2)
local poll, votes = take(), take_list(2)
room.first, room.ballot_version = room.seq, take()

-- Every key exists from the start. Cluster refuses a script whose keys are partly
-- missing for as long as their slot is moving.
redis.call('UNLINK', unpack(KEYS))
redis.call('XADD', LOG, 'MAXLEN', 0, stream_id(0), 'id', '')
redis.call('HSET', BALLOTS, 'poll', poll)
redis.call('HSET', RECEIPTS, 'count', 0)
redis.call('HSET', ROOM, 'origin', room.id, token_field, token)

local added = 0
local function add_entries_up_to(seq)
  while room.seq < seq do
    add_entry(room, entries[added + 1], entries[added + 2])
    added = added + 2
  end
end
for i = 1, #snapshots, 2 do
  add_entries_up_to(tonumber(snapshots[i]))
  add_snapshot(room, snapshots[i + 1])
end
add_entries_up_to(room.first + #entries / 2)
add_receipts(receipts)
add_ballots(poll, votes)
save_room(room)
keep_alive(room, now_ms())
if token_field ~= 'origin' then
  announce({ '' })
end
return {}
