-- Checks a write's conditions. judge returns the outcome and what goes with it.

local node, seq, id, ballot_version = take(), tonumber(take()), take(), tonumber(take())
local unseen = take_list(1)
local room = open_room()

local function judge()
  if seq ~= room.seq or id ~= room.id then
    return HEAD_MOVED, seq >= room.first and read_entries(room, seq, MAX_BATCH) or {}
  end
  local found = {}
  for _, key in ipairs(unseen) do
    local answer = redis.call('HGET', RECEIPTS, 'key:' .. key)
    if answer then
      table.insert(found, key)
      table.insert(found, answer)
    end
  end
  if #found > 0 then
    return SEEN, found
  end
  if ballot_version and ballot_version ~= room.ballot_version then
    return BALLOTS_MOVED, {}
  end
  return COMMITTED, {}
end

local function result(outcome, details)
  return { outcome, room.seq, room.id, room.ballot_version, details }
end

-- fence makes a write, because WAIT covers the log only up to the last write of
-- its own connection.
local function fence()
  redis.call('HINCRBY', ROOM, 'fence', 1)
end
