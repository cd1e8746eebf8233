-- What every script shares. script.go puts the constants in front of this.
-- Redis never rolls a script back, so each one checks first and writes last.

local ROOM, LOG, SNAPSHOTS, BALLOTS, RECEIPTS = unpack(KEYS)
local CHANNEL, RETENTION = ARGV[1], tonumber(ARGV[2])
local IS_GROUP = string.find(ROOM, '%.[^{]*}:room$') ~= nil

local taken = 2

local function take()
  taken = taken + 1
  return ARGV[taken]
end

-- take_list takes a count, then that many items of `width` arguments each.
local function take_list(width)
  local list = {}
  for i = 1, tonumber(take()) * width do
    list[i] = take()
  end
  return list
end

-- fail ends the script. script.go turns the kind into one of store's errors.
local function fail(kind, detail)
  error({ err = 'GRIDROOM ' .. kind .. ' <' .. (detail or '') .. '>' })
end

local function now_ms()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function open_room()
  local stored = redis.call('HMGET', ROOM,
    'format', 'seq', 'first', 'bytes', 'logged', 'ballot_version', 'expires', 'id', 'line', 'nodes')
  if not stored[1] and redis.call('EXISTS', unpack(KEYS)) == 0 then
    fail('missing')
  end
  if (tonumber(stored[1]) or 0) > FORMAT then
    fail('newer', 'format ' .. stored[1])
  end
  for i = 1, 7 do
    stored[i] = tonumber(stored[i])
    if not stored[i] or not stored[8] then
      fail('damaged', 'its description is unreadable')
    end
  end
  if redis.call('EXISTS', unpack(KEYS)) < #KEYS then
    fail('damaged', 'one of its keys is gone, as happens when Redis evicts')
  end
  return {
    seq = stored[2], first = stored[3], bytes = stored[4], logged = stored[5],
    ballot_version = stored[6], expires = stored[7], id = stored[8], queue = stored[9], nodes = stored[10],
  }
end

-- keep_alive gives all the keys one expiry time. It adds a little, so that most
-- calls have nothing to do. A group's keys have none, as they must last as long as
-- its class's. It only notes its own time, for family.go's sweep, and rounds that down.
local function keep_alive(room, from)
  local due, slack = from + RETENTION, math.min(math.floor(RETENTION / 16), 60000)
  if room.expires >= (IS_GROUP and due - slack or due) then
    return
  end
  room.expires = IS_GROUP and due or due + slack
  redis.call('HSET', ROOM, 'expires', room.expires)
  for _, key in ipairs(KEYS) do
    if IS_GROUP then
      redis.call('PERSIST', key)
    else
      redis.call('PEXPIREAT', key, room.expires)
    end
  end
end

-- announce publishes length-prefixed parts. A user without the right to publish
-- must not see an error for a write that was made.
local function announce(parts)
  for i, part in ipairs(parts) do
    parts[i] = #part .. ':' .. part
  end
  redis.pcall('PUBLISH', CHANNEL, table.concat(parts))
end

-- A record's stream id is its number and "-1", because Redis refuses "0-0".
local function stream_id(seq)
  return seq .. '-1'
end

local function read_record(item)
  local seq, fields = tonumber(string.match(item[1], '^%d+')), item[2]
  if fields[1] ~= 'id' or fields[3] ~= 'data' then
    fail('damaged', 'record ' .. seq .. ' is unreadable')
  end
  return { seq = seq, id = fields[2], data = fields[4], logged = tonumber(fields[6]) }
end

local function push_record(list, record)
  local n = #list
  list[n + 1], list[n + 2], list[n + 3] = record.seq, record.id, record.data
end

-- read_entries returns a page of the log. It reads in steps because entries
-- differ in size a thousandfold.
local function read_entries(room, after, limit)
  local page, size, last = {}, 0, math.min(room.seq, after + limit)
  while after < last and size < PAGE_BYTES do
    local count = math.min(last - after, 32)
    local items = redis.call('XRANGE', LOG, stream_id(after + 1), '+', 'COUNT', count)
    for i = 1, count do
      after = after + 1
      local entry = items[i] and read_record(items[i])
      if not entry or entry.seq ~= after then
        fail('damaged', 'entry ' .. after .. ' is missing')
      end
      push_record(page, entry)
      size = size + #entry.data
      if size >= PAGE_BYTES then
        break
      end
    end
  end
  return page
end
