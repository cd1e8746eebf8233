-- The conditional append.

local fenced = take() == 'fence'
local entries, snapshot, receipts = take_list(2), take(), take_list(2)
local poll, votes, ballot_step = take(), take_list(2), tonumber(take())
local history_changes, history_bytes = tonumber(take()), tonumber(take())

-- trim drops the oldest snapshot, and the entries up to the next, while it may.
local function trim()
  while room.seq - room.first > MIN_HISTORY
    and (room.seq - room.first > history_changes or room.bytes > history_bytes) do
    local items = redis.call('XRANGE', SNAPSHOTS, '-', '+', 'COUNT', 2)
    if #items < 2 then
      return
    end
    local oldest, kept = read_record(items[1]), read_record(items[2])
    local left = room.seq - kept.seq
    if left < MIN_HISTORY or left < history_changes and room.bytes <= history_bytes then
      return
    end
    room.first, room.bytes = kept.seq, room.bytes - #oldest.data - (kept.logged - oldest.logged)
    save_room(room)
    redis.call('XTRIM', SNAPSHOTS, 'MINID', stream_id(kept.seq))
    redis.call('XTRIM', LOG, 'MINID', stream_id(kept.seq + 1))
  end
end

local function write(now)
  -- A key of the wrong type must stop the script before its first write.
  local _ = #receipts > 0 and redis.call('HLEN', RECEIPTS)
  _ = #votes > 0 and redis.call('HLEN', BALLOTS)
  _ = #snapshot > 0 and redis.call('XLEN', SNAPSHOTS)

  for i = 1, #entries, 2 do
    add_entry(room, entries[i], entries[i + 1])
  end
  if #snapshot > 0 then
    add_snapshot(room, snapshot)
  end
  keep_alive(room, now)
  if #votes > 0 then
    room.ballot_version = room.ballot_version + ballot_step
    add_ballots(poll, votes)
  end
  save_room(room)
  add_receipts(receipts)
end

-- A node with the room in memory keeps a record in it, and learns the head as it first
-- writes one. So if the only record is the writer's, nobody needs to be told.
local function is_alone()
  local nodes, own = room.nodes or '', '{"' .. node .. '":'
  return string.sub(nodes, 1, #own) == own and not string.find(nodes, '},', 1, true)
end

local now = now_ms()
local queue = open_queue(room, now)
local outcome, details = judge()
if outcome == COMMITTED and queue.nodes[1] and queue.nodes[1] ~= node then
  outcome = NOT_YOUR_TURN
end

if outcome ~= COMMITTED then
  -- A node with nothing left to write would hold up the queue for a whole turn.
  local sent_twice = outcome == HEAD_MOVED and entries[1] and details[2] == entries[1]
  local all_seen = outcome == SEEN and #entries == 0 and #details == 2 * #unseen
  if all_seen then
    leave_queue(queue, node, now)
  elseif not sent_twice then
    join_queue(queue, node, now)
  end
  save_queue(queue)
  if fenced and outcome == SEEN then
    fence()
  end
  return result(outcome, details)
end

local logged_before = room.logged
write(now)
leave_queue(queue, node, now)
save_queue(queue)
if #snapshot > 0 then
  -- The write is made, so damage in old history must not pass for its failure.
  pcall(trim)
end
if #entries > 0 and not is_alone() then
  announce(room.logged - logged_before > NOTICE_BYTES and { node } or { node, tostring(seq), unpack(entries) })
end
return result(COMMITTED, {})
