-- Deletes one room.

if redis.call('EXISTS', unpack(KEYS)) == 0 then
  -- An earlier try may have reached no replica, and WAIT needs a write to wait for.
  redis.call('SET', ROOM, '')
  redis.call('DEL', ROOM)
  return {}
elseif not may_replace(take()) then
  fail('exists')
end
redis.call('UNLINK', unpack(KEYS))
announce({ '' })
return {}
