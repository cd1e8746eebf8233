-- Reads a room that may be damaged. A key that is gone, or of the wrong type, reads
-- as empty.

local function attempt(...)
  local reply = redis.pcall(...)
  return reply.err and {} or reply
end

local read = {}

-- extras returns the head and the ballot box's version, the box, and the receipts.
function read.extras()
  if redis.call('EXISTS', unpack(KEYS)) == 0 then
    fail('missing')
  end
  local stored = attempt('HMGET', ROOM, 'format', 'seq', 'id', 'ballot_version')
  if (tonumber(stored[1]) or 0) > FORMAT then
    fail('newer', 'format ' .. stored[1])
  end
  return {
    tonumber(stored[2]) or 0, stored[3] or '',
    { tonumber(stored[4]) or 0, attempt('HGETALL', BALLOTS) }, attempt('HGETALL', RECEIPTS),
  }
end

-- records returns where the next page of a stream starts, or '' at its end, and then
-- the readable records of this one.
function read.records()
  local stream, from = take() == 'log' and LOG or SNAPSHOTS, take()
  local page, size = {}, 0
  for _ = 1, MAX_BATCH do
    local item = attempt('XRANGE', stream, from, '+', 'COUNT', 1)[1]
    if not item then
      return { '', page }
    end
    local readable, record = pcall(read_record, item)
    if readable then
      push_record(page, record)
      size = size + #record.data
    end
    from = '(' .. item[1]
    if size >= PAGE_BYTES then
      break
    end
  end
  return { from, page }
end

return read[take()]()
