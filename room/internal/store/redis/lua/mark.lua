-- Sets a key for some milliseconds, or with 0 takes it away.

if ARGV[1] == '0' then
  redis.call('DEL', KEYS[1])
else
  redis.call('SET', KEYS[1], '', 'PX', ARGV[1])
end
return {}
