if redis.call('EXISTS', ROOM) == 1 and not may_replace(take()) then
  fail('exists')
end
if redis.call('UNLINK', unpack(KEYS)) > 0 then
  announce({ '' })
end
return {}
