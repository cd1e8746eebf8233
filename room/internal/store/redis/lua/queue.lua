-- The writer queue: the nodes that lost a race. Without it the node nearest to Redis wins
-- every time. It is stored as JSON: when the first node's turn ends, then the nodes.

local function open_queue(room, now)
  local queue = { nodes = {} }
  local readable, stored = pcall(cjson.decode, room.queue or '')
  if not room.queue or not readable or type(stored) ~= 'table' or type(stored[1]) ~= 'number' then
    return queue
  end
  queue.ends, queue.nodes = table.remove(stored, 1), stored
  -- A new master's clock may be behind the old one's.
  if queue.ends > now + TURN_MS then
    queue.ends, queue.changed = now + TURN_MS, true
  end
  while queue.nodes[1] and queue.ends <= now do
    table.remove(queue.nodes, 1)
    queue.ends, queue.changed = queue.ends + TURN_MS, true
  end
  return queue
end

local function place_in_queue(queue, node)
  for place, waiting in ipairs(queue.nodes) do
    if waiting == node then
      return place
    end
  end
end

local function join_queue(queue, node, now)
  if place_in_queue(queue, node) then
    return
  end
  table.insert(queue.nodes, node)
  queue.changed = true
  if #queue.nodes == 1 then
    queue.ends = now + TURN_MS
  end
end

local function leave_queue(queue, node, now)
  local place = place_in_queue(queue, node)
  if not place then
    return
  end
  table.remove(queue.nodes, place)
  queue.changed = true
  if place == 1 then
    queue.ends = now + TURN_MS
  end
end

-- save_queue writes only a change, so that waiting costs Redis no sync.
local function save_queue(queue)
  if queue.changed and queue.nodes[1] then
    redis.call('HSET', ROOM, 'line', cjson.encode({ queue.ends, unpack(queue.nodes) }))
  elseif queue.changed then
    redis.call('HDEL', ROOM, 'line')
  end
end
