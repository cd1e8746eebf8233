if redis.call('UNLINK', unpack(KEYS)) > 0 then
  announce({ '' })
end
return {}
