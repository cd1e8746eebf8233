-- Trades one node's record for the others'. The room's "nodes" field is JSON that
-- maps each node to its record's version and the time at which the record lapses.

local node, version, action, record = take(), take(), take(), take()
local extra_life = tonumber(take())
local known, known_list = {}, take_list(2)
for i = 1, #known_list, 2 do
  known[known_list[i]] = known_list[i + 1]
end

local room, now = open_room(), now_ms()
local readable, nodes = pcall(cjson.decode, redis.call('HGET', ROOM, 'nodes') or '{}')
if not readable or type(nodes) ~= 'table' then
  nodes = {}
end

local function drop(name)
  nodes[name] = nil
  redis.call('HDEL', ROOM, 'note:' .. name)
end

for name, held in pairs(nodes) do
  if type(held) ~= 'table' or type(held.lapses) ~= 'number' or held.lapses <= now then
    drop(name)
  end
end

local current = nodes[node] and nodes[node].version == version
local changed, forgotten = false, 0
if action == 'leave' then
  changed = nodes[node] ~= nil
  drop(node)
elseif action == 'set' or current then
  if action == 'set' then
    redis.call('HSET', ROOM, 'note:' .. node, record)
  end
  nodes[node], changed = { version = version, lapses = now + PRESENCE_LIFE_MS }, not current
else
  forgotten = 1
end
redis.call('HSET', ROOM, 'nodes', cjson.encode(nodes))
keep_alive(room, now + extra_life)

local records = {}
for name, held in pairs(nodes) do
  if name ~= node then
    table.insert(records, name)
    table.insert(records, held.version)
    table.insert(records, known[name] ~= held.version and redis.call('HGET', ROOM, 'note:' .. name))
  end
end
if changed then
  announce({ node })
end
return { room.seq, room.id, room.ballot_version, forgotten, records }
