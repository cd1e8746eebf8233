-- Deletes one room.

if redis.call('EXISTS', unpack(KEYS)) == 0 then
  return {}
elseif not may_replace(take()) then
  fail('exists')
end
redis.call('UNLINK', unpack(KEYS))
announce({ '' })
return {}
