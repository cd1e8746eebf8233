-- The calls that only read. The first argument names one.

local room = open_room()
local read = {}

function read.stat()
  return { room.seq, room.id, room.first, room.bytes, room.expires }
end

function read.snapshot()
  local seq = take()
  if tonumber(seq) < room.first then
    fail('trimmed')
  end
  local item = redis.call('XREVRANGE', SNAPSHOTS, stream_id(seq), '-', 'COUNT', 1)[1]
  if not item then
    fail('damaged', 'snapshot ' .. room.first .. ' is missing')
  end
  local page = {}
  push_record(page, read_record(item))
  return page
end

-- snapshots returns a page of those numbered from..to.
function read.snapshots()
  local from, to = take(), take()
  local page, size = {}, 0
  while size < PAGE_BYTES and #page < 3 * MAX_BATCH do
    local item = redis.call('XRANGE', SNAPSHOTS, stream_id(from), stream_id(to), 'COUNT', 1)[1]
    if not item then
      break
    end
    local snapshot = read_record(item)
    push_record(page, snapshot)
    from, size = snapshot.seq + 1, size + #snapshot.data
  end
  return page
end

function read.entries()
  local after, limit = tonumber(take()), tonumber(take())
  if after < room.first then
    fail('trimmed')
  end
  return read_entries(room, after, limit)
end

function read.ballots()
  return { room.ballot_version, redis.call('HGETALL', BALLOTS) }
end

-- extras returns the head with all that is kept beside the log at that moment.
function read.extras()
  return { read.stat(), read.ballots(), redis.call('HGETALL', RECEIPTS) }
end

function read.everything()
  local function records(stream)
    local all = {}
    for _, item in ipairs(redis.call('XRANGE', stream, '-', '+')) do
      push_record(all, read_record(item))
    end
    return all
  end
  return { read.extras(), records(SNAPSHOTS), records(LOG) }
end

return read[take()]()
