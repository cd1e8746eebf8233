-- The line of nodes that lost a race. Without it the node nearest to Redis wins
-- every time. It is stored as JSON: when the first node's turn ends, then the nodes.

local function open_line(room, now)
  local line = { nodes = {} }
  local readable, stored = pcall(cjson.decode, room.line or '')
  if not room.line or not readable or type(stored) ~= 'table' or type(stored[1]) ~= 'number' then
    return line
  end
  line.ends, line.nodes = table.remove(stored, 1), stored
  -- A new master's clock may be behind the old one's.
  if line.ends > now + TURN_MS then
    line.ends, line.changed = now + TURN_MS, true
  end
  while line.nodes[1] and line.ends <= now do
    table.remove(line.nodes, 1)
    line.ends, line.changed = line.ends + TURN_MS, true
  end
  return line
end

local function place_in_line(line, node)
  for place, waiting in ipairs(line.nodes) do
    if waiting == node then
      return place
    end
  end
end

local function join_line(line, node, now)
  if place_in_line(line, node) then
    return
  end
  table.insert(line.nodes, node)
  line.changed = true
  if #line.nodes == 1 then
    line.ends = now + TURN_MS
  end
end

local function leave_line(line, node, now)
  local place = place_in_line(line, node)
  if not place then
    return
  end
  table.remove(line.nodes, place)
  line.changed = true
  if place == 1 then
    line.ends = now + TURN_MS
  end
end

-- save_line writes only a change, so that waiting costs Redis no sync.
local function save_line(line)
  if line.changed and line.nodes[1] then
    redis.call('HSET', ROOM, 'line', cjson.encode({ line.ends, unpack(line.nodes) }))
  elseif line.changed then
    redis.call('HDEL', ROOM, 'line')
  end
end
